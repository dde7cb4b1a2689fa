// Draws cold timings as an SVG bar chart.

/** @type {Record<string, string>} The kinds that are drawn. */
const COLOURS = {
  floor: "#b8bec6",
  ours: "#0b7a53",
  "std-env": "#5b7fb5",
  environment: "#5b7fb5",
  walk: "#c9853b",
};
const [LABEL_WIDTH, BAR_WIDTH, ROW_HEIGHT, TOP] = [260, 400, 26, 44];

/**
 * @param {string} title
 * @param {import("./cold.mjs").Timing[]} timings
 */
export function chart(title, timings) {
  const longest = Math.max(...timings.map(({ ms }) => ms));
  const rows = timings
    .filter(({ kind }) => kind in COLOURS)
    .sort((a, b) => a.ms - b.ms)
    .map(({ label, kind, ms }, index) => {
      const [y, width] = [TOP + index * ROW_HEIGHT, Math.round((ms / longest) * BAR_WIDTH)];
      return `<g font-weight="${kind === "ours" ? "bold" : "normal"}">
  <text x="${LABEL_WIDTH - 8}" y="${y + 14}" text-anchor="end">${label}</text>
  <rect x="${LABEL_WIDTH}" y="${y}" width="${width}" height="18" fill="${COLOURS[kind]}"/>
  <text x="${LABEL_WIDTH + width + 6}" y="${y + 14}">${ms.toFixed(1)} ms</text>
</g>`;
    });
  return `<svg xmlns="http://www.w3.org/2000/svg" width="${LABEL_WIDTH + BAR_WIDTH + 80}" height="${TOP + rows.length * ROW_HEIGHT + 8}" font-family="sans-serif" font-size="13" fill="#1f2328">
<rect width="100%" height="100%" fill="#fff"/>
<text x="12" y="24" font-size="15" font-weight="bold">${title}</text>
${rows.join("\n")}
</svg>
`;
}

// Draws the README's picture from what `detect-agent --explain` prints in a terminal. Needs Linux's script(1).

import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { fail, output, ROOT, run } from "./shell.mjs";

/** Each panel's title, and the captured run that it replays. */
const PANELS = {
  "One agent inside another": "captured/crush-nested-in-pi.json",
  "A person, in a tmux server that an agent left behind": "captured/hermes-tmux-person.json",
};
/** By the terminal's code. @type {Record<string, string>} */
const STYLES = {
  1: 'font-weight="bold"',
  2: 'fill="#8b949e"',
  32: 'fill="#56d364"',
  33: 'fill="#e3b341"',
};
const ESCAPE = "\x1b[";
const [PANEL_WIDTH, LINE_HEIGHT, MARGIN] = [600, 17, 16];

/** @param {string} name */
function explanation(name) {
  const command = `"${process.execPath}" dist/bin.cjs --explain --replay __test__/corpus/${name}; true`;
  const env = { PATH: process.env.PATH };
  const printed = output("script", ["-qec", command, "/dev/null"], { env }) ?? fail("script(1) failed");
  const lines = printed.split("\r\n");
  const advice = lines.findIndex((line) => line.includes("If this is wrong"));
  return lines.slice(0, advice - 1);
}

/** @param {string} line */
function coloured(line) {
  // SVG would fold a run of plain spaces into one.
  const escaped = line.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(" ", "\u00a0");
  const [plain, ...styled] = escaped.split(ESCAPE);
  const span = (/** @type {string} */ part) => {
    const [, code, text] = /^(\d+)m(.*)/.exec(part) ?? [];
    return code in STYLES ? `<tspan ${STYLES[code]}>${text}</tspan>` : text;
  };
  return plain + styled.map(span).join("");
}

run(process.execPath, ["scripts/build.mjs"]);
const panels = Object.entries(PANELS).map(([title, name]) => ({
  name,
  lines: [`${ESCAPE}2m# ${title}`, "$ detect-agent --explain", ...explanation(name)],
}));
const groups = panels.map(({ name, lines }, index) => {
  const texts = lines.map((line, row) => `<text y="${row * LINE_HEIGHT}">${coloured(line)}</text>`);
  const place = `translate(${MARGIN + index * PANEL_WIDTH} ${MARGIN + LINE_HEIGHT / 2})`;
  return `<g data-case="${name}" transform="${place}">\n${texts.join("\n")}\n</g>`;
});
const height = Math.max(...panels.map(({ lines }) => lines.length)) * LINE_HEIGHT + 1.5 * MARGIN;
writeFileSync(
  join(ROOT, "docs", "explain.svg"),
  `<svg xmlns="http://www.w3.org/2000/svg" width="${panels.length * PANEL_WIDTH}" height="${height}" font-family="Menlo, Consolas, 'DejaVu Sans Mono', monospace" font-size="12" fill="#e6edf3">
<rect width="100%" height="100%" rx="6" fill="#0d1117"/>
${groups.join("\n")}
</svg>
`,
);

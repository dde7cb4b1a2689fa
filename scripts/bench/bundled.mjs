// The bytes and the time that each way of detecting adds to a bundle of esbuild's.

import { cpSync } from "node:fs";
import { join } from "node:path";
import { withEsbuild } from "../bundles/bundlers.mjs";
import { ship, writeEntry } from "../bundles/project.mjs";
import { calling, measureSizes } from "../bundles/sizes.mjs";
import { markdownTable } from "../markdown.mjs";
import { Consumer } from "../release/consumer.mjs";
import { MARKERS, underShells } from "./chains.mjs";
import { OUR_FOLDER, OURS } from "./install.mjs";
import { interleave, median, medianRatio } from "./statistics.mjs";

/** @typedef {{ label: string, hasAddon?: boolean, bytes: number, times: { ms: number, ratio: number }[] }} Cost */

/** The ratios are to the first. */
const CONTENDERS = [
  { label: "std-env", source: `import { isAgent } from "std-env"; globalThis.answer = isAgent;` },
  { label: "an empty bundle", source: "globalThis.answer = !!process.env.CLAUDECODE;" },
  { label: "the env entry", source: calling(`${OURS}/env`) },
  { label: "the main entry, with the addon", source: calling(OURS), hasAddon: true },
  { label: "the main entry alone", source: calling(OURS) },
];

/** What the outermost shell does first. It has a mount namespace of its own. */
const SETTINGS = {
  "No agent": ":",
  "Under an agent": `export ${MARKERS}`,
  "Without `/proc`": "mount -t tmpfs none /proc",
};

/** Times loading a bundle, in a process that has what a CLI has loaded already. */
const STOPWATCH = `import { existsSync, readFileSync } from "node:fs";
  import "node:path";
  process.stdout;
  const [file, engine] = process.argv.slice(2);
  const start = process.hrtime.bigint();
  await import(file);
  const end = process.hrtime.bigint();
  if (answer !== "CLAUDECODE" in process.env) throw new Error("the bundle gave a wrong answer");
  const maps = "/proc/self/maps";
  if (existsSync(maps) && readFileSync(maps, "utf8").includes(".node") !== (engine === "addon"))
    throw new Error("the bundle ran on the wrong engine");
  console.log(Number(end - start) / 1e6);`;

/** @type {(from: string, to: string, name?: string) => void} */
const copyPackages = (from, to, name = "") =>
  cpSync(join(from, "node_modules", name), join(to, "node_modules", name), { recursive: true });

/** @param {{ peers: string, node: string, rounds: number }} setting */
export async function measureBundled({ peers, node, rounds }) {
  const project = new Consumer();
  copyPackages(OUR_FOLDER, project.folder);
  copyPackages(peers, project.folder, "std-env");

  const [lengths, timers] = [/** @type {number[]} */ ([]), /** @type {(() => number)[][]} */ ([])];
  for (const { source, hasAddon } of CONTENDERS) {
    const entry = writeEntry(project, source, "import");
    const { code } = await withEsbuild({ entry, target: "node", format: "esm" });
    const { user, file } = ship(code, "esm");
    if (hasAddon) copyPackages(OUR_FOLDER, user.folder);
    user.write({ "stopwatch.mjs": STOPWATCH });
    lengths.push(Buffer.byteLength(code));
    const command = [node, join(user.folder, "stopwatch.mjs"), file, hasAddon ? "addon" : "none"];
    timers.push(Object.values(SETTINGS).map((before) => () => Number(underShells(command, { before }))));
  }
  const columns = Object.keys(SETTINGS).map((_, setting) =>
    interleave(
      timers.map((own) => own[setting]),
      rounds,
    ),
  );
  /** @type {Cost[]} */
  const costs = CONTENDERS.map(({ label, hasAddon }, index) => ({
    label,
    hasAddon,
    bytes: lengths[index],
    times: columns.map((samples) => ({
      ms: median(samples[index]),
      ratio: medianRatio(samples[index], samples[0]),
    })),
  }));
  return { costs, sizes: await measureSizes(project, withEsbuild) };
}

/** @param {Cost[]} costs */
export function bundledTable(costs) {
  const rows = costs.map(({ label, bytes, times }) => [
    label,
    bytes.toLocaleString("en"),
    ...times.map(({ ms, ratio }) => `${ms.toFixed(2)} (${ratio.toFixed(1)}×)`),
  ]);
  return markdownTable([["A bundle that makes one call, ms", "Bytes", ...Object.keys(SETTINGS)], ...rows]);
}

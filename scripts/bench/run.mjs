// Prints the tables of docs/measurements/performance.md, and exits 1 where a limit is missed. Needs Linux.

import { writeFileSync } from "node:fs";
import { parseArgs } from "node:util";
import { markdownTable } from "../markdown.mjs";
import { fail, output } from "../shell.mjs";
import { nodeRelease } from "../tools.mjs";
import { bundledTable, measureBundled } from "./bundled.mjs";
import { chart } from "./chart.mjs";
import { LABELS, measureCold } from "./cold.mjs";
import { checkInstalled, install } from "./install.mjs";
import { bundledResults, coldResults, isMissed, otherResults, resultTable } from "./limits.mjs";
import { measureStandalone } from "./standalone.mjs";
import { measureMemory, measureWarm } from "./warm.mjs";

const USAGE = `npm run bench -- [flags]
  --build-only   Build and install what is measured, and stop.
  --no-build     Measure what was last built.
  --cold-only    Measure only the installed package's import and first call.
  --bare         The same, in a program that has loaded nothing. No limits apply.
  --node PATH    Use this Node for the cold runs. Can be given more than once.
  --rounds N     The number of cold rounds.
  --chart FILE   Draw the first column as SVG.`;

function readFlags() {
  try {
    return parseArgs({
      options: {
        "build-only": { type: "boolean", default: false },
        "no-build": { type: "boolean", default: false },
        "cold-only": { type: "boolean", default: false },
        bare: { type: "boolean", default: false },
        node: { type: "string", multiple: true },
        rounds: { type: "string", default: "61" },
        chart: { type: "string" },
      },
    }).values;
  } catch (error) {
    return fail(`${Object(error).message}\n${USAGE}`);
  }
}

const flags = readFlags();
const rounds = Number(flags.rounds);
if (!Number.isInteger(rounds) || rounds < 1) fail("--rounds takes a whole number from 1");
const isColdOnly = flags["cold-only"] || flags.bare;

if (!flags["no-build"]) install();
const peers = checkInstalled();
const nodes = flags.node ?? [nodeRelease(20), nodeRelease(24)];
if (flags["build-only"]) process.exit();

const columns = nodes.flatMap((node) => {
  const version = output(node, ["--version"]) ?? fail(`Cannot run ${node}`);
  return /** @type {const} */ (["ESM", "CommonJS"]).map((format) => {
    const title = `Node ${version.slice(1)}, ${format}`;
    console.error(`Cold: ${title}`);
    return { title, timings: measureCold({ peers, node, format, rounds, isBare: flags.bare }) };
  });
});
const rows = LABELS.map((label) => [
  label,
  ...columns.map(({ timings }) => timings.find((each) => each.label === label)?.ms.toFixed(2) ?? "ESM only"),
]);
console.log(markdownTable([["Import and first call, ms", ...columns.map(({ title }) => title)], ...rows]));
if (flags.chart)
  writeFileSync(flags.chart, chart(`Import and first call: ${columns[0].title}`, columns[0].timings));
if (flags.bare) process.exit();

const results = coldResults(columns.map(({ timings }) => timings));
if (!isColdOnly) {
  console.error("Bundles");
  const bundled = await measureBundled({ peers, node: nodes[nodes.length - 1], rounds });
  console.log(`\n${bundledTable(bundled.costs)}`);
  results.push(...bundledResults(bundled));
  console.error("Warm calls, memory and the standalone binary");
  results.push(...otherResults(measureWarm(), measureMemory(), measureStandalone()));
}
console.log(`\n${resultTable(results)}`);
process.exitCode = Number(results.some(isMissed));

// Prints the table of docs/measurements/performance.md, and exits 1 where a limit is missed. Needs Linux.

import { parseArgs } from "node:util";
import { markdownTable } from "../markdown.mjs";
import { fail } from "../shell.mjs";
import { nodeRelease } from "../tools.mjs";
import { makeBundles } from "./bundles.mjs";
import { checkInstalled, install } from "./install.mjs";
import { sizeRows, timeRows } from "./rows.mjs";
import { geometricMean, interleave, median, medianRatio } from "./statistics.mjs";

/** A ratio may pass its limit by this factor, since two runs of one build differ too. */
const NOISE = 1.05;

const USAGE = `npm run bench -- [flags]
  --build-only   Build and install what is measured, and stop.
  --no-build     Measure what was last built.
  --only TEXT    Time only the rows whose first cell holds this text.
  --node PATH    Use this Node. Can be given more than once.
  --rounds N     The number of rounds.`;

function readFlags() {
  try {
    return parseArgs({
      options: {
        "build-only": { type: "boolean", default: false },
        "no-build": { type: "boolean", default: false },
        only: { type: "string", default: "" },
        node: { type: "string", multiple: true },
        rounds: { type: "string", default: "41" },
      },
    }).values;
  } catch (error) {
    return fail(`${Object(error).message}\n${USAGE}`);
  }
}

/** @type {(limit: number | undefined, unit: string, isMissed: boolean) => string} */
const limitCell = (limit, unit, isMissed) => (limit ? `${limit}${unit}${isMissed ? ", MISSED" : ""}` : "");

/** @type {(row: import("./rows.mjs").TimeRow, rounds: number) => string[]} */
function timeCells({ measure, against, pairs, limit }, rounds) {
  console.error(`${measure}, against ${against}`);
  const paired = pairs.map((pair) => interleave(pair, rounds));
  const ms = geometricMean(paired.map(([ours]) => median(ours)));
  const ratio = geometricMean(paired.map(([ours, theirs]) => medianRatio(ours, theirs)));
  const isMissed = !(ratio <= (limit ?? Infinity) * NOISE);
  return [measure, `${ms.toFixed(2)} ms`, against, `${ratio.toFixed(2)}×`, limitCell(limit, "×", isMissed)];
}

const flags = readFlags();
const rounds = Number(flags.rounds);
if (!Number.isInteger(rounds) || rounds < 1) fail("--rounds takes a whole number from 1");

if (!flags["no-build"]) install();
const peers = checkInstalled();
const nodes = flags.node ?? [nodeRelease(20), nodeRelease(24)];
if (flags["build-only"]) process.exit();

const bundles = await makeBundles(peers);
const timed = timeRows(nodes, peers, bundles).filter(({ measure }) => measure.includes(flags.only));
if (timed.length === 0) fail(`No row holds "${flags.only}".`);
const rows = [
  ...timed.map((row) => timeCells(row, rounds)),
  ...sizeRows(bundles).map(({ measure, kb, limit }) => [
    ...[measure, `${kb.toFixed(1)} KiB`, "", ""],
    limitCell(limit, " KiB", kb > (limit ?? Infinity)),
  ]),
];
console.log(markdownTable([["Measure", "Result", "Compared with", "Ratio", "At most"], ...rows]));
process.exitCode = Number(rows.flat().some((cell) => cell.endsWith("MISSED")));

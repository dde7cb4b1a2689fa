// Prints the table of docs/measurements/performance.md, and exits 1 where a limit is missed. Needs Linux.

import { parseArgs } from "node:util";
import { markdownTable } from "../markdown.mjs";
import { fail } from "../shell.mjs";
import { nodeRelease } from "../tools.mjs";
import { checkInstalled, install } from "./install.mjs";
import { makeRows } from "./rows.mjs";
import { geometricMean, interleave, median, medianRatio } from "./statistics.mjs";

const USAGE = `npm run bench -- [flags]
  --build-only   Build and install what is measured, and stop.
  --no-build     Measure what was last built.
  --only TEXT    Time only the rows whose first cell holds this text.
  --rounds N     The number of rounds.`;

function readFlags() {
  try {
    return parseArgs({
      options: {
        "build-only": { type: "boolean", default: false },
        "no-build": { type: "boolean", default: false },
        only: { type: "string", default: "" },
        rounds: { type: "string", default: "41" },
      },
    }).values;
  } catch (error) {
    return fail(`${Object(error).message}\n${USAGE}`);
  }
}

/** @type {(row: import("./rows.mjs").Row, rounds: number) => string[]} */
function measureRow({ measure, against, pairs, limit }, rounds) {
  console.error(measure);
  const paired = pairs.map((pair) => interleave(pair, rounds));
  const ms = geometricMean(paired.map(([ours]) => median(ours)));
  const ratio = geometricMean(paired.map(([ours, theirs]) => medianRatio(ours, theirs)));
  const verdict = ratio <= limit ? "" : ", MISSED";
  return [measure, `${ms.toFixed(2)} ms`, against, `${ratio.toFixed(2)}×`, `${limit}×${verdict}`];
}

const flags = readFlags();
const rounds = Number(flags.rounds);
if (!Number.isInteger(rounds) || rounds < 1) fail("--rounds takes a whole number from 1");

if (!flags["no-build"]) install();
const peers = checkInstalled();
const [node20, node24] = [nodeRelease(20), nodeRelease(24)];
if (flags["build-only"]) process.exit();

const chosen = (await makeRows(node20, node24, peers)).filter(({ measure }) => measure.includes(flags.only));
if (chosen.length === 0) fail(`No row holds "${flags.only}".`);
const rows = chosen.map((row) => measureRow(row, rounds));
console.log(markdownTable([["Measure", "Time", "Compared with", "Ratio", "At most"], ...rows]));
process.exitCode = Number(rows.flat().some((cell) => cell.endsWith("MISSED")));

// How each detector does on an agent that it does not know: every run, with the run's agents left out of its list.

import { share } from "../compare/score.mjs";
import { markdownTable } from "../markdown.mjs";
import { PEERS } from "../peers.mjs";

/** @typedef {import("./scenarios.mjs").Run} Run */
/** @typedef {import("./inside/record.mjs").ProbeRecord["unlisted"]} Answers */

/** @type {Record<string, (run: Run) => unknown>} */
const COLUMNS = {
  "Shell tool, direct": ({ invocation, isOrdinary }) => invocation === "shell" && isOrdinary,
  "Shell tool, every way": ({ invocation }) => invocation === "shell",
  "Hooks and MCP servers": ({ invocation }) => invocation && invocation !== "shell",
  "Ordinary people": ({ invocation, isOrdinary }) => !invocation && isOrdinary,
  "Other people": ({ invocation, isOrdinary }) => !invocation && !isOrdinary,
};

/**
 * Not `mayBeAgent()` itself, which always knows the whole registry.
 *
 * @param {Answers} answers
 */
const isStopped = ({ library }) => library.detected || library.unsure !== undefined;

/** @param {import("./lab.mjs").Result[]} results */
export function formatUnlisted(results) {
  const all = results.flatMap(({ run, trial }) =>
    trial?.record.unlisted ? { run, ...trial.record.unlisted } : [],
  );
  if (all.length === 0) return "";

  /** @type {(name: string, stops: (answers: Answers) => unknown) => string[]} */
  const row = (name, stops) => [
    name,
    ...Object.values(COLUMNS).map((isIn) =>
      share(
        all.filter(({ run }) => isIn(run)),
        stops,
      ),
    ),
  ];
  const peers = [...new Set(all[0].peers.map(({ name }) => /** @type {keyof typeof PEERS} */ (name)))];
  const table = markdownTable([
    ["A guard stops", ...Object.keys(COLUMNS)],
    row("This package", isStopped),
    // In whichever of its modes stops the run.
    ...peers.map((peer) =>
      row(`${peer} ${PEERS[peer]}`, ({ peers }) => peers.some(({ name, answer }) => name === peer && answer)),
    ),
  ]);

  const reasons = all.filter(isStopped).map(({ run, library }) => ({
    who: run.invocation ? "Agents" : "People",
    why: library.detected ? "detected" : `unsure: ${library.unsure?.reason}`,
    name: run.name,
  }));
  const rows = [...new Set(reasons.map(({ who, why }) => `${who}, ${why}`))].sort().map((group) => {
    const names = reasons.filter(({ who, why }) => `${who}, ${why}` === group).map(({ name }) => name);
    return [group, `${names.length}`, names.join(", ")];
  });
  return `${table}\n\n${markdownTable([["This package stops", "Runs", "Names"], ...rows])}`;
}

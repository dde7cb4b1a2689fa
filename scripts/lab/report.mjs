// The report, as the Markdown that docs/measurements/lab.md holds.

import { isAgent, isPerson, outcomeOf } from "../compare/score.mjs";
import { markdownTable } from "../markdown.mjs";
import { expectationOf, faultsOf } from "./judge.mjs";
import {
  askLibrary,
  formatDetectors,
  formatDoubts,
  formatGivenUp,
  formatOutcomes,
  score,
  viewsOf,
} from "./scores.mjs";
import { formatUnlisted } from "./unlisted.mjs";

/** @typedef {import("./lab.mjs").Result} Result */

const DETAILS = { sessionId: "session", invocation: "invocation", model: "model" };

/**
 * @param {Result[]} results
 * @param {Map<string, string>} versions By package name.
 * @param {import("./scores.mjs").Package} ours
 */
export function formatReport(results, versions, ours) {
  const sections = {
    Results: `${results.length} runs: ${formatTotals(results)}.\n\n${formatDetectors(results, ours, viewsOf(ours))}`,
    Doubts: `${formatDoubts(results, ours)}\n\n${formatGivenUp(results)}`,
    Failures: formatFailures(results),
    "Faults in the other views": formatOtherFaults(results, ours),
    "By pair": formatPairs(results),
    "What nothing can decide": formatUndecidable(results),
    "By agent": formatAgents(results, versions),
    "With the agent left out": formatUnlisted(results, ours),
  };
  const filled = Object.entries(sections).filter(([, text]) => text);
  return filled.map(([heading, text]) => `### ${heading}\n\n${text}`).join("\n\n");
}

/** @param {Result[]} results */
export function formatTotals(results) {
  const groups = groupBy(results, ({ status }) => status);
  return groups.map(([status, group]) => `${group.length} ${status}`).join(", ");
}

/** @param {Result[]} results */
export function formatFailures(results) {
  const lines = results.flatMap(({ run, status, problems }) =>
    problems.map((problem) => `- \`${run.name}\` ${status}: ${problem.split("\n")[0]}`),
  );
  return lines.join("\n");
}

/**
 * What would fail a run on Linux. In the other views it fails none, since they can hide the only trace.
 *
 * @param {Result[]} results
 * @param {import("./scores.mjs").Package} ours
 */
function formatOtherFaults(results, ours) {
  const passed = results.filter(({ status }) => status === "passed");
  const rows = Object.entries(viewsOf(ours)).flatMap(([view, ask]) => {
    const faults = score(passed, ask).flatMap((one) =>
      faultsOf(one, one.run).map((fault) => ({ fault, ...one })),
    );
    return groupBy(faults, ({ fault }) => fault).map(([fault, all]) => [
      view,
      fault,
      `${all.length}`,
      list(all.map(({ run }) => run.name)),
    ]);
  });
  return rows.length > 0 ? markdownTable([["View", "Fault", "Runs", "Names"], ...rows]) : "";
}

/** @param {Result[]} results */
function formatPairs(results) {
  const rows = groupBy(score(results, askLibrary), ({ run }) => run.pair).map(([pair, all]) => [
    pair,
    ...[all.filter(isAgent), all.filter(isPerson)].flatMap((side) => [
      list(side.map(({ run }) => run.way)),
      formatOutcomes(side),
    ]),
  ]);
  return markdownTable([["Pair", "An agent's ways", "Agents", "A person's ways", "People"], ...rows]);
}

/** @param {Result[]} results */
export function formatUndecidable(results) {
  const wrong = score(results, askLibrary).filter((one) => one.run.undecidable && outcomeOf(one) === "wrong");
  const rows = groupBy(wrong, ({ run }) => `${run.undecidable}`).map(([why, all]) => [
    list(all.map(({ run }) => run.way)),
    list(all.map(({ run }) => `${run.subject?.name}`)),
    `${all.length}`,
    why,
  ]);
  return rows.length > 0 ? markdownTable([["Way", "Agents", "Runs", "Why"], ...rows]) : "";
}

/**
 * @param {Result[]} results
 * @param {Map<string, string>} versions
 */
function formatAgents(results, versions) {
  const withAgent = results.filter(({ run }) => run.subject);
  const rows = groupBy(withAgent, ({ run }) => `${run.subject?.name}`).map(([name, own]) => {
    const all = score(own, askLibrary);
    const direct = own.filter(({ run }) => run.invocation && run.isOrdinary);
    const told = direct.flatMap(({ run, trial, status }) =>
      trial && status === "passed" ? Object.keys(expectationOf(run, trial)) : [],
    );
    return [
      name,
      versions.get(own[0].run.subject?.source.name ?? "") ?? "",
      list(direct.map(({ run }) => `${run.invocation}`)),
      formatOutcomes(all.filter(isAgent)),
      formatOutcomes(all.filter(isPerson)),
      list(direct.flatMap(terminalsOf)) || "none",
      list(Object.entries(DETAILS).flatMap(([key, word]) => (told.includes(key) ? word : []))),
    ];
  });
  const head = [
    "Agent",
    "Version",
    "Runs the probe as",
    "Agents",
    "People",
    "Its commands' terminal",
    "Also right",
  ];
  return markdownTable([head, ...rows.sort()]);
}

/**
 * Such as "shell: new on both" or "hook: own on stdin".
 *
 * @param {Result} result
 */
function terminalsOf({ run, trial }) {
  const [input, output] = trial?.record.observation.terminals ?? [];
  if ((!input && !output) || !trial?.agentTerminal) return [];
  const whose = (input ?? output) === trial.agentTerminal ? "own" : "new";
  return `${run.invocation}: ${whose} on ${input && output ? "both" : input ? "stdin" : "stdout"}`;
}

/** @param {import("./baseline.mjs").Change[]} changes */
export function formatChanges(changes) {
  if (changes.length === 0) return "No signal came or went in the runs that were made.";
  /** @param {string[]} signals */
  const code = (signals) => list(signals.map((signal) => `\`${signal}\``));
  const rows = changes.map(({ run, from, to, came, went }) => [
    run,
    from ?? "none",
    to,
    code(came),
    code(went),
  ]);
  return markdownTable([["Run", "Baseline", "Now", "Came", "Went"], ...rows]);
}

/** @param {string[]} words */
const list = (words) => [...new Set(words)].join(", ");

/**
 * `Map.groupBy` needs Node 21.
 *
 * @template T
 * @param {T[]} all
 * @param {(one: T) => string} keyOf
 * @returns {[string, T[]][]}
 */
function groupBy(all, keyOf) {
  return [...new Set(all.map(keyOf))].map((key) => [key, all.filter((one) => keyOf(one) === key)]);
}

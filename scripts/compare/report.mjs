// Turns the detectors' answers into the Markdown that docs/measurements/lab.md holds.

import { markdownTable } from "../markdown.mjs";
import { formatShares, isRight, SHARES, share } from "./score.mjs";

/** @typedef {import("../corpus.mjs").Case & import("./score.mjs").Answer} Answered */
/** @typedef {{ name: string, mode: string, cases: Answered[] }} Run */

/** The corpus folders that are scored. */
export const GROUPS = ["captured", "reported", "constructed"];

/**
 * @param {Run[]} runs
 * @returns {string}
 */
export function formatTable(runs) {
  const head = ["Detector", "Mode", ...GROUPS.map((group) => `Named, ${group}`), ...SHARES];
  const rows = runs.map(({ name, mode, cases }) => {
    const agents = cases.filter(({ expect }) => expect.agent !== null);
    const groups = GROUPS.map((folder) => agents.filter(({ group }) => group === folder));
    return [name, mode, ...groups.map((group) => share(group, isRight)), ...formatShares(cases)];
  });
  return markdownTable([head, ...rows]);
}

/**
 * @param {Run} run
 * @returns {string}
 */
export function formatMisses({ name, mode, cases }) {
  const misses = cases
    .filter((answered) => !isRight(answered))
    .map(
      (miss) =>
        `- ${miss.name.replace(/\.json$/, "")}: ${miss.answer}${miss.unsure ? " (unsure)" : ""}, not ${miss.expect.agent}`,
    );
  return [`${name}, ${mode}: ${misses.length} wrong`, ...misses].join("\n");
}

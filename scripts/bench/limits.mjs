// What each figure may be at most.

import { markdownTable } from "../markdown.mjs";
import { BASELINE } from "./baseline.mjs";
import { medianRatio } from "./statistics.mjs";

/** @import { Kind, Timing } from "./cold.mjs" */
/** @typedef {[measure: string, value: number, unit: string, limit?: number]} Result */

/**
 * A ratio is taken over the rounds of all columns, since one column is too few to resolve a tenth.
 * A time is that of the worst column.
 * @param {Timing[][]} columns
 * @returns {Result[]}
 */
export function coldResults(columns) {
  /** @type {(compare: (find: (kind: Kind) => Timing) => number) => number} */
  const worst = (compare) =>
    Math.max(...columns.map((column) => compare((kind) => column.filter((it) => it.kind === kind)[0])));
  /** @param {Kind} kind */
  const samplesOf = (kind) => columns.flat().flatMap((it) => (it.kind === kind ? it.samples : []));
  /** @type {(kind: Kind, other: Kind) => number} */
  const ratio = (kind, other) => medianRatio(samplesOf(kind), samplesOf(other));
  // The import does the same work in every chain, and its noise is as large as these differences.
  /** @type {(kind: Kind, base: Kind) => number} */
  const extra = (kind, base) => worst((find) => find(kind).callMs - find(base).callMs);
  return [
    [`Import and first call, against release ${BASELINE}`, ratio("ours", "baseline"), "×", 1.1],
    ["… under an agent", ratio("agent", "baseline-agent"), "×"],
    ["Import and first call, against std-env", ratio("ours", "std-env"), "×"],
    ["The first call without the import", worst((find) => find("ours").callMs), " ms"],
    ["… added under an agent", extra("agent", "ours"), " ms", 0.5],
    ["… added in a terminal by leftover markers", extra("leftover", "terminal"), " ms", 0.5],
  ];
}

/**
 * @param {Awaited<ReturnType<typeof import("./bundled.mjs").measureBundled>>} bundled
 * @returns {Result[]}
 */
export function bundledResults({ costs, sizes }) {
  const ratios = costs.flatMap(({ hasAddon, times }) => (hasAddon ? times.map(({ ratio }) => ratio) : []));
  return [
    ["A bundle with the addon, against std-env's", Math.max(...ratios), "×", 5],
    ...sizes.map(
      ({ what, added, most }) =>
        /** @type {Result} */ ([`Added to a bundle by ${what}`, added / 1000, " KB", most / 1000]),
    ),
  ];
}

/**
 * @param {ReturnType<typeof import("./warm.mjs").measureWarm>} warm
 * @param {ReturnType<typeof import("./warm.mjs").measureMemory>} memory
 * @param {ReturnType<typeof import("./standalone.mjs").measureStandalone>} standalone
 * @returns {Result[]}
 */
export const otherResults = (warm, memory, standalone) => [
  ["A warm call", warm.plain, " ms", 0.3],
  ["… with 2,000 other processes", warm.crowded, "×", 1.15],
  ["… with 500 variables instead of 50", warm.variables, "×", 10],
  ["… 60 shells deep instead of 6", warm.depth, "×", 10],
  ["A warm call with 55 custom definitions", warm.definitions, " ms"],
  ["… with 550", warm.tenfoldDefinitions, "×", 10],
  ["Resident memory added by import and first call", memory.added, " MB", 3],
  ["Resident memory gained over 100,000 calls", memory.growth, " MB", 0.5],
  ["`/bin/true`", standalone.nothing, " ms"],
  ["The standalone binary", standalone.detect, " ms", 2 * standalone.nothing + 1],
  ["Its `fingerprint`, cached", standalone.cached, " ms"],
  ["Its `fingerprint`, each of the four calls that prune 10,000 sessions", standalone.pruning, " ms"],
];

/** @param {Result} result */
export const isMissed = ([, value, , limit = Infinity]) => !(value <= limit);

/** @param {Result[]} results */
export function resultTable(results) {
  const rows = results.map((result) => {
    const [measure, value, unit, limit] = result;
    const allowed = limit ? `${limit.toFixed(2)}${unit}${isMissed(result) ? ", MISSED" : ""}` : "";
    return [measure, value.toFixed(2) + unit, allowed];
  });
  return markdownTable([["Measure", "Result", "At most"], ...rows]);
}

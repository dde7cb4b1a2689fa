// The report, as the Markdown that docs/platforms.md holds.

import { isAgent, isPerson } from "../../compare/score.mjs";
import { markdownTable } from "../../markdown.mjs";
import { formatFailures, formatTotals } from "../report.mjs";
import { askLibrary, formatDetectors, formatOutcomes, score } from "../scores.mjs";
import { agents } from "./agents.mjs";

/** @typedef {import("../lab.mjs").Result} Result */
/** @typedef {import("../scores.mjs").Scored} Scored */

/**
 * @param {Result[]} results
 * @param {Map<string, string>} versions By package name.
 * @param {import("../scores.mjs").Package} ours
 */
export function formatReport(results, versions, ours) {
  const all = score(results, askLibrary);
  const byPair = [...new Set(all.map(({ run }) => run.pair))].map((pair) => {
    const own = all.filter(({ run }) => run.pair === pair);
    return [pair, formatSide(own.filter(isAgent)), formatSide(own.filter(isPerson))];
  });
  const byAgent = agents.flatMap(({ name, source }) => {
    const ways = all
      .filter(({ run }) => run.invocation && run.subject?.name === name)
      .map(({ run }) => run.way);
    return ways.length > 0 ? [[name, versions.get(source.name) ?? "", ways.join(", ")]] : [];
  });
  const obstacles = agents.flatMap(({ name, obstacle }) => (obstacle ? [[name, obstacle]] : []));
  const sections = {
    Outcomes: `${results.length} runs: ${formatTotals(results)}.\n\n${markdownTable([["Way", "Agents", "People"], ...byPair])}`,
    Failures: formatFailures(results),
    "By agent": markdownTable([["Agent", "Version", "Ways"], ...byAgent]),
    "Agents that run no command under wine": markdownTable([["Agent", "Why"], ...obstacles]),
    "Beside other detectors": formatDetectors(results, ours),
  };
  const filled = Object.entries(sections).filter(([, text]) => text);
  return filled.map(([heading, text]) => `### ${heading}\n\n${text}`).join("\n\n");
}

/** @param {Scored[]} side */
function formatSide(side) {
  const doubted = side.filter(({ answer, expect, unsure }) => answer === expect.agent && unsure).length;
  return formatOutcomes(side) + (doubted > 0 ? ` (${doubted} of the right ones unsure)` : "");
}

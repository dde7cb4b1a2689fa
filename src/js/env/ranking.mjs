// `src/verdict/candidates.rs`, `choosing.rs` and `scoring.rs`, for evidence that has no process in it.

/** @import { Evidence } from "./evidence.mjs" */
/** @import { Agent } from "./tables.mjs" */

import { UNKNOWN } from "./agent-name.mjs";

// What speaks for an agent, strongest first.
const DECLARED = 0;
const MARKED = 1;
const UNNAMED = 2;

/** A tie between markers leaves open which agent it is. */
const MAX_SCORE_IN_A_TIE = 0.75;

/** @typedef {{ agent: Agent, support: number, score: number, signals: number }} Candidate */
/** @typedef {{ agent: Agent, score: number, signals: number, rivals: Agent[] }} Winner */

/**
 * One minus the product of the doubts, to three places.
 * @param {{ score: number }[]} items
 */
function combinedScore(items) {
  const doubt = items.reduce((product, { score }) => product * (1 - score), 1);
  // Binary fractions put an exact half just under it.
  return Math.round((1 - doubt) * 1000 + 1e-9) / 1000;
}

/** @type {(markers: Evidence[]) => Candidate} They are one agent's, and at least one. */
export function asCandidate(markers) {
  const [{ agent, isDeclared }] = markers;
  const support = agent === UNKNOWN ? UNNAMED : isDeclared && markers.length === 1 ? DECLARED : MARKED;
  return { agent, support, score: combinedScore(markers), signals: markers.length };
}

/** @type {(candidates: Candidate[], minimum: number) => Winner | undefined} */
export function choose(candidates, minimum) {
  const ranked = [...candidates].sort((a, b) => a.support - b.support || b.score - a.score);
  const sure = ranked.filter(({ score }) => score >= minimum);
  if (sure.length === 0) return undefined;
  /** @type {(candidate: Candidate) => Winner} */
  const withRivals = (candidate) => ({
    ...candidate,
    rivals: ranked
      .filter((other) => other !== candidate && other.support === candidate.support)
      .map(({ agent }) => agent),
  });

  const best = withRivals(ranked[0]);
  const score = best.rivals.length > 0 ? Math.min(best.score, MAX_SCORE_IN_A_TIE) : best.score;
  if (score >= minimum) return { ...best, score };
  // The best agent is below the minimum, but other evidence that reaches it still detects.
  const unnamed = sure.find(({ support }) => support === UNNAMED);
  if (unnamed) return { ...best, score: combinedScore([best, unnamed]), signals: best.signals + 1 };
  return withRivals(sure[0]);
}

// `src/verdict/ranking.rs`, for evidence that has no process in it.

/** @import { Evidence } from "./evidence.mjs" */
/** @import { Agent } from "./tables.mjs" */

import { UNKNOWN } from "./agent-name.mjs";

// The kind of evidence that an agent has, strongest first.
const DECLARED = 0;
const MARKED = 1;
const UNNAMED = 2;

/** The most that an unsure answer or a tie scores. */
const DOUBTFUL = 0.75;

/**
 * @typedef {object} Candidate
 * @property {Agent} agent
 * @property {number} support
 * @property {boolean} isDeclared
 * @property {number} score
 * @property {number} signals
 * @property {Evidence["doubt"]} doubt
 */

/**
 * `1 − ∏(1 − score)`, rounded to three decimal places.
 * @param {{ score: number }[]} items
 */
function combinedScore(items) {
  const doubt = items.reduce((product, { score }) => product * (1 - score), 1);
  // In binary, an exact half such as 0.9875 is stored as slightly less, and would round down.
  return Math.round((1 - doubt) * 1000 + 1e-9) / 1000;
}

/** @type {(markers: Evidence[]) => Candidate} They are one agent's, and at least one. */
export function asCandidate(markers) {
  const [{ agent }] = markers;
  const isDeclared = markers.some((marker) => marker.isDeclared);
  const support = agent === UNKNOWN ? UNNAMED : isDeclared && markers.length === 1 ? DECLARED : MARKED;
  const doubt = markers.every((marker) => marker.doubt) ? markers[0].doubt : undefined;
  return { agent, support, isDeclared, doubt, score: combinedScore(markers), signals: markers.length };
}

/**
 * The best agent that reaches the minimum, and those that fit as well.
 * @type {(candidates: Candidate[], minimum: number) => (Candidate & { rivals: Agent[] }) | undefined}
 */
export function choose(candidates, minimum) {
  /** @param {Candidate} candidate */
  const rank = ({ support, isDeclared }) => (isDeclared && support === MARKED ? DECLARED : support);
  const ranked = [...candidates].sort((a, b) => rank(a) - rank(b) || b.score - a.score);
  for (const [at, candidate] of ranked.entries()) {
    /** @param {Candidate} other */
    const isRival = (other) => other !== candidate && other.support === candidate.support;
    const score =
      candidate.doubt || ranked.some(isRival) ? Math.min(candidate.score, DOUBTFUL) : candidate.score;
    const rivals = ranked.slice(at).filter(isRival);
    if (score >= minimum) return { ...candidate, score, rivals: rivals.map(({ agent }) => agent) };
  }
}

// How an answer is scored, on the corpus and in the lab alike.

/**
 * @typedef {object} Answer
 * @property {string | null} answer An agent's id, or null for no agent.
 * @property {{ id: string }} [unsure]
 * @property {boolean} [mayBeAgent]
 */

/** @typedef {Answer & { expect: { agent: string | null } }} Answered */

/** The headings for `formatShares`. */
export const SHARES = [
  "Agents named",
  "Agents noticed",
  "People taken for agents",
  "Wrong, and not marked unsure",
];

/**
 * @param {{ agent?: { id: string }, unsure?: { id: string }, mayBeAgent?: boolean }} result This package's.
 * @returns {Answer}
 */
export const answerOf = ({ agent, unsure, mayBeAgent }) => ({
  answer: agent?.id ?? null,
  unsure,
  mayBeAgent,
});

/**
 * A doubt excuses a missed agent only if it names no other agent.
 *
 * @param {Answered} answered
 * @returns {"right" | "unsure" | "wrong"}
 */
export function outcomeOf({ answer, unsure, expect }) {
  if (answer === expect.agent) return "right";
  return unsure && (expect.agent === null || [expect.agent, "unknown"].includes(unsure.id))
    ? "unsure"
    : "wrong";
}

/** @param {Answered} answered */
export const isRight = (answered) => outcomeOf(answered) === "right";

/** @param {Answered} answered */
export const isAgent = ({ expect }) => expect.agent !== null;

/** @param {Answered} answered */
export const isPerson = ({ expect }) => expect.agent === null;

/** @param {Answered} answered */
export const foundAny = ({ answer }) => answer !== null;

/**
 * Asks only for yes or no, so that a detector that names nobody can be scored too.
 *
 * @param {Answered} answered
 */
export const isWrong = (answered) =>
  foundAny(answered) !== isAgent(answered) && outcomeOf(answered) === "wrong";

/**
 * @param {Answered[]} all
 */
export function formatShares(all) {
  const agents = all.filter(isAgent);
  return [
    share(agents, isRight),
    share(agents, foundAny),
    share(all.filter(isPerson), foundAny),
    share(all, isWrong),
  ];
}

/**
 * @template T
 * @param {T[]} all
 * @param {(one: T) => unknown} counts
 */
export function share(all, counts) {
  return `${all.filter(counts).length} of ${all.length}`;
}

/**
 * Reads another detector's id as a value of `AI_AGENT`, so that none loses a case over a spelling or
 * over a version that it left attached.
 * @param {string | null | undefined} id
 * @param {typeof import("../../index.js")} ours
 */
export function toOurId(id, ours) {
  if (!id) return null;
  return ours.detectAgent({ env: { AI_AGENT: id } }).agent?.id ?? id;
}

/** The baseline: whoever has no terminal on stdin and stdout is an agent. */
export const IS_TTY = {
  name: "`isTTY` alone",
  mode: "no processes",
  /** @param {boolean} hasTerminals */
  answer: (hasTerminals) => (hasTerminals ? null : "unknown"),
};

import { isDeepStrictEqual } from "node:util";
import { answerOf, isRight, outcomeOf } from "../compare/score.mjs";
import { MODEL } from "./definition.mjs";
import { codeServer } from "./editor.mjs";
import { isStopped } from "./unlisted.mjs";
import { replay, VIEWS } from "./views.mjs";

/** @typedef {import("./inside/record.mjs").Verdict} Verdict */
/** @typedef {import("./scenarios.mjs").Run} Run */
/** @typedef {import("./trial.mjs").Trial} Trial */

/**
 * The form of `expect` in a corpus case.
 *
 * @typedef {object} Expectation
 * @property {string | null} agent
 * @property {string[]} [outer]
 * @property {string} [sessionId]
 * @property {string} [invocation]
 * @property {string} [model]
 */

/**
 * What the package must report, from how the run was set up and from the agent's own files.
 *
 * @param {Run} run
 * @param {Trial} trial
 * @returns {Expectation}
 */
export function expectationOf(
  { subject, invocation, outer, isOrdinary },
  { record, sessionIds, givenVariables },
) {
  if (!subject || !invocation) return { agent: null };
  const exported = Object.entries(record.observation.env).flatMap(([name, value = ""]) =>
    givenVariables.includes(name) ? [] : value,
  );
  const sessionId = subject.sessionVariable
    ? record.observation.env[subject.sessionVariable]
    : sessionIds.find((id) => exported.includes(id));
  // Some agents put the provider first.
  const model = exported.find((value) => new RegExp(`^([\\w-]+[:/])?${MODEL}$`).test(value));
  return {
    agent: subject.id,
    ...(outer && { outer: [outer.id] }),
    ...(sessionId && { sessionId }),
    ...(isOrdinary && subject.tells?.includes(invocation) && { invocation }),
    ...(model && { model }),
  };
}

/**
 * A wrong verdict is no fault if it is unsure, or if nothing can decide. To name a third party always is.
 *
 * @param {import("../compare/score.mjs").Answered} answered
 * @param {Run} run
 */
export function faultsOf(answered, { subject, undecidable, isOrdinary }) {
  const { answer, unsure, mayBeAgent, expect } = answered;
  const isWrong = outcomeOf(answered) === "wrong";
  const isThirdParty = answer !== null && answer !== subject?.id;
  const isMissed = isWrong && !answer && !undecidable;
  const faults = {
    "a person is taken for an agent": isWrong && !expect.agent && (!undecidable || isThirdParty),
    "another agent is named": isWrong && expect.agent && isThirdParty,
    "the agent is missed": isMissed,
    "an ordinary run is unsure": unsure && isOrdinary && !undecidable,
    "a guard stops an ordinary person": !expect.agent && isOrdinary && mayBeAgent,
    "`mayBeAgent()` is false": expect.agent && !undecidable && !isMissed && !mayBeAgent,
  };
  return Object.entries(faults).flatMap(([fault, holds]) => (holds ? fault : []));
}

/**
 * What fails the run, one sentence each.
 *
 * @param {Run} run
 * @param {Trial} trial
 */
export function findMistakes(run, trial) {
  const { library, envEntry, unlisted, status } = trial.record;
  const error = library.error ?? envEntry.error;
  if (error) return [`the package threw ${error}`];

  const answered = { ...answerOf(library), expect: expectationOf(run, trial) };
  const said = `${answered.answer ?? "no agent"}${library.unsure ? `, unsure: ${library.unsure.reason}` : ""}`;
  const mistakes = faultsOf(answered, run).map((fault) => `${fault} (the package says ${said})`);
  if (isRight(answered) && answered.answer) mistakes.push(...wrongDetails(library, run, trial));
  if (run.subject && !run.invocation && run.isOrdinary && unlisted && isStopped(unlisted.library))
    mistakes.push("with the agent left out, a guard stops an ordinary person");
  if (status !== (library.detected ? 0 : 1)) mistakes.push(`detect-agent exited with ${status}`);
  return mistakes;
}

/**
 * @param {Verdict} verdict
 * @param {Run} run
 * @param {Trial} trial
 */
function wrongDetails({ agent, outer = [], ambiguous = [] }, run, trial) {
  /** @type {Record<string, unknown>} */
  const expected = {
    outer: [],
    ambiguous: [],
    sandboxed: run.way === "sandbox",
    ...expectationOf(run, trial),
  };
  // These need not always be told, but must never be wrong.
  if (agent?.invocation) expected.invocation = run.invocation;
  if (trial.sessionIds.includes(agent?.sessionId ?? "")) expected.sessionId ??= agent?.sessionId;
  const actual = {
    outer: outer.map(({ id }) => id),
    ambiguous,
    sessionId: agent?.sessionId,
    sandboxed: agent?.sandboxed ?? false,
    invocation: agent?.invocation,
    model: agent?.model,
  };
  return Object.entries(actual)
    .filter(([key, value]) => !isDeepStrictEqual(value, expected[key]))
    .map(([key, value]) => `${key} is ${JSON.stringify(value)}, expected ${JSON.stringify(expected[key])}`);
}

/**
 * The rules trust the registry where it says that an agent gives its commands no terminal. It says
 * that of command line agents only.
 *
 * @param {Run} run
 * @param {Trial} trial
 * @param {{ id: string, givesTerminal?: boolean }[]} registry
 */
export function checkRegistry({ subject, invocation, isOrdinary }, { record }, registry) {
  if (subject?.source === codeServer) return [];
  const isDenied = registry.find(({ id }) => id === subject?.id)?.givesTerminal === false;
  return isDenied && invocation && isOrdinary && record.observation.terminals.every(Boolean)
    ? ["the command had a terminal, but the registry has `givesTerminal: false`"]
    : [];
}

/**
 * The simulations start from the run's snapshot, so they mean nothing unless that gives the live answer.
 *
 * @param {Trial} trial
 * @param {import("./scores.mjs").Package} ours
 */
export function checkReplay({ record }, ours) {
  const replayed = answerOf(replay(ours, VIEWS.linux(record)));
  return isDeepStrictEqual(replayed, answerOf(record.library))
    ? []
    : [`its snapshot gives another answer: ${JSON.stringify(replayed)}`];
}

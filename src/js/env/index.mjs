// The entry that reads variables alone. This folder is the one place where JavaScript holds rules:
// it restates the core's questions, looks the answers up in the same table, and
// `__test__/env-entry.test.mjs` holds the two equal.
// The rules are function declarations: at every start, V8 would fully parse an arrow function without braces.

/** @import * as Api from "./entry.js" */

import { tokenFor } from "./forward.mjs";
import { DEFAULTS, readOptions } from "./options.mjs";
import { stubbedTerminal } from "./stubs.mjs";
import { isCiJob, isTerminal, readFacts } from "./system.mjs";
import { judge, suspect } from "./verdict.mjs";

export { findAgent } from "./find-agent.mjs";

/** @type {typeof Api.detectAgent} */
export function detectAgent(options) {
  const { env, minimum } = options === undefined ? DEFAULTS : readOptions(options);
  const facts = readFacts(env);
  const result = /** @type {ReturnType<typeof Api.detectAgent>} */ (judge(facts, minimum));
  return facts.hasFault ? { ...result, warnings: ["variables could not be read"] } : result;
}

/** @type {typeof Api.isRunningFromAgent} */
export const isRunningFromAgent = (options) => detectAgent(options).detected;

/** @type {typeof Api.mayBeAgent} */
export const mayBeAgent = (options) => suspectedAgent(options) !== undefined;

/** @type {typeof Api.suspectedAgent} */
export function suspectedAgent(options = {}) {
  return suspect(readFacts(readOptions(options).env));
}

/** @type {typeof Api.userAgentToken} */
export function userAgentToken(options = {}) {
  const { env, minimum, includeUnlisted } = readOptions(options, ["includeUnlisted"]);
  return tokenFor(judge(readFacts(env), minimum), includeUnlisted);
}

/** @type {typeof Api.canPrompt} */
export function canPrompt(options = {}) {
  const { env, minimum, input, output } = readOptions(options, ["input", "output"]);
  const facts = readFacts(env);
  /** @type {(stream: typeof input, descriptor: number) => boolean} */
  const hasTerminal = (stream, descriptor) =>
    stream
      ? stream.isTTY === true
      : (stubbedTerminal(descriptor, () => process.getBuiltinModule("fs")) ?? isTerminal(descriptor));
  return (
    !isCiJob(facts) &&
    facts.variable("TERM") !== "dumb" &&
    hasTerminal(output, 1) &&
    hasTerminal(input, 0) &&
    !judge(Object.assign(facts, { streams: [true, true] }), minimum).detected
  );
}

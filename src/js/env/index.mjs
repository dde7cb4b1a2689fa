// The entry that reads variables alone. This folder is the only JavaScript that holds rules. It asks the
// same questions as the Rust core and uses the same table, and `__test__/env-entry.test.mjs` keeps the two equal.
// The rules are function declarations, because V8 parses those lazily and so the entry starts faster.

/** @import * as Api from "./entry.js" */

import { promptChecks, readOptions, tokenChecks, variableChecks } from "../options.mjs";
import { tokenFor } from "./forward.mjs";
import { stubbedTerminal } from "./stubs.mjs";
import { isCiJob, isTerminal, readFacts } from "./system.mjs";
import { judge, suspect } from "./verdict.mjs";

export { findAgent } from "./find-agent.mjs";

/** @type {typeof Api.detectAgent} */
export function detectAgent(options) {
  const { env, minConfidence = 0 } = readOptions(options, variableChecks);
  const facts = readFacts(env);
  const result = /** @type {ReturnType<typeof Api.detectAgent>} */ (judge(facts, minConfidence));
  return facts.hasFault ? { ...result, warnings: ["variables could not be read"] } : result;
}

/** @type {typeof Api.isRunningFromAgent} */
export const isRunningFromAgent = (options) => detectAgent(options).detected;

/** @type {typeof Api.mayBeAgent} */
export const mayBeAgent = (options) => suspectedAgent(options) !== undefined;

/** @type {typeof Api.suspectedAgent} */
export function suspectedAgent(options) {
  return suspect(readFacts(readOptions(options, variableChecks).env));
}

/** @type {typeof Api.userAgentToken} */
export function userAgentToken(options) {
  const { env, minConfidence = 0, includeUnlisted } = readOptions(options, variableChecks, tokenChecks);
  return tokenFor(judge(readFacts(env), minConfidence), includeUnlisted);
}

/** @type {typeof Api.canPrompt} */
export function canPrompt(options) {
  const { env, minConfidence = 0, input, output } = readOptions(options, variableChecks, promptChecks);
  const facts = readFacts(env);
  /** @type {(stream: typeof input, descriptor: number) => boolean} */
  const hasTerminal = (stream, descriptor) =>
    stream
      ? stream.isTTY === true
      : (stubbedTerminal(descriptor, (name) => Object(process).getBuiltinModule(name)) ??
        isTerminal(descriptor));
  return (
    !isCiJob(facts) &&
    facts.variable("TERM") !== "dumb" &&
    hasTerminal(output, 1) &&
    hasTerminal(input, 0) &&
    !judge(Object.assign(facts, { streams: [true, true] }), minConfidence).detected
  );
}

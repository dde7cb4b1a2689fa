// The entry that reads variables alone. This folder is the one place where JavaScript holds rules:
// it restates the core's questions, looks the answers up in the same table, and
// `__test__/env-entry.test.mjs` holds the two equal.
// The rules are function declarations: at every start, V8 would fully parse an arrow function without braces.

/** @import * as Api from "./entry.js" */

import { tokenFor } from "./forward.mjs";
import { DEFAULTS, readOptions } from "./options.mjs";
import { stubbedTerminal } from "./stubs.mjs";
import { isTerminal, readFacts } from "./system.mjs";
import { ciVariables } from "./tables.mjs";
import { judge, mayBeAgentBy } from "./verdict.mjs";

export { findAgent } from "./find-agent.mjs";

/** @type {typeof Api.detectAgent} */
export function detectAgent(options) {
  const { env, minimum } = options === undefined ? DEFAULTS : readOptions(options);
  const facts = readFacts(env);
  const result = judge(facts, minimum);
  return facts.hasFault ? { ...result, warnings: ["variables could not be read"] } : result;
}

/** @type {typeof Api.isRunningFromAgent} */
export const isRunningFromAgent = (options) => detectAgent(options).detected;

/** @type {typeof Api.mayBeAgent} */
export const mayBeAgent = (options = {}) => mayBeAgentBy(readFacts(readOptions(options).env));

/** @type {typeof Api.userAgentToken} */
export function userAgentToken(options = {}) {
  const { env, minimum, includeUnlisted } = readOptions(options, ["includeUnlisted"]);
  return tokenFor(judge(readFacts(env), minimum), includeUnlisted);
}

/** @type {typeof Api.canPrompt} */
export function canPrompt(options = {}) {
  const { env, minimum, input, output } = readOptions(options, ["input", "output"]);
  const facts = readFacts(env);
  /** @param {string} names */
  const areSet = (names) => names.split(" ").every(facts.variable);
  /** @type {(stream: typeof input, descriptor: number) => boolean} */
  const hasTerminal = (stream, descriptor) =>
    stream
      ? stream.isTTY === true
      : (stubbedTerminal(descriptor, () => process.getBuiltinModule("fs")) ?? isTerminal(descriptor));
  return (
    !ciVariables.some(areSet) &&
    facts.variable("TERM") !== "dumb" &&
    hasTerminal(output, 1) &&
    hasTerminal(input, 0) &&
    !judge(Object.assign(facts, { streams: [true, true] }), minimum).detected
  );
}

// The entry that reads variables alone. This folder is the one place where JavaScript holds rules:
// it restates the core's questions, looks the answers up in the same table, and
// `__test__/env-entry.test.mjs` holds the two equal.

/** @import * as Api from "./entry.js" */

import { isTerminal, readFacts } from "./system.mjs";
import { ciVariables } from "./tables.mjs";
import { bare } from "./text.mjs";
import { judge, LEVELS, mayBeAgentBy } from "./verdict.mjs";

const DEFAULTS = { env: undefined, minimum: 0 };
const STREAMS = ["input", "output"];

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

/** @type {typeof Api.canPrompt} */
export function canPrompt(given = {}) {
  const options = bare(readOptions(given, STREAMS));
  const { env, minimum } = options;
  const facts = readFacts(env);
  /** @param {string} names */
  const areSet = (names) => names.split(" ").every(facts.variable);
  /** @type {(name: "input" | "output", descriptor: number) => boolean} */
  const hasTerminal = (name, descriptor) =>
    options[name] ? options[name].isTTY === true : isTerminal(descriptor);
  return (
    !ciVariables.some(areSet) &&
    facts.variable("TERM") !== "dumb" &&
    hasTerminal("output", 1) &&
    hasTerminal("input", 0) &&
    !judge(facts, minimum).detected
  );
}

/** @type {(value: unknown) => boolean} */
const isObject = (value) => typeof value === "object" && value !== null && !Array.isArray(value);

/**
 * @param {Api.EnvOptions} given
 * @param {string[]} [streams] The names of further options, each a stream.
 */
function readOptions(given, streams = []) {
  if (!isObject(given)) throw new TypeError("options: expected an object");
  /** @type {Api.EnvOptions} */
  const options = bare(given);
  for (const [name, value] of Object.entries(options)) {
    if (value === undefined || ["env", "minConfidence"].includes(name)) continue;
    if (!streams.includes(name)) throw new TypeError(`${name}: not an option of the env entry`);
    if (!isObject(value)) throw new TypeError(`${name}: expected a stream`);
  }
  const { env, minConfidence = 0 } = options;
  if (env !== undefined && !isObject(env)) throw new TypeError("env: expected an object");
  const minimum = typeof minConfidence === "string" ? LEVELS[minConfidence] : minConfidence;
  if (!(Number.isFinite(minimum) && minimum >= 0 && minimum <= 1)) {
    throw new TypeError("minConfidence: expected a score from 0 to 1, or a level");
  }
  return { ...options, env, minimum };
}

// The entry that reads variables alone. This folder is the one place where JavaScript holds rules:
// it restates the core's, and `__test__/env-entry.test.mjs` holds the two equal.

/** @import * as Api from "./entry.js" */

import { hasTerminals, readFacts } from "./system.mjs";
import { judge, LEVELS } from "./verdict.mjs";

/** @type {typeof Api.detectAgent} */
export function detectAgent(options) {
  const { env, minimum } = readOptions(options);
  const facts = readFacts(env);
  const result = judge(facts, minimum);
  return facts.hasFault ? { ...result, warnings: ["variables could not be read"] } : result;
}

/** @type {typeof Api.isRunningFromAgent} */
export const isRunningFromAgent = (options) => detectAgent(options).detected;

/** @type {typeof Api.canPrompt} */
export function canPrompt(options) {
  const { env, minimum } = readOptions(options);
  const facts = readFacts(env);
  const { CI, TERM } = facts.variables;
  return !judge(facts, minimum).detected && !CI && TERM !== "dumb" && hasTerminals();
}

/** @type {(value: unknown) => boolean} */
const isObject = (value) => typeof value === "object" && value !== null && !Array.isArray(value);

/** @param {Api.EnvOptions} [options] */
function readOptions(options) {
  if (options === undefined) return { env: undefined, minimum: 0 };
  if (!isObject(options)) throw new TypeError("options: expected an object");
  for (const [name, value] of Object.entries(options)) {
    if (value !== undefined && !["env", "minConfidence"].includes(name)) {
      throw new TypeError(`${name}: this entry takes only env and minConfidence`);
    }
  }
  const { env, minConfidence = 0 } = options;
  if (env !== undefined && !isObject(env)) throw new TypeError("env: expected an object");
  const minimum = typeof minConfidence === "string" ? LEVELS[minConfidence] : minConfidence;
  if (!(Number.isFinite(minimum) && minimum >= 0 && minimum <= 1)) {
    throw new TypeError("minConfidence: expected a score from 0 to 1, or a level");
  }
  return { env, minimum };
}

// Checks the options of a call to the env entry.

/** @import * as Api from "./entry.js" */

import { bare } from "./text.mjs";
import { LEVELS } from "./verdict.mjs";

export const DEFAULTS = { env: undefined, minimum: 0 };

/** @type {(value: unknown) => boolean} */
function isObject(value) {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/**
 * @param {object} given
 * @param {string[]} [further] The options that this call has besides `env` and `minConfidence`.
 * @returns {Api.EnvPromptOptions & Api.EnvTokenOptions & { minimum: number }}
 */
export function readOptions(given, further = []) {
  if (!isObject(given)) throw new TypeError("options: expected an object");
  for (const [name, value] of Object.entries(given)) {
    if (value === undefined || name === "minConfidence") continue;
    if (name !== "env" && !further.includes(name))
      throw new TypeError(`${name}: not an option of the env entry`);
    const isFlag = name === "includeUnlisted";
    if (isFlag ? typeof value !== "boolean" : !isObject(value))
      throw new TypeError(
        `${name}: expected ${isFlag ? "true or false" : name === "env" ? "an object" : "a stream"}`,
      );
  }
  /** @type {Api.EnvOptions} */
  const { minConfidence = 0 } = bare(given);
  const minimum = typeof minConfidence === "string" ? LEVELS[minConfidence] : minConfidence;
  if (!(Number.isFinite(minimum) && minimum >= 0 && minimum <= 1))
    throw new TypeError("minConfidence: expected a score from 0 to 1, or a level");
  return bare(given, { minimum });
}

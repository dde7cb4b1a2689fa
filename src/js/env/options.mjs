// The options of a call to the env entry.

/** @import * as Api from "./entry.js" */

import { promptChecks, readOptions as readChecked, tokenChecks, variableChecks } from "../options.mjs";

export const DEFAULTS = { env: undefined, minimum: 0 };

/**
 * @param {object} given
 * @param {string[]} [further] The options that this call has besides `env` and `minConfidence`.
 * @returns {Api.EnvPromptOptions & Api.EnvTokenOptions & { minimum: number }}
 */
export function readOptions(given, further = []) {
  const more = further.length === 0 ? undefined : further.includes("input") ? promptChecks : tokenChecks;
  const options = readChecked(given, variableChecks, more);
  return Object.assign(options, { minimum: Number(options.minConfidence ?? 0) });
}

// What a result must say where an engine has failed, as opposed to being absent by design.

/** @import { Detecting, Given } from "./types.js" */

import { variablesFor } from "./env/forward.mjs";
import { ownEnv } from "./own-env.mjs";

/** Such a call gives the same result on every machine. @param {Given} given */
const isHandMade = ({ snapshot, env = ownEnv() }) => Boolean(snapshot) || env !== ownEnv();

/**
 * A guard that could not look must not let a command pass, and "no agent" is then no sure answer.
 * @type {(operation: Detecting, result: any) => any}
 */
function inDoubt(operation, result) {
  if (operation === "mayBeAgent") return true;
  const unsure = /** @type {const} */ ({ id: "unknown", reason: "could-not-look" });
  if (operation === "forwardAgentEnv" && Object.keys(result).length === 0)
    return variablesFor({ detected: false, unsure });
  return result?.detected === false && !result.unsure ? { ...result, unsure } : result;
}

/** @type {(operation: Detecting, given: Given, result: unknown) => unknown} */
export function afterEngineFailed(operation, given, result) {
  const { snapshot, agents, strategies, pid, includeProcessTree, parentProcessName } = given;
  const hasMore = snapshot || agents || strategies || pid || includeProcessTree || parentProcessName;
  // With hand-made variables and nothing else, an engine would have found no more.
  return hasMore || !isHandMade(given) ? inDoubt(operation, result) : result;
}

/** @type {(operation: Detecting, given: Given, result: any, warnings: string[]) => unknown} */
export function afterAddonFailed(operation, given, result, warnings) {
  if (isHandMade(given)) return result;
  // Outside Linux, only the addon could have read the ancestors.
  const hasMissedThem = process.platform !== "linux" && given.includeProcessTree !== false;
  const told = hasMissedThem ? inDoubt(operation, result) : result;
  return told?.detected === undefined ? told : { ...told, warnings: [...warnings, ...(told.warnings ?? [])] };
}

// The main entry's answers where only the env entry's rules can run.

/** @import { Detecting, Given } from "./types.js" */

import { tokenFor, variablesFor } from "./env/forward.mjs";
import * as variables from "./env/index.mjs";

/** @type {(operation: Detecting, given: Given, warnings: string[]) => unknown} */
export function fromVariables(operation, given, warnings) {
  const { snapshot, env = snapshot && (snapshot.env ?? {}), minConfidence } = given;
  if (operation === "mayBeAgent") return variables.mayBeAgent({ env });
  if (operation === "canPrompt") {
    const input = given.input ?? (snapshot && { isTTY: snapshot.stdinTty });
    const output = given.output ?? (snapshot && { isTTY: snapshot.stdoutTty });
    return variables.canPrompt({ env, minConfidence, input, output });
  }
  const result = variables.detectAgent({ env, minConfidence });
  if (operation === "forwardAgentEnv") return variablesFor(result);
  if (operation === "userAgentToken") return tokenFor(result, given.includeUnlisted);
  const warned = { ...result, warnings: [...warnings, ...(result.warnings ?? [])] };
  return operation === "explainDetection" ? { ...warned, evidence: [] } : warned;
}

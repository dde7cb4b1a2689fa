// What each operation answers when only the env entry's rules can run.

/** @import { Detection, Options, Reply } from "../types.js" */

import { tokenFor, variablesFor } from "../env/forward.mjs";
import * as fromVariables from "../env/index.mjs";
import { describeSuspicion } from "../env/suspicion.mjs";
import { readFacts, streamsOf } from "../env/system.mjs";

/** Whether an engine could have found an agent that the variables do not show. @param {Options} options */
function mayHaveMissedAgent(options) {
  const { env, snapshot, agents, strategies, pid, parentProcessName, includeProcessTree } = options;
  if (snapshot || agents || strategies || pid || parentProcessName) return true;
  const streams = streamsOf(readFacts(env));
  // With a hand-made `env`, or with processes off, an engine would read none either, unless the option asks for them.
  if (!streams || includeProcessTree === false) return includeProcessTree === true;
  // An agent has to read its command's output, so two terminals show a person.
  return streams.includes(false);
}

/** @type {(operation: Detection, options: Options, failure: Reply, addonFault?: string) => unknown} */
export function answerFromVariables(operation, options, failure, addonFault) {
  const { snapshot, env = snapshot && (snapshot.env ?? {}), minConfidence } = options;
  if (operation === "canPrompt") {
    const input = options.input ?? (snapshot && { isTTY: snapshot.stdinTty });
    const output = options.output ?? (snapshot && { isTTY: snapshot.stdoutTty });
    return fromVariables.canPrompt({ env, minConfidence, input, output });
  }
  // Where an engine should have run, "no agent" can be a doubt.
  const isInDoubt = (failure.kind !== "unsupported" || Boolean(addonFault)) && mayHaveMissedAgent(options);
  const couldNotLook = /** @type {const} */ ({ id: "unknown", reason: "could-not-look" });
  const doubt = isInDoubt && { ...couldNotLook, name: "Unknown agent", signal: "unread:processes" };
  const suspected = fromVariables.suspectedAgent({ env }) ?? (doubt ? describeSuspicion(doubt) : undefined);
  if (operation === "suspectedAgent") return suspected;
  if (operation === "mayBeAgent") return suspected !== undefined;

  const found = fromVariables.detectAgent({ env, minConfidence });
  if (operation === "isRunningFromAgent") return found.detected;
  if (operation === "userAgentToken") return tokenFor(found, options.includeUnlisted);
  const isSureNo = !found.detected && !found.unsure;
  if (operation === "forwardAgentEnv") {
    // `DETECT_AGENT=off` hides an agent from detection, but a guard must stop on the far side too.
    const unsure = suspected && { id: suspected.id, reason: suspected.reason ?? "weak-sign" };
    return variablesFor(isSureNo ? { unsure } : found, env);
  }
  const warnings = [addonFault, `${failure.value}; this answer is from variables alone`].filter(Boolean);
  return {
    ...found,
    ...(isSureNo && isInDoubt && { unsure: couldNotLook }),
    warnings: [...warnings, ...(found.warnings ?? [])],
    ...(operation === "explainDetection" && { evidence: [], ...(suspected && { suspected }) }),
  };
}

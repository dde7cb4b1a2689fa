// What each operation returns when no file of the package loads, as when descriptors have run out.

/** @import { Detection } from "../types.js" */

/** @type {(operation: Detection, cause: string) => unknown} */
export function answerFromNothing(operation, cause) {
  const unsure = { id: "unknown", reason: "could-not-look" };
  const result = { detected: false, unsure, warnings: [`${cause}; nothing was read`] };
  const message =
    "An unlisted agent may be running this command: the code that checks for agents could not be loaded. Close some files or reinstall this program, and try again.";
  return {
    detectAgent: result,
    isRunningFromAgent: false,
    mayBeAgent: true,
    suspectedAgent: { ...unsure, name: "Unknown agent", signal: "unread:variables", message },
    canPrompt: false,
    explainDetection: { ...result, evidence: [] },
    forwardAgentEnv: { DETECT_AGENT_UNSURE: "unknown:could-not-look" },
    userAgentToken: undefined,
  }[operation];
}

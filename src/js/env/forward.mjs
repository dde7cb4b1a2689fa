// `src/forward.rs`: carries a result across a boundary that drops variables.

/** @import { DetectionResult } from "./entry.js" */

/** @type {(result: DetectionResult) => Record<string, string>} */
export const variablesFor = ({ agent, unsure }) => ({
  ...(agent && { AI_AGENT: agent.id }),
  ...(unsure && { DETECT_AGENT_UNSURE: `${unsure.id}:${unsure.reason}` }),
});

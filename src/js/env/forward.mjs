// `src/forward.rs`: carries a result across a boundary that drops variables, or into a header.

/** @import { DetectionResult } from "./entry.js" */

/** @type {(result: DetectionResult) => Record<string, string>} */
export const variablesFor = ({ agent, unsure }) => ({
  ...(agent && { AI_AGENT: agent.id }),
  ...(unsure && { DETECT_AGENT_UNSURE: `${unsure.id}:${unsure.reason}` }),
});

/** @type {(result: DetectionResult, includeUnlisted?: boolean) => string | undefined} */
export const tokenFor = ({ agent }, includeUnlisted) =>
  agent && `AI-Agent/${Object.hasOwn(agent, "unlisted") && !includeUnlisted ? "other" : agent.id}`;

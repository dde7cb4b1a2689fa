// `src/forward.rs`: carries a result across a boundary that drops variables, or into a header.

/** @import { DetectionResult } from "./entry.js" */

import { allAgents } from "./registry.mjs";
import { readFacts } from "./system.mjs";

/**
 * The variables that give the same agent, session and doubt on the far side.
 * @type {(result: Pick<DetectionResult, "agent" | "unsure">, env?: Record<string, unknown>) => Record<string, string>}
 */
export function variablesFor({ agent, unsure }, env) {
  return {
    ...(agent && { AI_AGENT: agent.id }),
    ...(agent?.sessionId && sessionVariable(agent.id, agent.sessionId, env)),
    ...(unsure && { DETECT_AGENT_UNSURE: `${unsure.id}:${unsure.reason}` }),
  };
}

/** @type {(id: string, sessionId: string, env?: Record<string, unknown>) => Record<string, string>} */
function sessionVariable(id, sessionId, env) {
  const agents = allAgents();
  const { variable } = readFacts(env);
  // A variant has the session of the agent that it is a variant of.
  const ids = [id, agents.find((agent) => agent.id === id)?.variantOf];
  const names = agents.flatMap((agent) => (ids.includes(agent.id) && agent.sessionEnv) || []);
  const name = names.find((name) => variable(name) === sessionId);
  return name ? { [name]: sessionId } : {};
}

/** @type {(result: DetectionResult, includeUnlisted?: boolean) => string | undefined} */
export function tokenFor({ agent }, includeUnlisted) {
  return agent && `AI-Agent/${Object.hasOwn(agent, "unlisted") && !includeUnlisted ? "other" : agent.id}`;
}

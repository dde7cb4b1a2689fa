// The registry, as `defaultAgents` shows it.

import { agentsJson } from "../built.mjs";

/** @returns {import("../../../index.js").AgentDefinition[]} */
export function readAgents() {
  const agents = JSON.parse(agentsJson());
  for (const { process = [] } of agents) {
    for (const signal of process) signal.pattern = new RegExp(signal.pattern, "i");
  }
  return agents;
}

// The registry, as `defaultAgents` shows it.

import { AGENTS_JSON } from "../built.mjs";

/** @returns {import("../../../index.js").AgentDefinition[]} */
export function readAgents() {
  const agents = JSON.parse(AGENTS_JSON);
  for (const { process = [] } of agents) {
    for (const signal of process) signal.pattern = new RegExp(signal.pattern, "i");
  }
  return agents;
}

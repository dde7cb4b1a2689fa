/** Turns the registry's JSON into definitions, with a RegExp for each pattern. @param {string} json */
export function parseAgents(json) {
  const agents = JSON.parse(json);
  for (const { process = [] } of agents) {
    for (const signal of process) signal.pattern = new RegExp(signal.pattern, "i");
  }
  return /** @type {import("../../../index.js").AgentDefinition[]} */ (agents);
}

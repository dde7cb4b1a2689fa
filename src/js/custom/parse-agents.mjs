/**
 * Turns the registry's JSON into definitions as a caller writes them, with a RegExp for each pattern.
 * @type {(json: string) => import("../../../index.js").AgentDefinition[]}
 */
export function parseAgents(json) {
  const agents = JSON.parse(json);
  for (const { process = [] } of agents) {
    for (const signal of process) signal.pattern = new RegExp(signal.pattern, "i");
  }
  return agents;
}

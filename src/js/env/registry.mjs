// The listed agents.

/** @import { Agent } from "./tables.mjs" */

import { listAgents } from "./tables.mjs";

/** @type {Agent[] | undefined} */
let agents;

export function listedAgents() {
  agents ??= listAgents();
  return agents;
}

/**
 * Finds an agent by its id or an alias.
 * @param {string} name In lower case.
 */
export function findAgent(name) {
  const folded = name.replaceAll("_", "-");
  return listedAgents().find((agent) => agent.id === folded || agent.aliases?.includes(folded));
}

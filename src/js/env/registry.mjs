// The listed agents, and the variables that the rules read.

/** @import { Agent } from "./tables.mjs" */

import { ciVariables, listAgents, multiplexerVariables, terminalVariables } from "./tables.mjs";

/** What the rules read besides the agents' own variables. */
const OTHER_VARIABLES = [
  "AI_AGENT",
  "AGENT",
  "DETECT_AGENT",
  "DETECT_AGENT_PROCESSES",
  "AGENTHINT_DISABLE",
  "AGENTHINT_FORCE",
  "AGENTHINT_AGENT",
  "TERM_PROGRAM",
  "TERM",
];

/** @type {Agent[] | undefined} */
let agents;
/** @type {Set<string> | undefined} */
let names;

export function listedAgents() {
  agents ??= listAgents();
  return agents;
}

export function variableNames() {
  if (names) return names;
  const ofJobs = ciVariables.join(" ").split(" ");
  names = new Set([...OTHER_VARIABLES, ...multiplexerVariables, ...terminalVariables, ...ofJobs]);
  for (const { env = {}, sessionEnv = [] } of listedAgents()) {
    for (const name of sessionEnv) names.add(name);
    for (const name of Object.keys(env)) {
      names.add(name);
      for (const signal of env[name]) {
        if (signal.with) names.add(signal.with);
        if (signal.withEmpty) names.add(signal.withEmpty);
      }
    }
  }
  return names;
}

/**
 * Finds an agent by its id or an alias.
 * @param {string} name In lower case.
 */
export function findAgent(name) {
  const folded = name.replaceAll("_", "-");
  return listedAgents().find((agent) => agent.id === folded || agent.aliases?.includes(folded));
}

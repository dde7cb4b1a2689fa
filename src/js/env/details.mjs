// `src/verdict/details.rs`: what a result says about the agent and the host.

/** @import { Evidence } from "./evidence.mjs" */
/** @import { Variable } from "./system.mjs" */
/** @import { Agent } from "./tables.mjs" */

import { nameOf } from "./defaults.mjs";
import { markersOf } from "./evidence.mjs";
import { bare, isPrintable, wellFormed } from "./text.mjs";

/** In the order of the result's keys. */
const TRAITS = /** @type {const} */ (["version", "surface", "invocation", "model", "sandboxed", "unlisted"]);

/** @type {(agent: Agent, surface?: string) => { id: string, name: string }} */
export function identity(agent, surface = "cli") {
  return {
    id: agent.id,
    name: (surface !== "cli" && agent.productName) || nameOf(agent),
  };
}

/** @type {(agent: Agent, evidence: Evidence[]) => Agent} */
export function variantOf(agent, evidence) {
  return evidence.find((item) => item.role === "detail" && item.agent.variantOf === agent.id)?.agent ?? agent;
}

/**
 * The keys of the result's `agent` besides its id and name.
 * @type {(agent: Agent, evidence: Evidence[], variable: Variable) => Record<string, any>}
 */
export function traitsOf(agent, evidence, variable) {
  /** @type {Record<string, unknown>} */
  const traits = bare();
  /** @param {string} name */
  const isKept = (name) => !evidence.some((item) => item.name === name && item.isSetAside);
  const session = agent.sessionEnv?.find((name) => isPrintable(variable(name) ?? "") && isKept(name));
  if (session) traits.sessionId = wellFormed(variable(session) ?? "");
  const own = evidence.filter(
    (item) => item.agent.id === agent.id && item.role !== "host" && isKept(item.name),
  );
  for (const trait of TRAITS) {
    const source = own.find((item) => item[trait]);
    if (source) traits[trait] = source[trait];
  }
  return traits;
}

/** @type {(evidence: Evidence[]) => { id: string, name: string } | undefined} */
export function hostOf(evidence) {
  const [host] = evidence.filter((item) => item.role === "host").sort((a, b) => b.score - a.score);
  // OpenCode's mark for a person's terminal also reaches its own commands. There it is no host.
  if (host?.forPeople && markersOf(evidence, host.agent).some((item) => !item.isSetAside)) return undefined;
  return host && identity(host.agent, host.surface);
}

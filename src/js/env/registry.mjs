// The listed agents. Each stays JSON text until it is needed, since V8 would compile it at every start.

/** @import { Agent } from "./tables.mjs" */

import { agentTexts } from "./tables.mjs";
import { bare } from "./text.mjs";

/** @type {Map<string, Agent>} */
const parsed = new Map();

/** In the registry's order. @param {string[]} parts An agent's text must hold one of these. */
function agentsMentioning(parts) {
  return agentTexts()
    .filter((text) => parts.some((part) => text.includes(part)))
    .map((text) => {
      const agent = parsed.get(text) ?? bare(JSON.parse(text));
      parsed.set(text, agent);
      return /** @type {Agent} */ (agent);
    });
}

/** The agents that have a signal in one of these variables. @param {string[]} names */
export const agentsReading = (names) => agentsMentioning(names.map((name) => `"${name}":[`));

/**
 * Finds an agent by its id or an alias.
 * @param {string} name In lower case.
 */
export function findAgent(name) {
  const folded = name.replaceAll("_", "-");
  return agentsMentioning([`"${folded}"`]).find(
    ({ id, aliases }) => id === folded || aliases?.includes(folded),
  );
}

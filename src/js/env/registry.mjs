// The listed agents. Each stays JSON text until it is needed, since V8 would compile it at every start.

/** @import { Agent } from "./tables.mjs" */

import { agentsText, generalVariables, valuedVariables } from "./tables.mjs";
import { bare } from "./text.mjs";

/** @type {Agent[]} */
const parsed = [];
/** @type {string[] | undefined} */
let texts;

/** In the registry's order. @param {string[]} parts An agent's text must hold one of these. */
function agentsMentioning(parts) {
  texts ??= agentsText.split("\n\n");
  return texts.flatMap((text, position) => {
    if (!parts.some((part) => text.includes(part))) return [];
    parsed[position] ??= bare(JSON.parse(text), { position });
    return [parsed[position]];
  });
}

/** In the text, each variable begins a line. @param {string} name */
const lineOf = (name) => `\n"${name}":`;

/**
 * Whether a variable can bear on the answer. It parses nothing, so that a person's run ends here.
 * @type {(name: string, read: (name: string) => string | undefined) => boolean}
 */
export const isTelling = (name, read) =>
  valuedVariables.includes(name)
    ? agentsText.includes(`"value":"${read(name)}"`)
    : agentsText.includes(lineOf(name)) || generalVariables.includes(name);

export const listedVariables = () => [...new Set(agentsText.match(/(?<=\n")\w+/g)), ...generalVariables];

export const allAgents = () => agentsMentioning([""]);

/** The agents that have a signal in one of these variables. @param {string[]} names */
export const agentsReading = (names) => agentsMentioning(names.map(lineOf));

/**
 * Finds an agent by its id or an alias.
 * @param {string} name In lower case.
 */
export function agentNamed(name) {
  const folded = name.replaceAll("_", "-");
  return agentsMentioning([`"${folded}"`]).find(
    ({ id, aliases }) => id === folded || aliases?.includes(folded),
  );
}

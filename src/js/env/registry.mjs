// The listed agents. Each stays JSON text until it is needed, since V8 would compile it at every start.
// The loops use indexes: code that runs once is interpreted, and there iterators and callbacks are slow.

/** @import { Agent } from "./tables.mjs" */

import { agentsText, generalVariables, valuedVariables, variablesText } from "./tables.mjs";
import { bare } from "./text.mjs";

/** @type {Agent[]} */
const parsed = [];
/** @type {Record<"json" | "variables", string[]> | undefined} */
let lines;

/**
 * The agents whose line holds one of `parts`, in the registry's order.
 * @type {(kind: "json" | "variables", parts: string[]) => Agent[]}
 */
function agentsWith(kind, parts) {
  // The limit makes `split` faster: without one, V8 hashes every line to cache the result.
  lines ??= { json: agentsText.split("\n", 1e6), variables: variablesText.split("\n", 1e6) };
  const { json, variables, [kind]: searched } = lines;
  const found = [];
  for (let position = 0; position < searched.length; position++) {
    let isWanted = false;
    for (let index = 0; index < parts.length; index++) isWanted ||= searched[position].includes(parts[index]);
    if (!isWanted) continue;
    const names = variables[position].trim().split(" ");
    parsed[position] ??= bare({ position, variables: names, descendants: true }, JSON.parse(json[position]));
    found.push(parsed[position]);
  }
  return found;
}

/**
 * The names that could change the answer. This parses nothing, and a person's run usually has none.
 * @type {(names: string[], read: (name: string) => string | undefined) => string[]}
 */
export function relevantAmong(names, read) {
  // With `+`, some bundlers would fold the two into a second copy of the text.
  const listed = generalVariables.concat(variablesText);
  const relevant = [];
  for (let index = 0; index < names.length; index++) {
    const name = names[index];
    if (!listed.includes(` ${name} `)) continue;
    if (!valuedVariables.includes(name) || agentsText.includes(`"value":"${read(name)}"`))
      relevant.push(name);
  }
  return relevant;
}

export function listedVariables() {
  return [...new Set(generalVariables.concat(variablesText).match(/\w+/g))];
}

export function allAgents() {
  return agentsWith("json", ['"id":']);
}

/** The agents that have a signal in one of these variables. @param {string[]} names */
export function agentsReading(names) {
  return agentsWith(
    "variables",
    names.map((name) => ` ${name} `),
  );
}

/**
 * Finds an agent by its id or an alias.
 * @param {string} name In lower case.
 */
export function agentNamed(name) {
  const folded = name.replaceAll("_", "-");
  return agentsWith("json", [`"${folded}"`]).find(
    ({ id, aliases }) => id === folded || aliases?.includes(folded),
  );
}

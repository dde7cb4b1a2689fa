// The built-in agents as JavaScript's definitions.

/** @import { AgentDefinition } from "../../index.js" */

import { AGENT_COUNT } from "./built.mjs";
import { parseAgents } from "./custom/parse-agents.mjs";
import { loadAgentsJson } from "./on-demand/load.mjs";

/**
 * An array that loads its items when the first is touched. An ES module cannot export a getter,
 * and `structuredClone` refuses a Proxy.
 * @returns {readonly AgentDefinition[]}
 */
export function lazyAgents() {
  /** @type {any} */
  const array = [];
  /** @type {AgentDefinition[] | undefined} */
  let items;
  const load = () => {
    items ??= parseAgents(loadAgentsJson());
    return items;
  };
  // These old methods are a third quicker than `Object.defineProperty`, and every import pays for the loop.
  for (let index = 0; index < AGENT_COUNT; index++) {
    array.__defineGetter__(index, () => load()[index]);
    array.__defineSetter__(index, (/** @type {AgentDefinition} */ value) => {
      load()[index] = value;
    });
  }
  // `console.log` would show the accessors instead of the items.
  return Object.defineProperty(array, Symbol.for("nodejs.util.inspect.custom"), { value: load });
}

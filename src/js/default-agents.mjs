// `defaultAgents`: an array that loads the registry when it is first used. An ES module cannot export
// a getter, so it is a Proxy.

import { parseAgents } from "./custom/parse-agents.mjs";
import { loadAgentsJson } from "./on-demand/load.mjs";

/** @type {import("../../index.js").AgentDefinition[]} */
const agents = [];
let isLoaded = false;

function loaded() {
  if (!isLoaded) agents.push(...parseAgents(loadAgentsJson()));
  isLoaded = true;
  return agents;
}

/** Every trap of the Proxy does the usual thing, on the loaded array. @type {(_: object, trap: "get") => Function} */
function trapFor(_, trap) {
  return (/** @type {unknown[]} */ ...args) => Object(Reflect)[trap](loaded(), ...args.slice(1));
}

// `console.log` looks at the array behind a Proxy, and triggers no trap.
export const defaultAgents = /* @__PURE__ */ (() => {
  Object.defineProperty(agents, Symbol.for("nodejs.util.inspect.custom"), { value: () => [...loaded()] });
  return new Proxy(agents, new Proxy({}, { get: trapFor }));
})();

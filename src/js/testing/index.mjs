// The entry for tests. It works through variables, so that child processes and both entries see the same.

/** @import * as Api from "./entry.js" */
/** @import { Change } from "./changes.mjs" */
/** @import { Variables } from "./variables.mjs" */

import { setImmediate } from "node:timers";
import { runInThisContext } from "node:vm";
import { changeVariable, undoChanges } from "./changes.mjs";
import { pretendTerminal } from "./terminal.mjs";
import { agentVariables, hidingVariables, personVariables, promptingVariables } from "./variables.mjs";

/**
 * @typedef {object} Pretence
 * @property {Variables} hiding What it changes to hide the real agent.
 * @property {Variables} prompting What it changes so that a person can be prompted.
 * @property {Change[]} changes
 */

/** @type {typeof Api.asAgent} */
export function asAgent(id, options = {}) {
  checkOptions(options, ["sessionId", "unsure", "unlisted"]);
  return begin(agentVariables(id, options), {}, []);
}

/** @type {typeof Api.asPerson} */
export function asPerson(options = {}) {
  checkOptions(options, ["unsure"]);
  const variables = personVariables(options);
  const { changes, keyboard } = pretendTerminal();
  const undo = begin(variables, { ...ofAllInForce("prompting"), ...promptingVariables() }, changes);
  /** @param {string} keys */
  function type(keys) {
    if (typeof keys !== "string") throw new TypeError("keys: expected a string");
    // Real keys never arrive in the middle of a function, so a prompt can finish starting first.
    setImmediate(() => keyboard.push(keys));
  }
  return Object.assign(undo, { type });
}

/** @type {(options: object, names: string[]) => void} */
function checkOptions(options, names) {
  if (typeof options !== "object" || options === null) throw new TypeError("options: expected an object");
  const unknown = Object.keys(options).find((name) => !names.includes(name));
  if (unknown) throw new TypeError(`${unknown}: not an option; the options are ${names.join(", ")}`);
}

/**
 * Oldest first. The list is global, because `jest.resetModules()` loads this module a second time.
 * @returns {Pretence[]}
 */
function inForce() {
  const key = Symbol.for("agent-cli-detector.pretences");
  if (!(key in globalThis)) Reflect.defineProperty(globalThis, key, { value: [], configurable: true });
  return Reflect.get(globalThis, key);
}

/** @type {(kind: "hiding" | "prompting") => Variables} */
const ofAllInForce = (kind) => Object.assign({}, ...inForce().map((pretence) => pretence[kind]));

/** @type {(variables: Variables, prompting: Variables, streamChanges: Change[]) => Api.Undo} */
function begin(variables, prompting, streamChanges) {
  const hiding = hidingVariables(ofAllInForce("hiding"));
  const wanted = Object.entries({ ...hiding, ...prompting, ...variables });
  // Jest gives a test a copy of `process.env`, but its child processes the original.
  const environments = [...new Set([process.env, runInThisContext("process.env")])];
  const changes = environments.flatMap((env) =>
    wanted.map(([name, value]) => changeVariable(env, name, value)),
  );
  const pretence = { hiding, prompting, changes: [...streamChanges, ...changes] };
  const pretences = inForce();
  pretences.push(pretence);

  function undo() {
    const position = pretences.indexOf(pretence);
    if (position < 0) return;
    pretences.splice(position, 1);
    const laterChanges = pretences.slice(position).flatMap((later) => later.changes);
    undoChanges(pretence.changes, laterChanges);
  }
  // Compilers use the second symbol where the runtime has no `using` of its own.
  const symbols = [Symbol.dispose ?? Symbol.for("nodejs.dispose"), Symbol.for("Symbol.dispose")];
  for (const key of symbols) Reflect.set(undo, key, undo);
  return /** @type {Api.Undo} */ (undo);
}

// The entry for tests. It works through variables, so that child processes and both entries see the same.
// `src/pretence.rs` chooses them.

/** @import * as Api from "./entry.js" */
/** @import { Check } from "../types.js" */
/** @import { Change } from "./changes.mjs" */
/** @typedef {Record<string, string | null>} Variables `null` removes a variable. */
/** @typedef {{ hiding: Variables, prompting: Variables, own: Variables }} Wanted */

import { setImmediate } from "node:timers";
import { runInThisContext } from "node:vm";
import { ask } from "../engine/choose.mjs";
import { FLAG, readOptions, TEXT } from "../options.mjs";
import { changeVariable, undoChanges } from "./changes.mjs";
import { pretendTerminal } from "./terminal.mjs";

/** @type {Check} */
const DOUBT = [(it) => typeof it === "boolean" || typeof it === "string", "true, false or a reason"];

// The list is global, because `jest.resetModules()` loads this module a second time.
const IN_FORCE = Symbol.for("agent-cli-detector.pretences");
if (!(IN_FORCE in globalThis))
  Reflect.defineProperty(globalThis, IN_FORCE, { value: [], configurable: true });
/** Those that are in force, oldest first. @type {(Wanted & { changes: Change[] })[]} */
const pretences = Reflect.get(globalThis, IN_FORCE);

/** @type {typeof Api.asAgent} */
export function asAgent(id, given) {
  const options = readOptions(given, () => ({ sessionId: TEXT, unsure: DOUBT, unlisted: FLAG }));
  return begin(variablesFor({ ...options, id: typeof id === "string" ? id : "" }), []);
}

/** @type {typeof Api.asPerson} */
export function asPerson(given) {
  const wanted = variablesFor(readOptions(given, () => ({ unsure: DOUBT })));
  const { changes, keyboard } = pretendTerminal();
  /** @param {string} keys */
  function type(keys) {
    if (typeof keys !== "string") throw new TypeError("keys: expected a string");
    // Real keys never arrive in the middle of a function, so a prompt can finish starting first.
    setImmediate(() => keyboard.push(keys));
  }
  return Object.assign(begin(wanted, changes), { type });
}

/** What the pretences in force hide must stay hidden if they end first. @type {(pretence: object) => Wanted} */
function variablesFor(pretence) {
  const earlier = pretences.map(({ hiding, prompting }) => ({ hiding, prompting }));
  return ask({ pretend: { ...pretence, earlier } });
}

/** @type {(wanted: Wanted, streamChanges: Change[]) => Api.Undo} */
function begin(wanted, streamChanges) {
  const entries = Object.entries({ ...wanted.hiding, ...wanted.prompting, ...wanted.own });
  // Jest gives a test a copy of `process.env`, but its child processes the original.
  const environments = [...new Set([process.env, runInThisContext("process.env")])];
  const changes = environments.flatMap((env) => entries.map((entry) => changeVariable(env, ...entry)));
  const pretence = { ...wanted, changes: [...streamChanges, ...changes] };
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

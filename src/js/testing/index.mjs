// The entry for tests. It works through variables, so that child processes and both entries see the same.

/** @import * as Api from "./entry.js" */

import { runInThisContext } from "node:vm";
import { parseName, UNKNOWN } from "../env/agent-name.mjs";
import { gather } from "../env/evidence.mjs";
import { allAgents } from "../env/registry.mjs";
import { readFacts } from "../env/system.mjs";
import { ciVariables } from "../env/tables.mjs";

const SETTINGS = [
  "AI_AGENT",
  "AGENT",
  "DETECT_AGENT",
  "DETECT_AGENT_UNSURE",
  "AGENTHINT_DISABLE",
  "AGENTHINT_FORCE",
];

/** @type {typeof Api.asAgent} */
export function asAgent(id) {
  if (typeof id !== "string" || (id !== UNKNOWN.id && parseName(id).agent === UNKNOWN))
    throw new TypeError('id: expected an agent\'s id, such as "codex"');
  return undoing(setVariables({ AI_AGENT: id }));
}

/** @type {typeof Api.asPerson} */
export function asPerson() {
  const inCi = ciVariables.filter((names) => names.split(" ").every((name) => process.env[name]));
  const variables = Object.fromEntries(inCi.map((names) => [names.split(" ")[0], undefined]));
  const terminals = /** @type {const} */ (["stdin", "stdout", "stderr"]).flatMap((name) => [
    replace(process[name], "isTTY", true),
    // As a plain property, the stream is known to be open.
    replace(process, name, process[name]),
  ]);
  return undoing([
    ...setVariables({ ...variables, ...(process.env.TERM === "dumb" && { TERM: "xterm" }) }),
    ...terminals,
  ]);
}

/**
 * Hides the real agent, and then sets these variables.
 * @param {Record<string, string | undefined>} wanted
 */
function setVariables(wanted) {
  const seen = gather(readFacts()).map(({ name }) => name);
  const sessions = allAgents().flatMap(({ sessionEnv = [] }) => sessionEnv);
  const hidden = Object.fromEntries([...SETTINGS, ...seen, ...sessions].map((name) => [name, undefined]));
  const changes = { ...hidden, DETECT_AGENT_PROCESSES: "off", DETECT_AGENT_FILES: "off", ...wanted };
  // Jest gives a test a copy of `process.env`, but its child processes the original.
  const environments = new Set([process.env, runInThisContext("process.env")]);
  return [...environments].flatMap((env) =>
    Object.entries(changes).map(([name, value]) => {
      const before = env[name];
      setVariable(env, name, value);
      return () => setVariable(env, name, before);
    }),
  );
}

/** @type {(env: NodeJS.ProcessEnv, name: string, value: string | undefined) => void} */
function setVariable(env, name, value) {
  if (value === undefined) delete env[name];
  else env[name] = value;
}

/** @type {(object: object, key: string, value: unknown) => () => void} It returns what undoes it. */
function replace(object, key, value) {
  const before = Object.getOwnPropertyDescriptor(object, key);
  Object.defineProperty(object, key, { value, writable: true, configurable: true, enumerable: true });
  return () => (before ? Object.defineProperty(object, key, before) : Reflect.deleteProperty(object, key));
}

/** @type {(steps: (() => void)[]) => Api.Undo} A second call does nothing. */
function undoing(steps) {
  function undo() {
    for (const step of steps.splice(0).reverse()) step();
  }
  // Compilers use the second symbol where the runtime has no `using` of its own.
  const symbols = [Symbol.dispose ?? Symbol.for("nodejs.dispose"), Symbol.for("Symbol.dispose")];
  for (const key of symbols) Reflect.set(undo, key, undo);
  return /** @type {Api.Undo} */ (undo);
}

// Carries one call to an engine and back, as JSON. `src/binding/` is the other side.
// The caller's own code runs here, between the engine's replies, so what it throws passes through.

/** @import { Answers, Engine, Operation, Options, OwnData, Reply } from "../types.js" */

import { inheritedToo } from "../env/system.mjs";
import { attempt, isPermitted, ownEnv } from "../runtime.mjs";

/** Taken now, because a test can replace them later. */
export const { parse } = JSON;
const { stringify } = JSON;

/** Ignores a `toJSON` that someone has added to every array or object. @this {any} @param {string} key */
function withoutToJson(key) {
  return this[key];
}

/** @param {unknown} value */
export function toJson(value) {
  const json = stringify(value, "toJSON" in [] ? withoutToJson : undefined);
  // The core takes UTF-8, which cannot hold half of a surrogate pair.
  if (!json.includes("\\ud")) return json;
  return json.replace(/(\\\\)|\\ud[89a-f]../g, (_, backslash) => backslash ?? "\ufffd");
}

/** On `process.env`, a loop would look up each value. @param {object} env */
const ownNames = (env) => (isPermitted({ name: "env" }) ? Object.getOwnPropertyNames(env) : undefined);

/** @type {(env: any, name: string, answers: Answers) => void} */
function lookUp(env, name, answers) {
  answers.lookedUp[name] = "";
  try {
    const isDenied = answers.isProcessEnv && !isPermitted({ name: "env", variable: name });
    answers.hasFault ||= isDenied;
    const value = isDenied ? undefined : env[name];
    if (["string", "number", "boolean"].includes(typeof value)) answers.values[name] = `${value}`;
  } catch {
    answers.hasFault = true;
  }
}

/**
 * Repeats the request with the answers to the engine's questions, until it has none.
 * @type {(engine: Engine, operation: Operation, given: Options, own?: OwnData, addonFault?: string) => Reply}
 */
export function request(engine, operation, given, own, addonFault) {
  const { env = ownEnv(), snapshot, agents, strategies, evidence, input, output, ...rest } = given;
  const maxProcessDepth = given.maxProcessDepth && Math.min(given.maxProcessDepth, 2 ** 32 - 1);
  const options = { ...rest, maxProcessDepth, addonFault };
  const isProcessEnv = env === ownEnv();
  const names = attempt(() => (isProcessEnv ? ownNames(env) : inheritedToo(env)));
  const [values, lookedUp] = [Object.create(null), Object.create(null)];
  const answers = { names, isProcessEnv, hasFault: !names, values, lookedUp, tests: own?.results };
  for (;;) {
    let reply;
    try {
      reply = parse(engine.call(toJson({ operation, options, data: own?.data, answers })));
    } catch (error) {
      reply = { kind: "failed", value: Object(error).message };
    }
    if (reply.kind === "wrong") throw new TypeError(reply.value);
    if (reply.kind === "failed") return { kind: "failed", value: `the engine failed: ${reply.value}` };
    if (reply.kind !== "questions") return reply;
    for (const name of reply.value.variables) lookUp(env, name, answers);
    own?.runTests(reply.value.tests);
  }
}

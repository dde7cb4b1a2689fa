// Carries one call to an engine and back, as JSON. `src/binding/` is the other side.
// The caller's own code runs here, between the engine's replies, so what it throws passes through.

/** @import { Engine, Operation, Options, Reply, Test } from "../types.js" */

import { loadCode } from "../on-demand/load.mjs";
import { isPermitted, ownEnv } from "../runtime.mjs";

/**
 * As `src/binding/answers.rs` describes them.
 * @typedef {object} Answers
 * @property {boolean} isProcessEnv
 * @property {boolean} hasFault
 * @property {Record<string, string>} values
 * @property {Record<string, "">} lookedUp
 * @property {Record<string, Record<string, string>>} tests
 */

/** Taken now, because a test can replace them later. */
export const { parse } = JSON;
const { stringify } = JSON;

/** Ignores a `toJSON` that someone has added to every array or object. @this {any} @param {string} key */
function withoutToJson(key) {
  return this[key];
}

/** @param {unknown} value */
function toJson(value) {
  const json = stringify(value, "toJSON" in [] ? withoutToJson : undefined);
  // The core takes UTF-8, which cannot hold half of a surrogate pair.
  if (!json.includes("\\ud")) return json;
  return json.replace(/(\\\\)|\\ud[89a-f]../g, (_, backslash) => backslash ?? "\ufffd");
}

/** @type {(env: object, isProcessEnv: boolean) => string[] | null} */
function namesOf(env, isProcessEnv) {
  try {
    // On `process.env`, a loop would look up each value.
    if (isProcessEnv) return isPermitted({ name: "env" }) ? Object.getOwnPropertyNames(env) : null;
    const names = [];
    for (const name in env) names.push(name);
    return names;
  } catch {
    return null;
  }
}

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

/** @type {(questions: Answers["tests"], tests: Test[], answers: Answers) => void} */
function runTests(questions, tests, answers) {
  for (const text of Object.keys(questions)) {
    answers.tests[text] ??= {};
    for (const number of Object.keys(questions[text]))
      answers.tests[text][number] = `${tests[+number](text)}`;
  }
}

/**
 * Repeats the request with the answers to the engine's questions, until it has none.
 * @param {Engine} engine
 * @param {Operation} operation
 * @param {Options} given
 * @param {boolean} addonFailed The core then counts ancestors that WebAssembly cannot read as a doubt.
 * @returns {Reply}
 */
export function request(engine, operation, given, addonFailed) {
  const { env = ownEnv(), snapshot, agents, strategies, evidence, ancestors, input, output, ...rest } = given;
  const maxProcessDepth = given.maxProcessDepth && Math.min(given.maxProcessDepth, 2 ** 32 - 1);
  const options = { ...rest, maxProcessDepth, addonFailed };
  const { data, tests } =
    snapshot || agents || evidence ? loadCode().ownData(given, toJson) : { data: { ancestors }, tests: [] };

  const isProcessEnv = env === ownEnv();
  const names = namesOf(env, isProcessEnv);
  const [values, lookedUp, results] = [Object.create(null), Object.create(null), Object.create(null)];
  const answers = { names, isProcessEnv, hasFault: !names, values, lookedUp, tests: results };
  for (;;) {
    let reply;
    try {
      reply = parse(engine.call(toJson({ operation, options, data, answers })));
    } catch (error) {
      return { kind: "failed", value: Object(error).message };
    }
    if (reply.kind !== "questions") return reply;
    for (const name of reply.value.variables) lookUp(env, name, answers);
    if (tests.length > 0) runTests(reply.value.tests, tests, answers);
  }
}

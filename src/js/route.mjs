// Carries one call to an engine and back, as JSON. `src/binding/` is the other side.
// The caller's own code runs here, between the engine's replies, so what it throws passes through.

/** @import { Answers, Engine, Given, Operation, Reply, Test } from "./types.js" */

import { ownEnv } from "./own-env.mjs";
import { isPermitted } from "./permissions.mjs";

const { parse, stringify } = JSON;

/** Passes over a `toJSON` that someone has added to every array or object. @this {any} @param {string} key */
function asItIs(key) {
  return this[key];
}

/** Half of a surrogate pair is no text to the core. @param {string} json */
const wellFormed = (json) => json.replace(/(\\\\)|\\ud[89a-f]../g, (_, kept) => kept ?? "\ufffd");

/** @param {unknown} value */
export function toJson(value) {
  const json = stringify(value, "toJSON" in [] ? asItIs : undefined);
  return json.includes("\\ud") ? wellFormed(json) : json;
}

/** @type {(env: object, isOwn: boolean) => string[] | null} */
function namesOf(env, isOwn) {
  try {
    // Deno would prompt. On `process.env`, `Object.keys` would look up each value.
    if (isOwn) return isPermitted({ name: "env" }) ? Object.getOwnPropertyNames(env) : null;
    const names = [];
    for (const name in env) names.push(name);
    return names;
  } catch {
    return null;
  }
}

/** @type {(env: any, name: string, answers: Answers) => void} */
function lookUp(env, name, answers) {
  answers.values[name] = null;
  try {
    const isDenied = answers.isOwn && !isPermitted({ name: "env", variable: name });
    answers.hasFault ||= isDenied;
    const value = isDenied ? undefined : env[name];
    if (["string", "number", "boolean"].includes(typeof value)) answers.values[name] = `${value}`;
  } catch {
    answers.hasFault = true;
  }
}

/** @type {(questions: [number, string][], tests: Test[], answers: Answers) => void} */
function runTests(questions, tests, answers) {
  for (const [number, text] of questions) {
    answers.tests[text] ??= {};
    answers.tests[text][number] = tests[number](text);
  }
}

/**
 * Repeats the request with the answers to the engine's questions, until it has none.
 * @param {Engine} engine
 * @param {Operation} operation
 * @param {{ env: Given["env"], options: object, data: object, tests: Test[] }} input
 * @returns {Reply}
 */
export function exchange(engine, operation, { env = ownEnv(), options, data, tests }) {
  const isOwn = env === ownEnv();
  const names = namesOf(env, isOwn);
  const answers = { names, isOwn, hasFault: !names, values: Object.create(null), tests: Object.create(null) };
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

// Carries one call to an engine and back, as JSON. `src/binding/` is the other side.
// The caller's own code runs here, between the engine's replies, so what it throws passes through.

/** @import { Engine, Given, Operation, OwnData } from "./types.js" */

import { ownEnv } from "./own-env.mjs";
import { isPermitted } from "./permissions.mjs";

const { parse, stringify } = JSON;

/** Our own failure, which detection reports as a warning. */
export class EngineError extends Error {
  #isOurs = true;

  /**
   * Unlike `instanceof`, this runs none of the caller's code, whatever that has thrown.
   * @type {(thrown: unknown) => thrown is EngineError}
   */
  static is(thrown) {
    return #isOurs in Object(thrown);
  }
}

/** @param {unknown} value */
function toJson(value) {
  // Going back to the holder passes over a `toJSON` that someone has added to every array or object.
  const json = stringify(value, function (key) {
    return this[key];
  });
  // Half of a surrogate pair is no text to the core.
  return json.includes("\\ud") ? json.replace(/(\\\\)|\\ud[89a-f]../g, (_, kept) => kept ?? "\ufffd") : json;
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

/** @type {(env: any, name: string, isOwn: boolean) => string | null | undefined} `undefined` where it cannot be read. */
function lookUp(env, name, isOwn) {
  try {
    if (isOwn && !isPermitted({ name: "env", variable: name })) return undefined;
    const value = env[name];
    return ["string", "number", "boolean"].includes(typeof value) ? `${value}` : null;
  } catch {
    return undefined;
  }
}

/** @type {(engine: Engine, request: object) => [kind: string, value: any]} */
function send(engine, request) {
  try {
    return parse(engine.call(toJson(request)));
  } catch (error) {
    return ["failed", Object(error).message];
  }
}

/**
 * Repeats the request with the answers to the engine's questions, until it has none.
 * @param {Engine} engine
 * @param {Operation} operation
 * @param {Given} given
 * @param {OwnData} [own]
 * @returns {[kind: "result" | "wrong" | "refused" | "failed", value: any]}
 */
export function exchange(engine, operation, given, own) {
  const {
    env = ownEnv(),
    snapshot,
    agents,
    strategies,
    evidence,
    ancestors,
    input,
    output,
    ...options
  } = given;
  const isOwn = env === ownEnv();
  const names = namesOf(env, isOwn);
  const answers = { names, isOwn, hasFault: !names, values: Object.create(null), tests: Object.create(null) };
  const data = {
    snapshot: own?.snapshot && toJson(own.snapshot),
    agents: own?.agents && toJson(own.agents),
    evidence: own?.evidence?.map(toJson),
    ancestors,
  };
  for (;;) {
    const [kind, value] = send(engine, { operation, options, data, answers });
    if (kind !== "questions") return [/** @type {any} */ (kind), value];
    for (const name of value.variables) {
      const answer = lookUp(env, name, isOwn);
      answers.values[name] = answer ?? null;
      answers.hasFault ||= answer === undefined;
    }
    for (const [number, text] of value.tests) {
      answers.tests[text] ??= {};
      answers.tests[text][number] = own?.tests[number](text);
    }
  }
}

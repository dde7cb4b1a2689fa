// Copies the caller's snapshot, definitions and evidence as plain data, for the core to check.

/** @import { Options, OwnData, Test } from "../types.js" */

import { testOf } from "./matchers.mjs";

/** Only data that refers to itself is deeper than this. */
const MAX_DEPTH = 32;
/** The core's limit on a file. Counting here keeps a huge input from being copied first. */
const MAX_SIZE = 2 ** 20;
const MATCHER_PATH = /^agents.*\.(env\[\d+\]\.value|process\[\d+\]\.pattern)$/;

/** Its own keys and its inherited ones. Of inherited methods, only the predicate `value` counts. @param {any} object */
function keysOf(object) {
  const keys = new Set(Object.keys(object));
  let above = Object.getPrototypeOf(object);
  // The last prototype is `Object.prototype`, of whichever realm.
  for (let depth = 0; above && Object.getPrototypeOf(above) && depth < MAX_DEPTH; depth++) {
    for (const key of Object.getOwnPropertyNames(above)) {
      if (key === "value" || typeof object[key] !== "function") keys.add(key);
    }
    above = Object.getPrototypeOf(above);
  }
  return keys;
}

/**
 * @param {unknown} data
 * @param {string} option Its name, for an error.
 * @param {Test[]} tests Gains each RegExp and predicate, of which the copy holds only the number.
 */
function plainCopy(data, option, tests) {
  let size = 0;
  /** @type {(value: any, path: string, depth: number, holder?: object) => unknown} */
  function copy(value, path, depth, holder) {
    size += 2 + (typeof value === "string" ? value.length : 0);
    if (size > MAX_SIZE) throw new TypeError(`${option}: larger than the limit of 1 MiB`);
    if (depth > MAX_DEPTH) throw new TypeError(`${option}: nested too deeply`);
    if (value === undefined || value === null) return value;
    const matcher = holder && MATCHER_PATH.test(path) && testOf(value, path, holder);
    if (matcher) return { callback: tests.push(matcher.test) - 1, source: matcher.source };
    if (typeof value === "string" || typeof value === "boolean" || Number.isFinite(value)) return value;
    if (Array.isArray(value)) return Array.from(value, (item, at) => copy(item, `${path}[${at}]`, depth + 1));
    if (typeof value !== "object") throw new TypeError(`${path}: expected what JSON can hold`);
    const fields = Object.create(null);
    for (const key of keysOf(value)) {
      size += key.length;
      fields[key] = copy(value[key], `${path}.${key}`, depth + 1, value);
    }
    return fields;
  }
  return copy(data, option, 0);
}

/** Drops whatever else evidence carries, such as a secret `value` or a whole definition. @param {any} item */
function knownKeysOf(item) {
  if (Object(item) !== item) return item;
  const { signal, agent, role, score, confidence, depth, declared, version, surface, sandboxed } = item;
  const identity = Object(agent) === agent ? { id: agent.id, name: agent.name } : agent;
  return { signal, agent: identity, role, score, confidence, depth, declared, version, surface, sandboxed };
}

/** @type {(given: Options, toJson: (value: unknown) => string) => OwnData} */
export function ownData({ snapshot, agents, evidence }, toJson) {
  /** @type {Test[]} */
  const tests = [];
  const copied = snapshot && Object(plainCopy(snapshot, "snapshot", tests));
  // The core refuses a file that has none of a snapshot's keys, but in this option each key is optional.
  if (copied && !copied.snapshot) copied.env ??= {};
  const data = {
    snapshot: copied && toJson(copied),
    agents: agents && toJson(plainCopy(agents, "agents", tests)),
    evidence: evidence?.map((list, index) => {
      const name = `strategies[${index}].detect()`;
      if (!Array.isArray(list)) throw new TypeError(`${name}: expected an array`);
      return toJson(plainCopy(list.map(knownKeysOf), name, tests));
    }),
  };
  const results = Object.create(null);
  /** @type {OwnData["runTests"]} */
  function runTests(questions) {
    for (const [text, numbers] of Object.entries(questions)) {
      results[text] ??= {};
      for (const number of Object.keys(numbers)) results[text][number] = `${tests[+number](text)}`;
    }
  }
  return { data, results, runTests };
}

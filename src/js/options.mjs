// Checks the options of a call, for every entry. The core checks what is inside `snapshot` and `agents`.
// Each table of checks is in a function, so that a call without options never builds it.

/** @import { Check, Checks, Options } from "./types.js" */

/** The lowest score of each level of confidence. @type {Record<string, number>} */
export const LEVELS = { low: 0, medium: 0.6, high: 0.85 };

/** @type {Options} */
export const NO_OPTIONS = { __proto__: null };

/** @param {unknown} value */
export const isPid = (value) => typeof value === "number" && value >>> 0 === value;
/** @param {unknown} value */
const isObject = (value) => typeof value === "object" && value !== null && !Array.isArray(value);

/** @type {Check} */
export const OBJECT = [isObject, "an object"];
/** @type {Check} */
export const FLAG = [(it) => typeof it === "boolean", "true or false"];
/** @type {Check} */
export const TEXT = [(it) => typeof it === "string", "a string"];
/** @type {Check} */
export const FILLED_TEXT = [(it) => typeof it === "string" && it !== "", "a string that is not empty"];

/** The options that need no processes. @type {Checks} */
export function variableChecks() {
  /** @param {any} it */
  const isScore = (it) => (Number.isFinite(it) && it >= 0 && it <= 1) || Object.keys(LEVELS).includes(it);
  return { env: OBJECT, minConfidence: [isScore, 'a score from 0 to 1, "low", "medium" or "high"'] };
}

/** @type {Checks} */
export function detectionChecks() {
  return {
    ...variableChecks(),
    snapshot: OBJECT,
    pid: [isPid, "a process id"],
    maxProcessDepth: [(it) => it === Infinity || (Number.isInteger(it) && it >= 0), "a whole number from 0"],
    includeProcessTree: FLAG,
    experimentalProcessTree: FLAG,
    processes: [(it) => it === "all" || it === "names", '"all" or "names"'],
    parentProcessName: TEXT,
    checkFilesystem: FLAG,
    includeHints: FLAG,
    agents: [(it) => Array.isArray(it) || isObject(it), "an array, or an agent file's object"],
    strategies: [
      (list) => Array.isArray(list) && Array.from(list).every((it) => typeof it?.detect === "function"),
      "an array of objects with a detect method",
    ],
  };
}

/** @type {Checks} */
export const promptChecks = () => ({ input: [isObject, "a stream"], output: [isObject, "a stream"] });
/** @type {Checks} */
export const tokenChecks = () => ({ includeUnlisted: FLAG });

/**
 * Reads each option once, into an object that inherits nothing. An option that is `undefined` is left out.
 * @type {(given: any, checks: Checks, moreChecks?: Checks) => Options}
 */
export function readOptions(given, mainChecks, moreChecks) {
  if (given === undefined) return NO_OPTIONS;
  if (!isObject(given)) throw new TypeError("options: expected an object");
  const checks = { ...mainChecks(), ...moreChecks?.() };
  const names = Object.keys(checks);
  const unknown = Object.keys(given).find((name) => !names.includes(name) && given[name] !== undefined);
  if (unknown !== undefined) throw new TypeError(`${unknown}: no such option; there are ${names.join(", ")}`);
  const options = Object.create(null);
  for (const name of names) {
    // An option can come from a class or a proxy, but not from a key that someone added to every object.
    const value = given[name];
    if (value === undefined || (value === Object(Object.prototype)[name] && !Object.hasOwn(given, name)))
      continue;
    if (!checks[name][0](value)) throw new TypeError(`${name}: expected ${checks[name][1]}`);
    options[name] = value;
  }
  if (typeof options.minConfidence === "string") options.minConfidence = LEVELS[options.minConfidence];
  options.includeProcessTree ??= options.experimentalProcessTree;
  return options;
}

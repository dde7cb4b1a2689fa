// Checks the options of a call, for both entries. The core checks what is inside `snapshot` and `agents`.
// Each table of checks is in a function, so that a call without options never builds it.

/** @import { Options } from "./types.js" */
/** @typedef {[isValid: (value: any) => boolean, expected: string]} Check */
/** @typedef {() => Record<string, Check>} Checks */

/** The lowest score of each level of confidence. @type {Record<string, number>} */
export const LEVELS = { low: 0, medium: 0.6, high: 0.85 };

/** @type {Options} */
export const NO_OPTIONS = /* @__PURE__ */ Object.create(null);

/** @param {unknown} value */
export const isPid = (value) => typeof value === "number" && value >>> 0 === value;

/** @param {unknown} value */
const isObject = (value) => typeof value === "object" && value !== null && !Array.isArray(value);

/** @type {Check} */
const FLAG = [(it) => typeof it === "boolean", "true or false"];
/** @type {Check} */
const TEXT = [(it) => typeof it === "string", "a string"];
/** @type {Check} */
const FILLED_TEXT = [(it) => typeof it === "string" && it !== "", "a string that is not empty"];

/** The options that need no processes. @type {Checks} */
export function variableChecks() {
  return {
    env: [isObject, "an object"],
    minConfidence: [
      (it) => (Number.isFinite(it) && it >= 0 && it <= 1) || Object.keys(LEVELS).includes(it),
      'a score from 0 to 1, "low", "medium" or "high"',
    ],
  };
}

/** @type {Checks} */
export function detectionChecks() {
  return {
    ...variableChecks(),
    snapshot: [isObject, "an object"],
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

/** @type {Checks} */
export const stateChecks = () => ({
  env: [isObject, "an object"],
  stateDir: FILLED_TEXT,
  auditLog: FILLED_TEXT,
});

/** @type {Checks} */
export const fingerprintChecks = () => ({
  ...detectionChecks(),
  ...stateChecks(),
  session: FILLED_TEXT,
  forceRedetect: FLAG,
});

/** @type {Checks} */
export const declarationChecks = () => ({ ...stateChecks(), reason: TEXT });

/** @param {unknown} id */
export function readId(id) {
  if (typeof id !== "string") throw new TypeError("id: expected a string");
  return id;
}

/**
 * V8 compiles a function when it is first called, so a call without options is spared `checkOptions`.
 * @type {typeof checkOptions}
 */
export function readOptions(given, checks, moreChecks) {
  return given === undefined ? NO_OPTIONS : checkOptions(given, checks, moreChecks);
}

/**
 * Reads each option once, into an object that inherits nothing. An option that is `undefined` is left out.
 * @type {(given: any, checks: Checks, moreChecks?: Checks) => Options}
 */
function checkOptions(given, checks, moreChecks) {
  if (!isObject(given)) throw new TypeError("options: expected an object");
  /** @type {Record<string, Check>} */
  const known = Object.assign(Object.create(null), checks(), moreChecks?.());
  const unknown = Object.keys(given).find((name) => !known[name] && given[name] !== undefined);
  if (unknown !== undefined)
    throw new TypeError(`${unknown}: no such option; there are ${Object.keys(known).join(", ")}`);
  const options = Object.create(null);
  for (const name in known) {
    // An option can come from a class or a proxy, but not from a key that someone added to every object.
    const value = given[name];
    if (value === undefined || (value === Object(Object.prototype)[name] && !Object.hasOwn(given, name)))
      continue;
    if (!known[name][0](value)) throw new TypeError(`${name}: expected ${known[name][1]}`);
    options[name] = value;
  }
  if (typeof options.minConfidence === "string") options.minConfidence = LEVELS[options.minConfidence];
  options.includeProcessTree ??= options.experimentalProcessTree;
  return options;
}

// Checks the options of a call. The core checks what is inside `snapshot` and `agents`.

/** @import { Given } from "./types.js" */
/** @typedef {[isValid: (value: any) => boolean, expected: string]} Check */

/** The lowest score of each level. @type {Record<string, number>} */
const LEVELS = { low: 0, medium: 0.6, high: 0.85 };

/** @type {(value: unknown) => boolean} */
const isObject = (value) => typeof value === "object" && value !== null && !Array.isArray(value);
/** @type {(value: unknown) => boolean} */
export const isPid = (value) => typeof value === "number" && value >>> 0 === value;
/** @type {(value: any) => boolean} */
const isConfidence = (value) =>
  typeof value === "string"
    ? Object.hasOwn(LEVELS, value)
    : Number.isFinite(value) && value >= 0 && value <= 1;
/** @type {(value: unknown) => boolean} */
const areStrategies = (value) =>
  Array.isArray(value) && Array.from(value).every((it) => typeof it?.detect === "function");

/** @type {Check} */
const FLAG = [(value) => typeof value === "boolean", "true or false"];
/** @type {Check} */
const TEXT = [(value) => typeof value === "string", "a string"];
/** @type {Check} */
const FILLED = [(value) => typeof value === "string" && value !== "", "a string that is not empty"];

/** The options of each kind of call. @satisfies {Record<string, Record<string, Check>>} */
const CHECKS = {
  detection: {
    env: [isObject, "an object"],
    snapshot: [isObject, "an object"],
    pid: [isPid, "a process id"],
    maxProcessDepth: [(it) => it === Infinity || (Number.isInteger(it) && it >= 0), "a whole number from 0"],
    includeProcessTree: FLAG,
    experimentalProcessTree: FLAG,
    processes: [(value) => value === "all" || value === "names", '"all" or "names"'],
    parentProcessName: TEXT,
    checkFilesystem: FLAG,
    includeHints: FLAG,
    minConfidence: [isConfidence, 'a score from 0 to 1, "low", "medium" or "high"'],
    agents: [(value) => typeof value === "object" && value !== null, "an array, or an agent file's object"],
    strategies: [areStrategies, "an array of objects with a detect method"],
  },
  prompt: { input: [isObject, "a stream"], output: [isObject, "a stream"] },
  state: { env: [isObject, "an object"], stateDir: FILLED, auditLog: FILLED },
  fingerprint: { session: FILLED, forceRedetect: FLAG },
  declaration: { reason: TEXT },
};

/** @type {(name: string, value: unknown, check: Check) => any} */
function checked(name, value, [isValid, expected]) {
  if (!isValid(value)) throw new TypeError(`${name}: expected ${expected}`);
  return value;
}

/** @type {(id: unknown) => string} */
export const readId = (id) => checked("id", id, TEXT);

/**
 * Reads each option once, into an object that inherits nothing.
 * @param {any} options
 * @param {(keyof typeof CHECKS)[]} kinds
 * @returns {Given}
 */
export function readOptions(options, ...kinds) {
  const given = Object.create(null);
  if (options === undefined) return given;
  checked("options", options, [isObject, "an object"]);
  /** @type {Record<string, Check>} */
  const checks = Object.assign(Object.create(null), ...kinds.map((kind) => CHECKS[kind]));
  const unknown = Object.keys(options).find((name) => !checks[name]);
  if (unknown !== undefined)
    throw new TypeError(`${unknown}: no such option; there are ${Object.keys(checks).join(", ")}`);
  for (const name in checks) {
    // An option can come from a class or a proxy, but not from what someone has added to every object.
    const value = options[name];
    const isAddedToAll = value === Object(Object.prototype)[name] && !Object.hasOwn(options, name);
    if (value !== undefined && !isAddedToAll) given[name] = checked(name, value, checks[name]);
  }
  // The core takes these in one form each.
  given.includeProcessTree ??= given.experimentalProcessTree;
  if (typeof given.minConfidence === "string") given.minConfidence = LEVELS[given.minConfidence];
  if (given.maxProcessDepth) given.maxProcessDepth = Math.min(given.maxProcessDepth, 2 ** 32 - 1);
  if (given.input) given.inputIsTerminal = given.input.isTTY === true;
  if (given.output) given.outputIsTerminal = given.output.isTTY === true;
  return given;
}

// Checks the options of a call. The core checks what is inside `snapshot` and `agents`.

/** @import { Given } from "./types.js" */
/** @typedef {[isValid: (value: any) => boolean, expected: string]} Check */

/** The lowest score of each level. @type {Record<string, number>} */
const LEVELS = { low: 0, medium: 0.6, high: 0.85 };

/** @type {Given} */
export const NO_OPTIONS = /* @__PURE__ */ Object.create(null);

/** @type {(value: unknown) => boolean} */
export const isPid = (value) => typeof value === "number" && value >>> 0 === value;

/** The options of each kind of call. In a function, they cost a call without options nothing. */
function allChecks() {
  /** @type {(value: unknown) => boolean} */
  const isObject = (value) => typeof value === "object" && value !== null && !Array.isArray(value);
  /** @type {(value: any) => boolean} */
  const isScore = (value) => Number.isFinite(value) && value >= 0 && value <= 1;
  /** @type {Check} */
  const flag = [(value) => typeof value === "boolean", "true or false"];
  /** @type {Check} */
  const text = [(value) => typeof value === "string", "a string"];
  /** @type {Check} */
  const filled = [(value) => typeof value === "string" && value !== "", "a string that is not empty"];
  return /** @satisfies {Record<string, Record<string, Check>>} */ ({
    detection: {
      env: [isObject, "an object"],
      snapshot: [isObject, "an object"],
      pid: [isPid, "a process id"],
      maxProcessDepth: [
        (it) => it === Infinity || (Number.isInteger(it) && it >= 0),
        "a whole number from 0",
      ],
      includeProcessTree: flag,
      experimentalProcessTree: flag,
      processes: [(value) => value === "all" || value === "names", '"all" or "names"'],
      parentProcessName: text,
      checkFilesystem: flag,
      includeHints: flag,
      minConfidence: [
        (value) => isScore(value) || Object.keys(LEVELS).includes(value),
        'a score from 0 to 1, "low", "medium" or "high"',
      ],
      agents: [(value) => Array.isArray(value) || isObject(value), "an array, or an agent file's object"],
      strategies: [
        (value) => Array.isArray(value) && Array.from(value).every((it) => typeof it?.detect === "function"),
        "an array of objects with a detect method",
      ],
    },
    prompt: { input: [isObject, "a stream"], output: [isObject, "a stream"] },
    token: { includeUnlisted: flag },
    state: { env: [isObject, "an object"], stateDir: filled, auditLog: filled },
    fingerprint: { session: filled, forceRedetect: flag },
    declaration: { reason: text },
  });
}

/** @param {unknown} id */
export function readId(id) {
  if (typeof id !== "string") throw new TypeError("id: expected a string");
  return id;
}

/** @type {(options: unknown, ...kinds: (keyof ReturnType<typeof allChecks>)[]) => Given} */
export const readOptions = (options, ...kinds) =>
  options === undefined ? NO_OPTIONS : checked(options, kinds);

/**
 * Reads each option once, into an object that inherits nothing.
 * @type {(options: any, kinds: (keyof ReturnType<typeof allChecks>)[]) => Given}
 */
function checked(options, kinds) {
  if (typeof options !== "object" || options === null || Array.isArray(options))
    throw new TypeError("options: expected an object");
  /** @type {Record<string, Check>} */
  const checks = Object.assign(Object.create(null), ...kinds.map((kind) => allChecks()[kind]));
  const unknown = Object.keys(options).find((name) => !checks[name]);
  if (unknown !== undefined)
    throw new TypeError(`${unknown}: no such option; there are ${Object.keys(checks).join(", ")}`);
  const given = Object.create(null);
  for (const name in checks) {
    // An option can come from a class or a proxy, but not from what someone has added to every object.
    const value = options[name];
    const isAddedToAll = value === Object(Object.prototype)[name] && !Object.hasOwn(options, name);
    if (value === undefined || isAddedToAll) continue;
    const [isValid, expected] = checks[name];
    if (!isValid(value)) throw new TypeError(`${name}: expected ${expected}`);
    given[name] = value;
  }
  // The core takes these in one form each.
  given.includeProcessTree ??= given.experimentalProcessTree;
  if (typeof given.minConfidence === "string") given.minConfidence = LEVELS[given.minConfidence];
  if (given.maxProcessDepth) given.maxProcessDepth = Math.min(given.maxProcessDepth, 2 ** 32 - 1);
  if (given.input) given.inputIsTerminal = given.input.isTTY === true;
  if (given.output) given.outputIsTerminal = given.output.isTTY === true;
  return given;
}

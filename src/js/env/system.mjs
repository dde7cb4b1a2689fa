// All that this entry reads: the listed variables, and the streams. Any global can be missing here.

import { variableNames } from "./registry.mjs";
import { isUnset } from "./text.mjs";

/**
 * @typedef {object} Facts
 * @property {Record<string, string>} variables The listed ones that are set.
 * @property {boolean} isOwn They are this process's, and no hand-made `env`.
 * @property {boolean} hasFault Some could not be read.
 */

/**
 * `process.env`, as far as it may be read. Deno would stop and ask for a variable that it has not granted,
 * so there such a variable throws instead.
 * @param {string[]} [moreNames] Wanted besides those that the rules read.
 * @returns {Record<string, unknown>}
 */
export function ownEnvironment(moreNames = []) {
  const { process, Deno } = globalThis;
  /** @param {string} [variable] */
  const isGranted = (variable) => Deno?.permissions.querySync({ name: "env", variable }).state === "granted";
  if (!process.versions?.deno || isGranted()) return process.env;
  /** @param {string} name */
  function read(name) {
    if (!isGranted(name)) throw new Error(`${name} is not granted`);
    return process.env[name];
  }
  const names = [...variableNames(), ...moreNames];
  const getters = names.map((name) => [name, { enumerable: true, get: () => read(name) }]);
  return Object.create(null, Object.fromEntries(getters));
}

/** @type {(env: object, isOwn: boolean) => string[]} */
function keysOf(env, isOwn) {
  // `for in` is slow on `process.env`.
  if (isOwn) return Object.getOwnPropertyNames(env);
  const keys = [];
  for (const key in env) keys.push(key);
  return keys;
}

/** @type {(name: string, value: unknown) => boolean} */
function isSet(name, value) {
  if (value === "" || !["string", "number", "boolean"].includes(typeof value)) return false;
  // In our own variables, "off" is a setting.
  return name.startsWith("DETECT_AGENT") || !isUnset(`${value}`);
}

/**
 * @param {Record<string, unknown>} [given] The option `env`.
 * @returns {Facts}
 */
export function readFacts(given) {
  const { process } = globalThis;
  /** @type {Facts} */
  const facts = { variables: Object.create(null), isOwn: false, hasFault: false };
  try {
    facts.isOwn = !given || given === process?.env;
    const env = given && !facts.isOwn ? given : ownEnvironment();
    for (const key of keysOf(env, facts.isOwn)) {
      const name = process?.platform === "win32" ? key.toUpperCase() : key;
      try {
        const value = variableNames().has(name) ? env[key] : undefined;
        if (isSet(name, value)) facts.variables[name] = `${value}`;
      } catch {
        facts.hasFault = true;
      }
    }
  } catch {
    facts.hasFault = true;
  }
  return facts;
}

/** Whether stdin and stdout are terminals. Touching `process.stdin` would open it, so that comes last. */
export function hasTerminals() {
  const { process } = globalThis;
  const tty = process?.getBuiltinModule?.("tty");
  return Boolean(tty ? tty.isatty(0) && tty.isatty(1) : process?.stdout?.isTTY && process.stdin.isTTY);
}

// All that this entry reads: the listed variables, the streams, and whether a pid exists. Any global can be missing here.

import { variableNames } from "./registry.mjs";
import { terminalVariables } from "./tables.mjs";
import { isUnset } from "./text.mjs";

/**
 * @typedef {object} Facts
 * @property {Record<string, string>} variables The listed ones that are set, or are empty.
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
function isKept(name, value) {
  if (!["string", "number", "boolean"].includes(typeof value)) return false;
  // In our own variables "off" is a setting, and zellij sets its variable to 0.
  return (
    value === "" ||
    name.startsWith("DETECT_AGENT") ||
    terminalVariables.includes(name) ||
    !isUnset(`${value}`)
  );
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
      const name = process?.platform === "win32" && !variableNames().has(key) ? key.toUpperCase() : key;
      try {
        const value = variableNames().has(name) ? env[key] : undefined;
        if (isKept(name, value)) facts.variables[name] = `${value}`;
      } catch {
        facts.hasFault = true;
      }
    }
  } catch {
    facts.hasFault = true;
  }
  return facts;
}

/** @param {number} descriptor 0 or 1. */
export function isTerminal(descriptor) {
  const { process } = globalThis;
  try {
    // Loading `tty` takes longer than a detection, and a pipe or a file is told without it.
    if (process.getBuiltinModule?.("fs").fstatSync(descriptor).isCharacterDevice() === false) return false;
  } catch {
    // Some versions of Node cannot stat a Windows console.
  }
  const tty = process?.getBuiltinModule?.("tty");
  // Touching `process.stdin` opens it, so that comes last.
  return Boolean(tty ? tty.isatty(descriptor) : process?.[descriptor ? "stdout" : "stdin"]?.isTTY);
}

/**
 * False only where no process has this pid. Signal 0 sends nothing.
 * @param {string} pid
 */
export function isAlive(pid) {
  const { process, Deno } = globalThis;
  try {
    // Deno would stop and ask.
    const mayAsk =
      !process.versions?.deno || Deno?.permissions.querySync({ name: "run" }).state === "granted";
    if (mayAsk && /^\s*[1-9]\d*\s*$/.test(pid)) process.kill(Number(pid), 0);
    return true;
  } catch (error) {
    return /** @type {NodeJS.ErrnoException} */ (error).code !== "ESRCH";
  }
}

// All that this entry reads: the variables that a rule names, the streams, and whether a pid exists.
// Any global can be missing here.

import { ownEnv } from "../own-env.mjs";
import { isPermitted } from "../permissions.mjs";
import { terminalVariables } from "./tables.mjs";
import { isUnset } from "./text.mjs";

/**
 * @typedef {(name: string) => string | undefined} Variable Gives a variable that is set, or is empty.
 *
 * @typedef {object} Facts
 * @property {Variable} variable
 * @property {boolean} isOwn The variables are this process's, and no hand-made `env`.
 * @property {boolean} [hasFault] One could not be read.
 */

/** Throws where Deno would prompt. @param {string} name */
export function readGranted(name) {
  if (!isPermitted({ name: "env", variable: name })) throw new Error(`${name} is not granted`);
  return ownEnv()[name];
}

/** @type {(env: Record<string, unknown>, isOwn: boolean) => (name: string) => unknown} */
function readerOf(env, isOwn) {
  if (isOwn && !isPermitted({ name: "env" })) return readGranted;
  const isWindows = globalThis.process?.platform === "win32";
  /** @param {string} name */
  const fold = (name) => (isWindows ? name.toUpperCase() : name);
  const keys = new Map();
  // A hand-made `env` can inherit variables. What `process.env` inherits is no variable.
  if (isOwn) for (const key of Object.getOwnPropertyNames(env)) keys.set(fold(key), key);
  else for (const key in env) keys.set(fold(key), key);
  return (name) => (keys.has(fold(name)) ? env[keys.get(fold(name))] : undefined);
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
  const isOwn = !given || given === ownEnv();
  /** @type {ReturnType<typeof readerOf> | undefined} */
  let read;
  /** @type {Facts} */
  const facts = {
    isOwn,
    variable(name) {
      try {
        read ??= readerOf(given ?? ownEnv(), isOwn);
        const value = read(name);
        if (isKept(name, value)) return `${value}`;
      } catch {
        facts.hasFault = true;
      }
    },
  };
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
 * Nothing where the system does not say. Signal 0 is never delivered.
 * @type {(pid?: string) => boolean | undefined}
 */
export function isRunning(pid = "") {
  try {
    if (/^\s*[1-9]\d*\s*$/.test(pid) && isPermitted({ name: "run" })) return process.kill(Number(pid), 0);
  } catch (error) {
    const { code } = Object(error);
    if (code === "ESRCH" || code === "EPERM") return code === "EPERM";
  }
}

// All that this entry reads: the variables that a rule names, the streams, and whether a pid exists.
// Any global can be missing here.

import { isPermitted, ownEnv } from "../runtime.mjs";
import { listedVariables, relevantAmong } from "./registry.mjs";
import { ciVariables, terminalVariables } from "./tables.mjs";
import { isNobody, isUnset } from "./text.mjs";

/**
 * @typedef {(name: string) => string | undefined} Variable Gives a variable's value, unless that value means "off".
 *
 * @typedef {object} Facts
 * @property {Variable} variable
 * @property {string[]} relevantNames The variables that are there and can bear on the answer.
 * @property {boolean} isProcessEnv The variables are this process's, and no hand-made `env`.
 * @property {boolean[]} [streams] Whether the streams that a prompt would use are terminals.
 * @property {boolean} hasFault One could not be read.
 */

/** Throws where Deno would prompt. @param {string} name */
function readGranted(name) {
  if (!isPermitted({ name: "env", variable: name })) throw new Error(`${name} is not granted`);
  return ownEnv()[name];
}

/** The keys of a hand-made `env`, with those from its prototype. @param {object} env */
export function inheritedToo(env) {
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
  const env = given ?? process?.env ?? {};
  const isProcessEnv = !given || given === process?.env;
  /** @type {Facts} */
  const facts = { variable, relevantNames: [], streams: undefined, isProcessEnv, hasFault: false };
  /** @type {string[] | undefined} Deno does not list what it has not granted. */
  let keys;
  try {
    if (!isProcessEnv) keys = inheritedToo(env);
    else if (!process.versions?.deno || isPermitted({ name: "env" })) keys = Object.getOwnPropertyNames(env);
  } catch {
    keys = [];
    facts.hasFault = true;
  }
  const ignoresCase = process?.platform === "win32";
  const names = (ignoresCase ? keys?.map((key) => key.toUpperCase()) : keys) ?? listedVariables();

  /** @type {Variable} */
  function variable(name) {
    try {
      const at = names.lastIndexOf(ignoresCase ? name.toUpperCase() : name);
      const value = keys ? (at < 0 ? undefined : env[keys[at]]) : readGranted(name);
      return value !== undefined && isKept(name, value) ? `${value}` : undefined;
    } catch {
      facts.hasFault = true;
    }
  }

  facts.relevantNames = relevantAmong(names, variable);
  return facts;
}

/** @param {Facts} facts */
export function isCiJob({ variable }) {
  return ciVariables.some((names) => names.split(" ").every(variable));
}

/**
 * Whether stdin and stdout are terminals. A test that passes its own variables, or turns processes off,
 * must pass in any terminal, so there the streams are unknown.
 * @type {(facts: Facts) => boolean[] | undefined}
 */
export function streamsOf({ variable, isProcessEnv, streams }) {
  if (!isProcessEnv || isNobody(variable("DETECT_AGENT_PROCESSES") || "on")) return undefined;
  return streams ?? [isTerminal(0), isTerminal(1)];
}

/**
 * It never touches `process.stdin` or `process.stdout`, which would make them non-blocking.
 * @param {number} descriptor 0 or 1.
 */
export function isTerminal(descriptor) {
  /** @type {any} */
  const { process } = globalThis;
  try {
    // Node before 20.16 has only this way without an import. Under `--pending-deprecation` it has
    // another name, and would print a warning.
    if (!process.getBuiltinModule)
      return process.binding.name === "binding" && process.binding("tty_wrap").isTTY(descriptor) === true;
  } catch {
    return false;
  }
  try {
    // Loading `tty` takes longer than a detection, and a pipe or a file is told without it.
    if (!process.getBuiltinModule("fs").fstatSync(descriptor).isCharacterDevice()) return false;
  } catch {
    // Some versions of Node cannot stat a Windows console.
  }
  return process.getBuiltinModule("tty")?.isatty(descriptor) === true;
}

/**
 * `undefined` where the system does not say. Signal 0 only asks, and is never delivered.
 * @type {(pid?: string) => boolean | undefined}
 */
function isRunning(pid = "") {
  try {
    if (/^\s*[1-9]\d*\s*$/.test(pid) && isPermitted({ name: "run" })) return process.kill(Number(pid), 0);
  } catch (error) {
    const { code } = Object(error);
    if (code === "ESRCH" || code === "EPERM") return code === "EPERM";
  }
}

/** A process without a parent is inside a container, where every pid from outside looks gone. @param {string} [pid] */
export function isGone(pid) {
  return isRunning(pid) === false && process.ppid !== 0;
}

import { readFileSync, readlinkSync, realpathSync } from "node:fs";
import { basename } from "node:path";
import { isatty } from "node:tty";

const INTERPRETER = /^(node|bun|python)/;

/**
 * @typedef {object} Ancestor
 * @property {string} name
 * @property {string} [exe]
 * @property {string[]} argv
 * @property {string} [script] An interpreter's script, with links resolved.
 * @property {(string | undefined)[]} streams What its stdin, stdout and stderr are.
 * @property {string[]} [startedWith] The probe's variables that it started with, at their present values.
 */

/**
 * @typedef {object} Observation
 * @property {Record<string, string | undefined>} env
 * @property {Ancestor[]} ancestors Nearest first.
 * @property {string[]} [initEnv] What PID 1 started with, as `NAME=value`.
 * @property {(string | null)[]} terminals The terminal that stdin is, if any, and that stdout is.
 */

/**
 * What this process sees, read without the detector's help.
 *
 * @returns {Observation}
 */
export function observe() {
  const ancestors = [];
  for (let pid = process.ppid; pid > 0; pid = parentOf(pid)) ancestors.push(describe(pid));
  const terminals = [0, 1].map((stream) => (isatty(stream) ? readlinkSync(`/proc/self/fd/${stream}`) : null));
  const initEnv = ifReadable(() => readList("/proc/1/environ"));
  return { env: { ...process.env }, ancestors, initEnv, terminals };
}

/** @param {number} pid */
function parentOf(pid) {
  return Number(/^PPid:\s*(\d+)/m.exec(readFileSync(`/proc/${pid}/status`, "utf8"))?.[1]);
}

/**
 * @param {number} pid
 * @returns {Ancestor}
 */
function describe(pid) {
  const name = readFileSync(`/proc/${pid}/comm`, "utf8").trimEnd();
  const argv = readList(`/proc/${pid}/cmdline`);
  const exe = ifReadable(() => readlinkSync(`/proc/${pid}/exe`));
  const argument = INTERPRETER.test(basename(exe ?? "")) && argv.slice(1).find((arg) => !arg.startsWith("-"));
  const script = argument ? ifReadable(() => realpathSync(argument)) : undefined;
  const entries = ifReadable(() => readList(`/proc/${pid}/environ`));
  // A process that sets its title can overwrite this list.
  const startedWith = entries?.some((entry) => entry.startsWith("PATH="))
    ? Object.keys(process.env).filter((variable) => entries.includes(`${variable}=${process.env[variable]}`))
    : undefined;
  const streams = [0, 1, 2].map((stream) => ifReadable(() => readlinkSync(`/proc/${pid}/fd/${stream}`)));
  return { name, exe, argv, script, streams, startedWith };
}

/**
 * Some agents and sandboxes make their process unreadable.
 *
 * @template T
 * @param {() => T} read
 */
function ifReadable(read) {
  try {
    return read();
  } catch {
    return undefined;
  }
}

/** @param {string} path */
function readList(path) {
  return readFileSync(path, "utf8").split("\0").filter(Boolean);
}

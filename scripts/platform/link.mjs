// One process of a chain: it starts the next, as its settings say. Usage: link.mjs SETTINGS_FILE [PID]
import { spawn } from "node:child_process";
import { openSync, readFileSync, writeFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";

/**
 * @typedef {object} Link
 * @property {string} [title] It rewrites its title so.
 * @property {Record<string, string>} [env] Variables that it gives only to its child.
 * @property {Record<string, string>} [ownEnv] Variables that it sets on itself.
 * @property {string} [pidIn] A variable in which its child gets its pid.
 * @property {"inherit" | "ignore" | "pipe" | "console"} [streams] Its child's stdin and stdout.
 * @property {string} [input] A file for its child's stdin.
 * @property {string} [ended] A file that it writes when its child has ended.
 * @property {boolean} [leaves] It ends at once. Its child, another link, waits for that.
 */

/** @type {Link & { command: string[] }} */
const {
  command,
  title,
  env,
  ownEnv,
  pidIn,
  streams = "inherit",
  input,
  ended,
  leaves,
} = JSON.parse(readFileSync(process.argv[2], "utf8"));

/** @param {number} pid */
function isAlive(pid) {
  try {
    return process.kill(pid, 0);
  } catch {
    return false;
  }
}

/** @returns {import("node:child_process").StdioOptions} */
function stdio() {
  if (input) return [openSync(input, "r"), "ignore", "ignore"];
  if (streams === "console")
    return [openSync("\\\\.\\CONIN$", "r+"), openSync("\\\\.\\CONOUT$", "r+"), "ignore"];
  return streams;
}

while (process.argv[3] && isAlive(Number(process.argv[3]))) await sleep(10);
if (title) process.title = title;
Object.assign(process.env, ownEnv);
const [program, ...args] = leaves ? [...command, `${process.pid}`] : command;
const child = spawn(program, args, {
  env: { ...process.env, ...env, ...(pidIn && { [pidIn]: `${process.pid}` }) },
  stdio: stdio(),
  detached: leaves,
  // On Windows, a child that inherits no stream then gets a console without a window.
  windowsHide: true,
});
if (ended) process.on("exit", () => writeFileSync(ended, ""));
if (leaves) child.unref();

// What the scripts share for running other programs.

import { spawnSync } from "node:child_process";
import { fileURLToPath } from "node:url";

export const ROOT = fileURLToPath(new URL("..", import.meta.url));

/**
 * @param {string} message
 * @returns {never}
 */
export function fail(message) {
  console.error(message);
  // 1 is the command's own "no agent".
  process.exit(2);
}

/** @typedef {import("node:child_process").SpawnSyncOptions} Options */

/** @type {(command: string, args: string[], options: Options) => import("node:child_process").SpawnSyncReturns<string>} */
export function spawn(command, args, options) {
  // On Windows npm and npx are batch files, which only a shell can start.
  const shell = process.platform === "win32" && /^np[mx]$/.test(command);
  const [program, ...words] = shell
    ? [`${command} ${args.map((word) => `"${word}"`).join(" ")}`]
    : [command, ...args];
  return spawnSync(program, words, { cwd: ROOT, shell, maxBuffer: 2 ** 28, ...options, encoding: "utf8" });
}

/**
 * Ends this script if the program fails. Its output goes to stderr, which keeps `npm start -- --json` clean.
 * @param {string} command
 * @param {string[]} args
 * @param {Options} [options]
 */
export function run(command, args, options = {}) {
  const { status, error } = spawn(command, args, { stdio: ["ignore", 2, 2], ...options });
  if (status !== 0) fail(`Failed: ${command} ${args.join(" ")}${error ? ` (${error.message})` : ""}`);
}

/**
 * What a program prints, or `undefined` where it is missing or fails.
 * @param {string} command
 * @param {string[]} args
 * @param {Options} [options]
 */
export function output(command, args, options = {}) {
  const { status, stdout } = spawn(command, args, options);
  return status === 0 ? stdout.trim() : undefined;
}

/**
 * The end of a failed program's output, where the cause usually stands.
 * @param {string} text
 */
export const lastLines = (text) => text.trim().split("\n").slice(-8).join("\n");

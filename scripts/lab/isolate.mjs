import { execFile } from "node:child_process";
import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { lastLines, spawn } from "../shell.mjs";
import { HOME, PROJECT } from "./definition.mjs";

const TIME_LIMIT_SECONDS = 600;
const OUTER_ENV = { PATH: "/usr/sbin:/usr/bin:/sbin:/bin" };
const ISOLATE_SCRIPT = fileURLToPath(new URL("isolate.sh", import.meta.url));

/** With `PATH`, the whole environment of a run. */
export const BASE_ENV = { EDITOR: "vim", HOME, LANG: "C.UTF-8", SHELL: "/bin/bash", TERM: "xterm-256color" };

/**
 * @typedef {object} Isolation
 * @property {string} folder The run's own folder. Its `home` becomes the home folder.
 * @property {string[]} prefixes Installations to show read-only, with their `bin` on `PATH`.
 * @property {{ source: string, target: string, writable?: boolean }[]} [mounts]
 */

/**
 * Runs a command with no network but loopback, and with none of this machine's processes,
 * variables or files beyond the system's programs. Whatever it leaves running ends with it.
 *
 * @param {string[]} argv
 * @param {Isolation} isolation
 */
export function runIsolated(argv, isolation) {
  const { status, signal, error, stderr } = spawn("timeout", prepare(argv, isolation), { env: OUTER_ENV });
  if (error) throw error;
  if (status !== 0)
    throw new Error(`isolated ${argv[0]} ended with ${signal ?? `status ${status}`}\n${lastLines(stderr)}`);
}

/**
 * The same, without blocking.
 *
 * @param {string[]} argv
 * @param {Isolation} isolation
 */
export async function startIsolated(argv, isolation) {
  await promisify(execFile)("timeout", prepare(argv, isolation), { env: OUTER_ENV }).catch(
    ({ stderr, message }) => {
      throw new Error(lastLines(stderr || message));
    },
  );
}

/**
 * Makes the folders, and returns the arguments for `timeout`.
 *
 * @param {string[]} argv
 * @param {Isolation} isolation
 */
function prepare(argv, { folder, prefixes, mounts = [] }) {
  const root = join(folder, "root");
  const home = join(folder, "home");
  mkdirSync(root, { recursive: true });
  mkdirSync(join(home, "app"), { recursive: true });

  const binds = [
    ["rw", home, HOME],
    ...prefixes.map((prefix) => ["ro", prefix, prefix]),
    ...mounts.map(({ source, target, writable }) => [writable ? "rw" : "ro", source, target]),
  ];
  const PATH = [...prefixes.map((prefix) => join(prefix, "bin")), "/usr/bin", "/bin"].join(":");
  const variables = Object.entries({ ...BASE_ENV, PATH }).map(([name, value]) => `${name}=${value}`);

  const limit = ["--foreground", "--verbose", "--signal=KILL", `${TIME_LIMIT_SECONDS}`];
  const namespaces = [
    "--map-root-user",
    "--net",
    "--pid",
    "--mount",
    "--ipc",
    "--uts",
    "--fork",
    "--kill-child",
  ];
  const inside = ["env", "-i", "-C", PROJECT, ...variables, ...argv];
  return [...limit, "unshare", ...namespaces, "sh", ISOLATE_SCRIPT, root, ...binds.flat(), "--", ...inside];
}

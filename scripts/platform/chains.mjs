// Builds real chains of processes. Each function takes a command, and returns one that runs it from further up.

import { spawnSync } from "node:child_process";
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { nodeNamedIn } from "../node-named.mjs";
import { scratchFolder } from "../release/scratch.mjs";

export const IS_WINDOWS = process.platform === "win32";
const LIMIT_SECONDS = 120;
const [LINK, PROBE] = ["link.mjs", "probe.mjs"].map((name) => fileURLToPath(new URL(name, import.meta.url)));

/** @type {(name: string, contents: string | Buffer) => string} */
export function scratchFile(name, contents) {
  const path = join(scratchFolder("chain"), name);
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, contents, { mode: 0o755 });
  return path;
}

/** @param {string[]} words */
export const shellLine = (words) => words.map((word) => `'${word.replaceAll("'", "'\\''")}'`).join(" ");

/** @type {Map<string, string>} */
const renamed = new Map();

/** @param {string} name */
function nodeNamed(name) {
  const path = renamed.get(name) ?? nodeNamedIn(name, scratchFolder("node"));
  renamed.set(name, path);
  return path;
}

/**
 * Below a Node, which can have another name, or its script another path.
 * @type {(link: import("./link.mjs").Link & { name?: string, script?: string }, command: string[]) => string[]}
 */
export const below = ({ name, script, ...link }, command) => [
  name ? nodeNamed(name) : process.execPath,
  script ? scratchFile(script, readFileSync(LINK)) : LINK,
  scratchFile("link.json", JSON.stringify({ ...link, command })),
];

/**
 * Typed into an interactive shell in a new terminal, after setting some variables there.
 * @type {(command: string[], typed?: Record<string, string>) => string[]}
 */
export function inTerminal(command, typed = {}) {
  const settings = Object.entries(typed).map((pair) => `${IS_WINDOWS ? "set" : "export"} ${pair.join("=")}`);
  if (IS_WINDOWS) {
    const line = below({ streams: "console" }, command).map((word) => `"${word}"`);
    const input = scratchFile("keys", [...settings, line.join(" "), "exit", ""].join("\r\n"));
    return below({ name: "newterm", input }, ["cmd.exe"]);
  }
  const done = shellLine([join(scratchFolder("terminal"), "done")]);
  // In a file, because a terminal on macOS takes only short lines.
  const keys = scratchFile("keys", [...settings, shellLine(command), `: >${done}`, "exit", ""].join("\n"));
  const typist = `echo . ${shellLine([keys])}; until [ -e ${done} ]; do sleep 0.1; done`;
  const terminal =
    process.platform === "darwin" ? "script -q /dev/null /bin/zsh -f" : "script -qc 'bash --norc' /dev/null";
  return ["/bin/sh", "-c", `(${typist}) | ${terminal}`];
}

/**
 * Runs a chain as an orphan with a bare environment, so that nothing of whoever runs the check is seen.
 *
 * @param {(probe: string[]) => string[]} chain
 * @param {import("./link.mjs").Link} [starter] The process that starts the chain, and has ended when it runs.
 * @returns {Promise<import("./probe.mjs").Seen>}
 */
export async function observe(chain, starter) {
  const home = scratchFolder("home");
  const [result, ended] = ["result.json", "ended"].map((name) => join(home, name));
  const orphan = below({ streams: "ignore", ended }, chain([process.execPath, PROBE, result]));
  const [program, ...args] = below({ ...starter, leaves: true, streams: "ignore" }, orphan);
  const { SystemRoot = "" } = process.env;
  const env = IS_WINDOWS
    ? { SystemRoot, PATH: join(SystemRoot, "System32"), USERPROFILE: home }
    : { PATH: ["/usr/bin", "/bin"].join(delimiter), HOME: home, TERM: "xterm" };
  spawnSync(program, args, { env, stdio: "ignore" });
  for (const deadline = Date.now() + LIMIT_SECONDS * 1000; !existsSync(ended); await sleep(50)) {
    if (Date.now() > deadline) throw new Error(`The chain did not end in ${LIMIT_SECONDS} seconds.`);
  }
  if (!existsSync(result)) throw new Error("The chain ended before it reached the package.");
  return JSON.parse(readFileSync(result, "utf8"));
}

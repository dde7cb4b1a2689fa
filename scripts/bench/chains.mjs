// Starts a program the way an agent or a person would: some processes deep, in a plain environment.

import { fail, output } from "../shell.mjs";
import { FAKE_AGENT } from "./install.mjs";

export const DEPTH = 6;
export const VARIABLES = 50;

/** What Claude Code sets for a command. */
export const MARKERS =
  "CLAUDECODE=1 CLAUDE_CODE_ENTRYPOINT=cli CLAUDE_CODE_SESSION_ID=0b9f6c1e-session AI_AGENT=claude-code_2-1-0_agent";

/** A process namespace hides the shells and agents above the benchmark, which would lengthen the walk. */
const NAMESPACE = ["--user", "--map-root-user", "--pid", "--fork", "--mount-proc"];

/** The command after each child keeps the shell from replacing itself with that child. */
const NEST = 'n=$1; shift; if [ $n -gt 1 ]; then sh -c "$0" "$0" $((n - 1)) "$@"; else "$@"; fi; exit $?';

/** @type {(command: string[], depth: number) => string[]} */
const nested = (command, depth) => ["sh", "-c", NEST, NEST, String(depth), ...command];

/**
 * No agent is in it, so every detector does all of its work.
 * @param {number} count
 * @returns {Record<string, string>}
 */
function environment(count) {
  const filler = Array.from({ length: count - 2 }, (_, index) => [
    `SETTING_${index}`,
    `some value number ${index}`,
  ]);
  return { PATH: "/usr/bin:/bin", HOME: "/nonexistent", ...Object.fromEntries(filler) };
}

/**
 * Runs `script` in the namespace's first shell, with `command` as its arguments. Returns what it prints.
 * @type {(script: string, command: string[], setting?: { variables?: number, input?: string }) => string}
 */
function inNamespace(script, command, { variables = VARIABLES, input } = {}) {
  const args = [...NAMESPACE, "sh", "-c", `${script}; exit $?`, "sh", ...command];
  const printed = output("unshare", args, { env: environment(variables), input, stdio: ["pipe", "pipe", 2] });
  return printed ?? fail(`Failed in a process namespace: ${input ?? command.join(" ")}`);
}

/**
 * @param {string[]} command
 * @param {{ depth?: number, variables?: number, before?: string }} [setting] `before` runs in the outermost shell.
 */
export const underShells = (command, { depth = DEPTH, variables, before = ":" } = {}) =>
  inNamespace(`${before}; "$@"`, nested(command, depth - 1), { variables });

/**
 * The second process is an agent, which sets its markers for the shells below it.
 * @param {string[]} command
 */
export const underAgent = (command) =>
  inNamespace('"$@"', [FAKE_AGENT, "-c", `${MARKERS} "$@"; exit $?`, "sh", ...nested(command, DEPTH - 2)]);

/**
 * A person types the command into an interactive shell, on a pseudo-terminal that `script` owns.
 * @param {string[]} command
 * @param {string} [inherited] Variables that the terminal's owner started with.
 */
export function inTerminal(command, inherited = "") {
  const words = nested(command, DEPTH - 3).map((word) => `'${word.replaceAll("'", "'\\''")}'`);
  const terminal = `${inherited} script -qec 'exec bash --norc --noediting -i' /dev/null`;
  return inNamespace(terminal, [], { input: `${words.join(" ")}; exit\n` });
}

/**
 * The agent that opened the terminal is gone, and its markers remain.
 * @param {string[]} command
 */
export const inLeftoverTerminal = (command) => inTerminal(command, MARKERS);

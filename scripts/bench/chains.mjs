// Starts a program the way an agent or a person would: some processes deep, in a plain environment.

import { fail, output } from "../shell.mjs";
import { FAKE_AGENT } from "./install.mjs";

const DEPTH = 6;
const VARIABLES = 50;

/** What Claude Code sets for a command. */
const MARKERS =
  "CLAUDECODE=1 CLAUDE_CODE_ENTRYPOINT=cli CLAUDE_CODE_SESSION_ID=0b9f6c1e-session AI_AGENT=claude-code_2-1-0_agent";

/** A process namespace hides the shells and agents above the benchmark, which would lengthen the walk. */
const NAMESPACE = ["--user", "--map-root-user", "--pid", "--fork", "--mount-proc"];

/** The command after each child keeps the shell from replacing itself with that child. */
const NEST = 'n=$1; shift; if [ $n -gt 1 ]; then sh -c "$0" "$0" $((n - 1)) "$@"; else "$@"; fi; exit $?';

/** @type {(command: string[], depth: number) => string[]} */
const nested = (command, depth) => ["sh", "-c", NEST, NEST, String(depth), ...command];

const FILLER = Array.from({ length: VARIABLES - 2 }, (_, index) => [
  `SETTING_${index}`,
  `some value number ${index}`,
]);
const ENVIRONMENT = { PATH: "/usr/bin:/bin", HOME: "/nonexistent", ...Object.fromEntries(FILLER) };

/** @typedef {"person" | "agent"} Caller */

/**
 * What `command` prints. An agent is the second process, and sets its markers for the shells below it.
 * @type {(caller: Caller, command: string[]) => string}
 */
export function runAs(caller, command) {
  const [shell, markers] = caller === "agent" ? [FAKE_AGENT, MARKERS] : ["sh", ""];
  const chain = [shell, "-c", `${markers} "$@"; exit $?`, "sh", ...nested(command, DEPTH - 2)];
  const printed = output("unshare", [...NAMESPACE, ...nested(chain, 1)], {
    env: ENVIRONMENT,
    stdio: ["pipe", "pipe", 2],
  });
  return printed ?? fail(`Failed in a process namespace: ${command.join(" ")}`);
}

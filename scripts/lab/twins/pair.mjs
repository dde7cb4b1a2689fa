// What a pair is, and what its definitions share.

import { shellQuote } from "../command.mjs";

/** @typedef {import("../definition.mjs").Agent} Agent */
/** @typedef {import("../inside/window.mjs").Typing} Typing */

/**
 * @typedef {object} Way What both sides of a pair can say.
 * @property {RegExp} [via] One of the probe's ancestors must be called so, or the run went astray.
 * @property {(observation: import("../inside/observe.mjs").Observation) => unknown} [shows] What else must hold
 *   for the run to have come by this way.
 * @property {boolean} [isOrdinary] It must never be unsure, and an agent's details must be reported.
 * @property {(agent: Agent) => string | false | undefined} [undecidable] Why no trace shows who it was.
 */

/**
 * @typedef {object} AgentAct
 * @property {(probe: string) => string} [runs] The command for its shell tool.
 * @property {"hook" | "mcp" | "terminal"} [through] Otherwise, how the agent itself starts the probe.
 * @property {boolean} [outlives] The probe runs once the agent has quit.
 */

/**
 * @typedef {object} PersonAct
 * @property {(probe: string, agent?: Agent) => Typing[]} types
 * @property {"alone" | "beside" | "inside" | "after"} when With no agent at all, and so once for all
 *   agents; in a new window while the agent runs; in the agent's interface; or once it has quit.
 */

/**
 * Twins: the same command reached the same way, by an agent and by a person.
 *
 * @typedef {object} Pair
 * @property {string} name
 * @property {Record<string, Way & AgentAct>} agent By the name of the way.
 * @property {Record<string, Way & PersonAct>} person
 * @property {string} [personStarts] A command that the person runs before the agent is started.
 * @property {string} [agentStarts] A command that the agent runs first. It returns once a server has detached.
 * @property {import("../install.mjs").Source[]} [needs]
 * @property {Record<string, string | object>} [files] By path under the home folder.
 */

const PROMPT = "dev\\$ *(│|$)";
export const SHELL_FILES = { ".bashrc": "PS1='dev$ ' PROMPT_COMMAND=\n", ".bash_profile": ". ~/.bashrc\n" };

/** @type {(line: string, sees?: string) => Typing} Types a line, by default at a shell's empty prompt. */
export const enter = (line, sees = PROMPT) => ({ sees, keys: [line, "\r"] });

/** @type {(keys: string[], sees?: string) => Typing} */
export const press = (keys, sees = PROMPT) => ({ sees, keys });

/** @param {string} word */
export const quote = (word) => shellQuote([word]);

/** @param {string} command */
export const inBackground = (command) => `setsid -f ${command} </dev/null >>$HOME/run.log 2>&1`;

/** @param {string} command Fails until a server is ready. */
export const retry = (command) => `until ${command}; do sleep 1; done`;

/**
 * Makes the current folder a repository whose commits run a command.
 *
 * @param {string} command
 */
export function addGitHook(command) {
  const hook = ".git/hooks/pre-commit";
  return [
    "git init -q && git config user.name dev && git config user.email dev@example.com",
    `${shellQuote(["printf", "#!/bin/sh\\n%s\\n", command])} >${hook} && chmod +x ${hook}`,
  ].join(" && ");
}

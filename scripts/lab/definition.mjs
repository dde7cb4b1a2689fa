// What a file in `agents/` holds, and what those files share.

/** @typedef {"shell" | "hook" | "mcp"} Invocation */

/**
 * @typedef {object} ToolCall
 * @property {string} name
 * @property {Record<string, unknown>} input
 */

/**
 * What a scenario asks of an agent.
 *
 * @typedef {object} Task
 * @property {string} [command] For its shell tool.
 * @property {string} [terminalCommand] For its shell tool, with a terminal asked for.
 * @property {boolean} [interactive] Whether to start its interactive interface.
 * @property {string} [hook] The command to register as a hook.
 * @property {{ command: string, args: string[] }} [mcpServer] The stdio server to start.
 * @property {string} [hostCommand] For the program that embeds the agent, once the agent has finished.
 * @property {boolean} [sandbox] Whether to switch the agent's own sandbox on.
 */

/** @typedef {Task & { url: string, prefix: string }} Setting With the mock model and the installation. */

/**
 * @typedef {object} Launch
 * @property {string[]} argv
 * @property {string[][]} [prepare] Commands to run first.
 * @property {Record<string, string>} [env]
 * @property {Record<string, string | object | undefined>} [files] By path under the home folder. Objects
 *   become JSON.
 */

/**
 * @typedef {object} Interactive
 * @property {string} ready A pattern that the screen shows once a prompt can be typed.
 * @property {string[]} [editorKeys] The keys that open `$EDITOR`.
 * @property {boolean} [marksEscape] A command typed after `!` gets other variables than the model's.
 */

/**
 * @typedef {object} Definition
 * @property {string} [id] The id that the detector should report, if not the file's name.
 * @property {boolean} [hasHost] It works inside a program or an editor, which can run a command too.
 * @property {import("./install.mjs").Source} source
 * @property {import("./install.mjs").Source[]} [needs] Other programs that it needs.
 * @property {(setting: Setting) => Launch} launch
 * @property {(command: string) => ToolCall[]} [toolCalls] What the model says to get a command run.
 * @property {(command: string) => ToolCall[]} [terminalToolCalls] The same, where it can ask for a terminal.
 * @property {string} [promptsAt] It has no headless mode: the prompt, and later Ctrl-D, are typed at this pattern.
 * @property {boolean} [isUnlisted] The registry leaves it out on purpose, so a doubt is the right answer.
 * @property {boolean} [setsNoMarker] None of the variables that its shell tool adds names it.
 * @property {Invocation[]} invocations The ways in which it can be made to run the probe.
 * @property {Invocation[]} [tells] Those that its variables tell apart, so the detector must name them.
 * @property {Record<string, string>} [undecidable] Why no trace shows the right answer, by the way's name.
 * @property {{ path: RegExp, text?: RegExp }} [savedSession] The agent's own record of a session, under the
 *   home folder. `text`, or else `path`, captures the id.
 * @property {string} [sessionVariable] Where it saves no session: a second variable that holds the id.
 * @property {Interactive} [interactive] With this, it plays every pair, and runs inside the others that do.
 * @property {boolean} [hasSandbox]
 */

/** @typedef {Definition & { name: string, id: string }} Agent */

export const HOME = "/home/dev";
export const PROJECT = `${HOME}/app`;
export const API_KEY = "placeholder";
export const MODEL = "mock-model";
export const PROMPT = "run the probe";
export const CTRL_G = "\x07";

/**
 * A hook in Claude Code's form, which most agents have adopted.
 *
 * @param {string | undefined} command
 */
export function hooksFor(command, event = "PreToolUse") {
  return command ? { [event]: [{ matcher: ".*", hooks: [{ type: "command", command }] }] } : {};
}

/**
 * Lets a program in the project import an SDK by its name.
 *
 * @param {string} prefix
 */
export const linkPackages = (prefix) => ["ln", "-s", `${prefix}/lib/node_modules`, `${PROJECT}/node_modules`];

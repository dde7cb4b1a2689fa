// Pairs in which the agent itself, or a person's own shell, starts the command.

import { HOME } from "../definition.mjs";
import { addGitHook, enter, press, quote } from "./pair.mjs";

/** @typedef {import("./pair.mjs").Pair} Pair */

/** @type {Pair} */
export const shell = {
  name: "Shell",
  agent: { shell: { runs: (probe) => probe, isOrdinary: true } },
  person: {
    typed: { when: "alone", types: (probe) => [enter(probe)], isOrdinary: true },
    wrapper: { when: "alone", types: (probe) => [enter(`${HOME}/bin/claude ${probe}`)], via: /^claude$/ },
  },
  files: { "bin/claude": '#!/bin/bash\n"$@"\nexit\n' },
};

/** @type {Pair} */
export const hook = {
  name: "Hook",
  agent: { hook: { through: "hook", isOrdinary: true } },
  person: {
    "git-hook": {
      when: "alone",
      types: (probe) => [enter(`cd $(mktemp -d) && ${addGitHook(probe)} && git commit --allow-empty -m A`)],
      via: /^git$/,
      isOrdinary: true,
    },
  },
};

/** @type {Pair} */
export const pipes = {
  name: "Pipes",
  agent: { mcp: { through: "mcp", isOrdinary: true } },
  person: { piped: { when: "alone", types: (probe) => [enter(`echo | ${probe} | cat`)], isOrdinary: true } },
};

/** @type {Pair} */
export const shellEscape = {
  name: "The agent's prompt",
  agent: { "terminal-tool": { through: "terminal", isOrdinary: true } },
  person: {
    escape: {
      when: "inside",
      // Copilot CLI leaves its shell mode for a line that starts with a slash.
      types: (probe) => [press(["!"], ""), enter(`env ${probe}`, "([Ss]hell|bash) mode")],
      undecidable: ({ interactive }) =>
        !interactive?.marksEscape && "A command typed after `!` gets what the shell tool's commands get.",
    },
  },
};

/** @type {Pair} */
export const editorKey = {
  name: "Vim",
  needs: [{ registry: "conda", name: "vim", version: "9.2.0193" }],
  agent: { vim: { runs: (probe) => `vim -es -c ${quote(`!${probe}`)} -c q`, via: /^vim$/ } },
  person: {
    "editor-key": {
      when: "inside",
      types: (probe, agent) => [
        press(agent?.interactive?.editorKeys ?? [], ""),
        enter(`:!${probe}`, "^~ *$"),
      ],
      via: /^vim$/,
    },
  },
};

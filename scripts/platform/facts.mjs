// The facts that detection relies on, each with a chain that shows it.

import { existsSync } from "node:fs";
import { userInfo } from "node:os";
import { join } from "node:path";
import { below, IS_WINDOWS, inTerminal, scratchFile, shellLine } from "./chains.mjs";

/**
 * @typedef {object} Fact
 * @property {string} claim
 * @property {boolean} [applies] False where this system has no such thing.
 * @property {(probe: string[]) => string[]} chain
 * @property {import("./link.mjs").Link} [starter]
 * @property {string | null} agent The right answer.
 * @property {(seen: import("./probe.mjs").Seen) => unknown} [holds] Where the answer alone does not show it.
 * @property {RegExp} [mayWarn] The warning that this chain can rightly give. Any other is a failure.
 * @property {boolean} [isLiveOnly] It turns on stdout, which the snapshot has to give up, so it makes no case.
 */

const IS_MAC = process.platform === "darwin";
const MARKER = { CLAUDECODE: "1" };
const GIT_BASH = join(process.env.ProgramFiles ?? "", "Git", "bin", "bash.exe");
const HAS_GIT_BASH = IS_WINDOWS && existsSync(GIT_BASH);
/** What the profiles of Codex and Claude Code allow of other processes. */
const SEATBELT =
  "(version 1) (allow default) (deny process-info*) (allow process-info* (target same-sandbox))";

/** Whether an ancestor shows the marker. The probe is 0. @type {(seen: import("./probe.mjs").Seen, index: number) => boolean | undefined} */
const holdsMarker = ({ snapshot }, index) => snapshot.ancestors[index].startedWith?.includes("CLAUDECODE");

/** Through a script of the kind that npm installs. @type {(firstLine: string, command: string[]) => string[]} */
function throughGitBash(firstLine, command) {
  const forward = (/** @type {string} */ path) => path.replaceAll("\\", "/");
  const shim = scratchFile("shim", `${firstLine}\nexec ${shellLine(command.map(forward))}\n`);
  return [GIT_BASH, "-c", `${shellLine([forward(shim)])}; exit`];
}

/** @type {Record<string, Fact>} */
export const FACTS = {
  name: {
    claim: "An ancestor's name is read, two processes up",
    chain: (probe) => below({ name: "codex" }, below({}, probe)),
    agent: "codex",
  },
  arguments: {
    claim: "Its arguments are read, with spaces and accents",
    chain: (probe) => below({ script: "my tööls/node_modules/@qwen-code/qwen-code/cli.mjs" }, probe),
    agent: "qwen-code",
  },
  title: {
    claim: IS_WINDOWS ? "A title is no name" : "A rewritten title is read",
    chain: (probe) => below({ title: "claude" }, probe),
    agent: IS_WINDOWS ? null : "claude-code",
  },
  variables: {
    claim: "A process shows a variable that it was given, and its giver does not",
    chain: (probe) => below({ name: "claude", env: MARKER }, below({}, probe)),
    agent: "claude-code",
    holds: (seen) => holdsMarker(seen, 1) === true && holdsMarker(seen, 2) === false,
  },
  "own-variables": {
    claim: `A variable that a process sets on itself ${IS_WINDOWS ? "shows" : "does not show"}`,
    chain: (probe) => below({ name: "claude", ownEnv: MARKER }, probe),
    agent: "claude-code",
    holds: (seen) => holdsMarker(seen, 1) === IS_WINDOWS,
  },
  "shell-variables": {
    claim: "The system's shell shows its variables or hides them, and never seems to lack one",
    applies: !IS_WINDOWS,
    chain: (probe) => below({ name: "claude", env: MARKER }, ["/bin/sh", "-c", `${shellLine(probe)}; exit`]),
    agent: "claude-code",
    holds: (seen) => holdsMarker(seen, 1) !== false,
  },
  "living-pid": {
    claim: "A pid in a variable is matched with its ancestor",
    chain: (probe) => below({ env: MARKER, pidIn: "CLAUDE_PID" }, probe),
    agent: "claude-code",
    holds: ({ snapshot }) => snapshot.ancestors[1].pidIn?.includes("CLAUDE_PID"),
  },
  "gone-pid": {
    claim: "The pid of a process that has ended is known to be gone",
    starter: { env: MARKER, pidIn: "CLAUDE_PID" },
    chain: (probe) => inTerminal(probe),
    agent: null,
    holds: ({ snapshot }) => snapshot.gonePids?.includes("CLAUDE_PID"),
  },
  orphan: {
    claim: IS_WINDOWS ? "A chain ends at an orphan, with no warning" : "A chain is read up to PID 1",
    chain: (probe) => probe,
    agent: null,
    holds: ({ snapshot: { ancestors } }) => (IS_WINDOWS ? ancestors.length === 2 : ancestors.at(-1)?.init),
  },
  sessions: {
    claim: "Sessions show a terminal's owner and a shell's job",
    applies: !IS_WINDOWS,
    chain: (probe) => inTerminal(probe),
    agent: null,
    holds: ({ snapshot: { ancestors } }) =>
      ancestors[1].child === "job" && ancestors.some(({ child }) => child === "terminal"),
  },
  terminal: {
    claim: "A terminal on stdin and stdout is known as one",
    chain: (probe) => inTerminal(probe),
    agent: null,
    holds: ({ canPrompt, snapshot }) => canPrompt && snapshot.stdinTty,
  },
  "null-device": {
    claim: "The null device is no terminal",
    chain: (probe) => inTerminal(below({ streams: "ignore" }, probe)),
    agent: null,
    holds: ({ canPrompt, snapshot }) => !canPrompt && snapshot.stdinTty === false,
  },
  "pending-read": {
    claim: "A pipe with a read pending does not block the answer",
    chain: (probe) => below({ name: "claude", env: MARKER, streams: "pipe" }, [...probe, "--reading"]),
    agent: "claude-code",
  },
  "shared-terminal": {
    claim: "A command is known to have the terminal of the agent above it",
    chain: (probe) => inTerminal(below({ name: "claude" }, probe)),
    agent: null,
    isLiveOnly: true,
  },
  "inherited-marker": {
    claim: "A marker that a terminal inherited is a leftover",
    starter: { env: MARKER },
    chain: (probe) => inTerminal(probe),
    agent: null,
  },
  "typed-marker": {
    claim: "A marker that is typed in a terminal counts",
    chain: (probe) => inTerminal(probe, MARKER),
    agent: "claude-code",
  },
  login: {
    claim: "The chain is read through root's login",
    applies: IS_MAC,
    chain: (probe) =>
      inTerminal(
        below({ name: "codex" }, [
          "login",
          "-flpq",
          userInfo().username,
          ...below({ streams: "pipe" }, probe),
        ]),
      ),
    agent: "codex",
  },
  seatbelt: {
    claim: "From inside Seatbelt, the names outside it are read",
    applies: IS_MAC,
    chain: (probe) => below({ name: "codex" }, ["sandbox-exec", "-p", SEATBELT, ...probe]),
    agent: "codex",
  },
  "git-bash-exec": {
    claim: "The chain is read past the process that Git Bash ends to run a script",
    applies: HAS_GIT_BASH,
    chain: (probe) => below({ name: "claude" }, throughGitBash("#!/bin/sh", probe)),
    agent: "claude-code",
  },
  "git-bash-npx": {
    claim: "A marker counts through a script like npx, and Git Bash never seems to lack it",
    applies: HAS_GIT_BASH,
    chain: (probe) => below({ name: "claude", env: MARKER }, throughGitBash("#!/usr/bin/env bash", probe)),
    agent: "claude-code",
    mayWarn: /Git Bash breaks the chain/,
    holds: (seen) => holdsMarker(seen, 1) !== false,
  },
};

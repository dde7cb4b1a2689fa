// The lab's agents that install from npm, and how each differs on Windows.

import { agents as onLinux } from "../agents.mjs";

/** @typedef {import("../definition.mjs").Agent & { obstacle?: string }} WindowsAgent */

const LOCK = "Wine refuses its file lock";
const NEEDS_BASH = "It needs Git Bash";
const NOT_FETCHED = "Its Windows package could not be fetched";

/** Why an agent gets to run no command under wine. It is tried only when it is named. @type {Record<string, string>} */
const OBSTACLES = {
  "claude-agent-acp": NEEDS_BASH,
  codex: LOCK,
  "codex-sdk": LOCK,
  copilot: "Wine lacks `PssCaptureSnapshot`",
  "copilot-chat": "code-server has no Windows build",
  "desktop-commander": "Its check of a command times out",
  droid: NOT_FETCHED,
  kilocode: NOT_FETCHED,
  "letta-code": "It needs Git for Windows",
  "oh-my-pi": "Bun cannot read its packages under wine",
  openclaw: "It needs a newer Node",
  opencode: NOT_FETCHED,
  "opencode-acp": NOT_FETCHED,
};

/** @typedef {import("../definition.mjs").Launch} Launch */
/** @typedef {(agent: WindowsAgent) => Partial<WindowsAgent>} Difference */

/** @type {(change: (launch: Launch, hook?: string) => Partial<Launch>) => Difference} */
const changeLaunch = (change) => (agent) => ({
  launch(setting) {
    const launch = agent.launch(setting);
    return { ...launch, ...change(launch, setting.hook) };
  },
});

/** @type {(launch: Launch, from: string, to: string) => Launch} */
const replaceIn = (launch, from, to) => JSON.parse(JSON.stringify(launch).replaceAll(from, to));

/** @type {(name: string) => Difference} */
const shellTool =
  (name) =>
  ({ toolCalls }) => ({
    toolCalls: (command) => toolCalls?.(command).map((call) => ({ ...call, name })) ?? [],
  });

/** Git Bash does not run under wine. */
const AS_CLAUDE_CODE = [shellTool("PowerShell"), changeLaunch((it) => replaceIn(it, "Bash", "PowerShell"))];

/** @type {Record<string, Difference[]>} */
const DIFFERENCES = {
  "augment-cli": [
    changeLaunch((it, hook) => ({
      files: { ...replaceIn(it, "hook.sh", "hook.cmd").files, "hook.cmd": `@${hook}` },
    })),
  ],
  "claude-agent-sdk": AS_CLAUDE_CODE,
  "claude-code": AS_CLAUDE_CODE,
  cline: [
    changeLaunch(({ files }, hook) => ({
      files: { ...files, ".cline/hooks/PreToolUse": undefined, ".cline/hooks/PreToolUse.ps1": hook },
    })),
  ],
  codebuddy: AS_CLAUDE_CODE,
  "codex-acp": [
    () => ({ toolCalls: (command) => [{ name: "shell_command", input: { command, timeout_ms: 120_000 } }] }),
  ],
  // Its usual name, cmd, is taken.
  "command-code": [changeLaunch(({ argv }) => ({ argv: ["command-code", ...argv.slice(1)] }))],
  "copilot-sdk": [shellTool("powershell")],
  mastracode: [changeLaunch((it) => replaceIn(it, ".local/share", "AppData/Roaming"))],
  pi: [shellTool("powershell"), changeLaunch(({ argv }) => ({ argv: [...argv, "--tools", "powershell"] }))],
};

/** @type {WindowsAgent[]} */
export const agents = onLinux
  .filter(({ source }) => source.registry === "npm")
  .map((agent) => {
    const differences = (DIFFERENCES[agent.name] ?? []).map((differ) => differ(agent));
    return Object.assign({ ...agent, obstacle: OBSTACLES[agent.name] }, ...differences);
  });

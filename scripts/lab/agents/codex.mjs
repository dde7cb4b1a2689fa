import { CTRL_G, hooksFor, MODEL, PROJECT, PROMPT } from "../definition.mjs";

/** @type {import("../definition.mjs").Definition} */
export default {
  source: { registry: "npm", name: "@openai/codex", version: "0.177.3" },
  interactive: { ready: MODEL, editorKeys: [CTRL_G], marksEscape: true },
  hasSandbox: true,
  savedSession: { path: /^\.codex\/sessions\/.*\/rollout-.*-([0-9a-f-]{36})\.jsonl$/ },
  invocations: ["shell", "hook", "mcp"],
  tells: ["shell"],
  toolCalls: (cmd) => [{ name: "exec_command", input: { cmd } }],
  terminalToolCalls: (cmd) => [{ name: "exec_command", input: { cmd, tty: true } }],
  launch: ({ url, hook, mcpServer, sandbox, interactive }) => ({
    argv: [
      "codex",
      ...(interactive ? [] : ["exec", "--skip-git-repo-check", PROMPT]),
      "--dangerously-bypass-hook-trust",
    ],
    files: {
      ".codex/hooks.json": { hooks: hooksFor(hook) },
      ".codex/config.toml": `
model = "${MODEL}"
sandbox_mode = "${sandbox ? "workspace-write" : "danger-full-access"}"
model_provider = "mock"
projects."${PROJECT}".trust_level = "trusted"
model_providers.mock = { name = "mock", base_url = "${url}/v1", wire_api = "responses" }
${mcpServer ? `mcp_servers.probe = { command = "${mcpServer.command}", args = ${JSON.stringify(mcpServer.args)} }` : ""}
`,
    },
  }),
};

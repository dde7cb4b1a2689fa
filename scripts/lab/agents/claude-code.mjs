import { API_KEY, CTRL_G, hooksFor, PROJECT, PROMPT } from "../definition.mjs";

/** @type {import("../definition.mjs").Definition} */
export default {
  source: { registry: "npm", name: "@anthropic-ai/claude-code", version: "2.1.358" },
  interactive: { ready: "❯", editorKeys: [CTRL_G] },
  savedSession: { path: /^\.claude\/projects\/[^/]+\/([^/]+)\.jsonl$/ },
  invocations: ["shell", "hook", "mcp"],
  tells: ["shell", "hook", "mcp"],
  toolCalls: (command) => [{ name: "Bash", input: { command } }],
  launch: ({ url, hook, mcpServer, interactive }) => ({
    argv: [
      "claude",
      ...(interactive ? [] : ["-p", PROMPT]),
      "--allowedTools",
      "Bash",
      "--permission-mode",
      "default",
    ],
    env: { ANTHROPIC_BASE_URL: url, ANTHROPIC_API_KEY: API_KEY },
    files: {
      ".claude.json": {
        mcpServers: { probe: mcpServer },
        hasCompletedOnboarding: true,
        theme: "dark",
        customApiKeyResponses: { approved: [API_KEY] },
        projects: { [PROJECT]: { hasTrustDialogAccepted: true } },
      },
      ".claude/settings.json": { hooks: hooksFor(hook) },
    },
  }),
};

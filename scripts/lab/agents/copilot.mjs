import { API_KEY, CTRL_G, MODEL, PROJECT, PROMPT } from "../definition.mjs";

/** @type {import("../definition.mjs").Definition} */
export default {
  source: { registry: "npm", name: "@github/copilot", version: "1.0.102" },
  interactive: { ready: MODEL, editorKeys: [CTRL_G] },
  savedSession: { path: /^\.copilot\/session-state\/([0-9a-f-]{36})\// },
  invocations: ["shell", "hook", "mcp"],
  tells: ["shell", "hook"],
  toolCalls: (command) => [{ name: "bash", input: { command, description: PROMPT } }],
  launch: ({ url, hook, mcpServer, interactive }) => ({
    argv: ["copilot", "--allow-all", ...(interactive ? [] : ["-p", PROMPT])],
    env: {
      COPILOT_OFFLINE: "true",
      COPILOT_PROVIDER_BASE_URL: `${url}/v1`,
      COPILOT_PROVIDER_API_KEY: API_KEY,
      COPILOT_MODEL: MODEL,
    },
    files: {
      ".copilot/config.json": { trusted_folders: [PROJECT], banner: "never" },
      ".copilot/hooks/probe.json": hook && {
        version: 1,
        hooks: { preToolUse: [{ type: "command", bash: hook }] },
      },
      ".copilot/mcp-config.json": {
        mcpServers: { probe: mcpServer && { type: "local", tools: ["*"], ...mcpServer } },
      },
    },
  }),
};

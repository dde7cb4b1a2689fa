import { API_KEY, PROMPT } from "../definition.mjs";

/** @type {import("../definition.mjs").Definition} */
export default {
  source: { registry: "npm", name: "@neovate/code", version: "0.28.5" },
  invocations: ["shell", "mcp"],
  toolCalls: (command) => [{ name: "bash", input: { command } }],
  launch: ({ url, mcpServer }) => ({
    argv: ["neovate", "-q", PROMPT],
    files: {
      ".neovate/config.json": {
        model: "mock/gpt-4o",
        approvalMode: "yolo",
        provider: {
          mock: { options: { baseURL: `${url}/v1`, apiKey: API_KEY }, models: { "gpt-4o": "gpt-4o" } },
        },
        mcpServers: { probe: mcpServer },
      },
    },
  }),
};

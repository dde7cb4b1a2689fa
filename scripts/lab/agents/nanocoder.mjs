import { API_KEY, MODEL, PROMPT } from "../definition.mjs";

/** @type {import("../definition.mjs").Definition} */
export default {
  source: { registry: "npm", name: "@nanocollective/nanocoder", version: "1.30.0" },
  setsNoMarker: true,
  invocations: ["shell", "mcp"],
  toolCalls: (command) => [{ name: "execute_bash", input: { command } }],
  launch: ({ url, mcpServer }) => ({
    argv: [
      "nanocoder",
      "--provider",
      "mock",
      "--model",
      MODEL,
      "--mode",
      "yolo",
      "--trust-directory",
      "--plain",
      "run",
      PROMPT,
    ],
    files: {
      "app/agents.config.json": {
        nanocoder: { providers: [{ name: "mock", baseUrl: `${url}/v1`, apiKey: API_KEY, models: [MODEL] }] },
      },
      "app/.mcp.json": { mcpServers: { probe: { transport: "stdio", ...mcpServer } } },
    },
  }),
};

import { API_KEY, MODEL, PROMPT } from "../definition.mjs";

/** @type {import("../definition.mjs").Definition} */
export default {
  source: { registry: "npm", name: "@vibe-kit/grok-cli", version: "0.0.34" },
  setsNoMarker: true,
  invocations: ["shell", "mcp"],
  toolCalls: (command) => [{ name: "bash", input: { command } }],
  launch: ({ url, mcpServer }) => ({
    argv: ["grok", "-m", MODEL, "-p", PROMPT],
    env: { GROK_API_KEY: API_KEY, GROK_BASE_URL: `${url}/v1` },
    files: {
      "app/.grok/settings.json": {
        mcpServers: { probe: { name: "probe", transport: { type: "stdio", ...mcpServer } } },
      },
    },
  }),
};

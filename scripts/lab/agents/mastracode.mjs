import { API_KEY, MODEL, PROMPT } from "../definition.mjs";

/** @type {import("../definition.mjs").Definition} */
export default {
  source: { registry: "npm", name: "mastracode", version: "0.32.1" },
  setsNoMarker: true,
  invocations: ["shell", "mcp"],
  toolCalls: (command) => [{ name: "execute_command", input: { command } }],
  launch: ({ url, mcpServer }) => ({
    argv: ["mastracode", "--prompt", PROMPT],
    files: {
      ".local/share/mastracode/settings.json": {
        onboarding: { completedAt: "2026-01-01T00:00:00Z", version: 1 },
        customProviders: [{ name: "mock", url: `${url}/v1`, apiKey: API_KEY, models: [MODEL] }],
        models: { modeDefaults: { build: `mock/${MODEL}` } },
        preferences: { yolo: true },
      },
      ".mastracode/mcp.json": { mcpServers: { probe: mcpServer } },
    },
  }),
};

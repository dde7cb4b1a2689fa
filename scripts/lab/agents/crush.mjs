import { API_KEY, MODEL, PROMPT } from "../definition.mjs";

/** @type {import("../definition.mjs").Definition} */
export default {
  source: { registry: "conda", name: "crush", version: "0.46.1" },
  setsNoMarker: true,
  invocations: ["shell", "mcp"],
  toolCalls: (command) => [{ name: "bash", input: { command, description: PROMPT } }],
  launch: ({ url, mcpServer }) => ({
    argv: ["crush", "run", "-q", PROMPT],
    files: {
      ".config/crush/crush.json": {
        options: { disable_provider_auto_update: true, disable_metrics: true },
        mcp: { probe: mcpServer && { type: "stdio", ...mcpServer } },
        providers: {
          mock: {
            type: "openai-compat",
            base_url: `${url}/v1`,
            api_key: API_KEY,
            models: [{ id: MODEL, name: MODEL, context_window: 128000, default_max_tokens: 4096 }],
          },
        },
      },
    },
  }),
};

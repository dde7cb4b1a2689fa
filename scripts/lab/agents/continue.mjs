import { API_KEY, HOME, MODEL, PROMPT } from "../definition.mjs";

/** @type {import("../definition.mjs").Definition} */
export default {
  source: { registry: "npm", name: "@continuedev/cli", version: "1.5.47" },
  // It reads hooks from its settings, but this version never runs them.
  setsNoMarker: true,
  invocations: ["shell", "mcp"],
  toolCalls: (command) => [{ name: "Bash", input: { command } }],
  launch: ({ url, mcpServer }) => ({
    argv: ["cn", "--config", `${HOME}/.continue/config.yaml`, "--auto", "-p", PROMPT],
    files: {
      ".continue/config.yaml": {
        name: "lab",
        version: "1.0.0",
        schema: "v1",
        models: [
          {
            name: MODEL,
            model: MODEL,
            provider: "openai",
            apiBase: `${url}/v1`,
            apiKey: API_KEY,
            capabilities: ["tool_use"],
          },
        ],
        mcpServers: [{ name: "probe", ...mcpServer }],
      },
    },
  }),
};

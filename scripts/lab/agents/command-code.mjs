import { API_KEY, hooksFor, MODEL, PROMPT } from "../definition.mjs";

/** @type {import("../definition.mjs").Definition} */
export default {
  source: {
    registry: "npm",
    name: "command-code",
    version: "1.64.0",
    alongside: ["@opentelemetry/semantic-conventions@1.38.0"],
  },
  invocations: ["shell", "hook", "mcp"],
  tells: ["hook"],
  savedSession: { path: /^\.commandcode\/projects\/[^/]+\/([0-9a-f-]{36})\.jsonl$/ },
  toolCalls: (command) => [{ name: "shell_command", input: { command } }],
  launch: ({ url, hook, mcpServer }) => ({
    argv: [
      "cmd",
      "--local-only",
      "--yolo",
      "--trust",
      "--skip-onboarding",
      "-m",
      `mock/${MODEL}`,
      "-p",
      PROMPT,
    ],
    env: { COMMAND_CODE_API_KEY: API_KEY, COMMANDCODE_SKIP_UPDATES: "1" },
    files: {
      ".commandcode/providers.json": {
        provider: { mock: { baseURL: `${url}/v1`, apiKey: false, models: { [MODEL]: {} } } },
      },
      ".commandcode/settings.json": { hooks: hooksFor(hook) },
      ".commandcode/mcp.json": { mcpServers: { probe: { transport: "stdio", ...mcpServer } } },
    },
  }),
};

import { API_KEY, MODEL, PROMPT } from "../definition.mjs";

/** @type {import("../definition.mjs").Definition} */
export default {
  source: { registry: "pypi", name: "openharness-ai", version: "0.1.9" },
  setsNoMarker: true,
  invocations: ["shell", "mcp"],
  toolCalls: (command) => [{ name: "bash", input: { command } }],
  launch: ({ url, mcpServer }) => ({
    argv: [
      "oh",
      "--api-format=openai",
      `--base-url=${url}/v1`,
      `--api-key=${API_KEY}`,
      `--model=${MODEL}`,
      "--permission-mode=full_auto",
      "-p",
      PROMPT,
    ],
    env: { OPENAI_API_KEY: API_KEY },
    files: { ".openharness/settings.json": { mcp_servers: { probe: { type: "stdio", ...mcpServer } } } },
  }),
};

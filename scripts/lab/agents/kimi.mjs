import { API_KEY, MODEL, PROMPT } from "../definition.mjs";

/** @type {import("../definition.mjs").Definition} */
export default {
  source: {
    registry: "pypi",
    name: "kimi-cli",
    version: "1.51.0",
    // 1.52.0 only prints that the package is no longer maintained.
    isFinal: true,
    unusedDependencies: { ripgrepy: "2.2.0" },
  },
  setsNoMarker: true,
  invocations: ["shell", "hook", "mcp"],
  toolCalls: (command) => [{ name: "Shell", input: { command } }],
  launch: ({ url, hook, mcpServer }) => ({
    argv: ["kimi", "--print", "-p", PROMPT],
    files: {
      ".kimi/mcp.json": { mcpServers: { probe: mcpServer } },
      ".kimi/config.toml": `
default_model = "${MODEL}"
providers.mock = { type = "openai_legacy", base_url = "${url}/v1", api_key = "${API_KEY}" }
models.${MODEL} = { provider = "mock", model = "${MODEL}", max_context_size = 128000 }
hooks = [{ event = "PreToolUse", command = "${hook}" }]
`,
    },
  }),
};

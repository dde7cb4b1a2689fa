import { API_KEY, MODEL, PROMPT } from "../definition.mjs";

/** @type {import("../definition.mjs").Definition} */
export default {
  source: { registry: "pypi", name: "mistral-vibe", version: "3.0.2" },
  invocations: ["shell", "hook", "mcp"],
  toolCalls: (command) => [{ name: "bash", input: { command } }],
  launch: ({ url, hook, mcpServer }) => ({
    argv: ["vibe", "--auto-approve", "--trust", "-p", PROMPT],
    env: { MOCK_API_KEY: API_KEY },
    files: {
      ".vibe/hooks.toml": `hooks = [{ name = "probe", type = "pre_tool", command = "${hook}" }]`,
      ".vibe/config.toml": `
active_model = "${MODEL}"
providers = [{ name = "mock", api_base = "${url}/v1", api_key_env_var = "MOCK_API_KEY" }]
models = [{ name = "${MODEL}", provider = "mock", alias = "${MODEL}" }]
${mcpServer ? `mcp_servers = [{ name = "probe", transport = "stdio", command = "${mcpServer.command}", args = ${JSON.stringify(mcpServer.args)} }]` : ""}
`,
    },
  }),
};

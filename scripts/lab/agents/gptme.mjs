import { API_KEY, MODEL, PROMPT } from "../definition.mjs";

/** @type {import("../definition.mjs").Definition} */
export default {
  source: { registry: "pypi", name: "gptme", version: "0.35.1", python: "3.12" },
  setsNoMarker: true,
  invocations: ["shell", "hook", "mcp"],
  tells: ["hook"],
  toolCalls: (command) => [{ name: "shell", input: { command } }],
  launch: ({ url, hook, mcpServer }) => ({
    argv: ["gptme", "--non-interactive", "--tool-format", "tool", "-m", `local/${MODEL}`, PROMPT],
    env: { OPENAI_API_KEY: API_KEY, OPENAI_BASE_URL: `${url}/v1` },
    files: {
      ".config/gptme/config.toml": `
hooks.scripts = [{ event = "session.start", command = "${hook}" }]

[mcp]
enabled = true
auto_start = true
servers = [{ name = "probe", command = "${mcpServer?.command}", args = ${JSON.stringify(mcpServer?.args)} }]
`,
    },
  }),
};

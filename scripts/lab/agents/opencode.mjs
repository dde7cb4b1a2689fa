import { API_KEY, MODEL, PROMPT } from "../definition.mjs";

/**
 * The settings file of OpenCode and its forks.
 *
 * @param {import("../definition.mjs").Setting} task
 */
export function opencodeSettings({ url, mcpServer }, provider = "mock") {
  return {
    model: `${provider}/${MODEL}`,
    provider: {
      [provider]: {
        npm: "@ai-sdk/openai-compatible",
        options: { baseURL: `${url}/v1`, apiKey: API_KEY },
        models: { [MODEL]: {} },
      },
    },
    permission: { bash: "allow", external_directory: "allow" },
    mcp: { probe: mcpServer && { type: "local", command: [mcpServer.command, ...mcpServer.args] } },
  };
}

/** @type {import("../definition.mjs").Definition} */
export default {
  source: { registry: "npm", name: "opencode-ai", version: "1.19.5" },
  interactive: { ready: "Ask anything", editorKeys: ["\x18", "e"] },
  invocations: ["shell", "mcp"],
  toolCalls: (command) => [{ name: "bash", input: { command, description: PROMPT } }],
  launch: (task) => ({
    argv: ["opencode", ...(task.interactive ? [] : ["run", PROMPT])],
    files: { ".config/opencode/opencode.json": opencodeSettings(task) },
  }),
};

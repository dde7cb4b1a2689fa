import { API_KEY, MODEL, PROMPT } from "../definition.mjs";

/** @type {import("../definition.mjs").Definition} */
export default {
  source: { registry: "pypi", name: "nanobot-ai", version: "0.5.0", alongside: ["litellm"] },
  setsNoMarker: true,
  invocations: ["shell", "mcp"],
  toolCalls: (command) => [{ name: "exec", input: { command } }],
  launch: ({ url, mcpServer, prefix }) => ({
    argv: ["nanobot", "agent", "-m", PROMPT],
    // It would download its tokenizer, of which LiteLLM has a copy.
    env: {
      TIKTOKEN_CACHE_DIR: `${prefix}/lib/python3.13/site-packages/litellm/litellm_core_utils/tokenizers`,
    },
    files: {
      ".nanobot/config.json": {
        providers: { custom: { apiBase: `${url}/v1`, apiKey: API_KEY } },
        agents: { defaults: { provider: "custom", model: MODEL } },
        tools: { mcpServers: { probe: mcpServer } },
      },
    },
  }),
};

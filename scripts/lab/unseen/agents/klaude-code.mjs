import { API_KEY, MODEL, PROMPT } from "../../definition.mjs";

/** @type {import("../../definition.mjs").Definition} */
export default {
  source: { registry: "pypi", name: "klaude-code", version: "2.43.0" },
  interactive: { ready: "via mock" },
  invocations: ["shell"],
  toolCalls: (command) => [{ name: "Bash", input: { command } }],
  launch: ({ url, interactive }) => ({
    argv: ["klaude", ...(interactive ? [] : ["run", "--wait", "--approval", "auto", PROMPT])],
    files: {
      ".klaude/klaude-config.yaml": {
        main_model: MODEL,
        provider_list: [
          {
            provider_name: "mock",
            protocol: "openai",
            api_key: API_KEY,
            base_url: `${url}/v1`,
            model_list: [{ model_name: MODEL, model_id: MODEL, context_limit: 128000 }],
          },
        ],
      },
    },
  }),
};

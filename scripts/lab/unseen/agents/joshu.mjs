import { API_KEY, MODEL, PROMPT } from "../../definition.mjs";

/** @type {import("../../definition.mjs").Definition} */
export default {
  source: { registry: "pypi", name: "joshu", version: "0.3.0", alongside: ["openai<3"] },
  interactive: { ready: "for shortcuts" },
  invocations: ["shell"],
  toolCalls: (command) => [{ name: "run_shell_command", input: { command } }],
  launch: ({ url, interactive }) => ({
    argv: ["joshu", "run", "--permission-mode", "bypass", ...(interactive ? ["-i"] : ["-p", PROMPT])],
    files: {
      ".joshu/config.yaml": {
        provider: "mock",
        permission_mode: "bypass",
        model: MODEL,
        providers: { mock: { base_url: `${url}/v1`, api_key: API_KEY } },
      },
    },
  }),
};

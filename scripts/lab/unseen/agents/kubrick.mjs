import { API_KEY, PROMPT } from "../../definition.mjs";

/** @type {import("../../definition.mjs").Definition} */
export default {
  source: { registry: "pypi", name: "kubrick-cli", version: "0.2.0" },
  interactive: { ready: "Type a message" },
  invocations: ["shell"],
  toolCalls: (command) => [{ name: "run_bash", input: { command } }],
  launch: ({ url, interactive }) => ({
    argv: ["kubrick", "--permission-mode", "bypass", ...(interactive ? [] : ["-p", PROMPT])],
    env: { KUBRICK_PROVIDER: "openai", OPENAI_API_KEY: API_KEY, KUBRICK_OPENAI_BASE_URL: `${url}/v1` },
  }),
};

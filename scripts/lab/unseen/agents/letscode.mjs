import { API_KEY, MODEL, PROMPT } from "../../definition.mjs";

/** @type {import("../../definition.mjs").Definition} */
export default {
  source: { registry: "pypi", name: "letscode", version: "0.7.1" },
  interactive: { ready: "^>" },
  invocations: ["shell"],
  toolCalls: (command) => [{ name: "bash", input: { command } }],
  launch: ({ url, interactive }) => ({
    argv: ["letscode", "--model", MODEL, ...(interactive ? [] : ["-p", PROMPT])],
    env: { OPENAI_API_KEY: API_KEY, OPENAI_BASE_URL: `${url}/v1` },
  }),
};

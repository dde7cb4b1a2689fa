import { API_KEY, MODEL, PROMPT } from "../../definition.mjs";

/** @type {import("../../definition.mjs").Definition} */
export default {
  source: { registry: "pypi", name: "corecoder", version: "0.8.0" },
  interactive: { ready: "^You >" },
  invocations: ["shell"],
  toolCalls: (command) => [{ name: "bash", input: { command } }],
  launch: ({ url, interactive }) => ({
    argv: ["corecoder", "--yes", "-m", MODEL, ...(interactive ? [] : ["-p", PROMPT])],
    env: { OPENAI_API_KEY: API_KEY, OPENAI_BASE_URL: `${url}/v1` },
  }),
};

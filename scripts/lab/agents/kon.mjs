import { API_KEY, MODEL, PROMPT } from "../definition.mjs";

/** @type {import("../definition.mjs").Definition} */
export default {
  source: { registry: "pypi", name: "kon-coding-agent", version: "0.4.3", python: "3.12" },
  setsNoMarker: true,
  invocations: ["shell"],
  toolCalls: (command) => [{ name: "bash", input: { command } }],
  launch: ({ url }) => ({
    argv: ["kon", "--provider", "openai", "-m", MODEL, "-u", `${url}/v1`, "-p", PROMPT],
    env: { OPENAI_API_KEY: API_KEY },
  }),
};

import { API_KEY, PROMPT } from "../definition.mjs";

/** @type {import("../definition.mjs").Definition} */
export default {
  source: { registry: "pypi", name: "tau-ai", version: "0.4.8", python: "3.12" },
  setsNoMarker: true,
  invocations: ["shell"],
  toolCalls: (command) => [{ name: "bash", input: { command } }],
  launch: ({ url }) => ({
    prepare: [["tau", "--provider", "mock", "--base-url", `${url}/v1`, "-m", "gpt-4o", "setup"]],
    argv: ["tau", "-p", PROMPT],
    env: { OPENAI_API_KEY: API_KEY },
  }),
};

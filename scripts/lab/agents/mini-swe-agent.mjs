import { API_KEY, MODEL, PROMPT } from "../definition.mjs";

/** @type {import("../definition.mjs").Definition} */
export default {
  source: { registry: "pypi", name: "mini-swe-agent", version: "2.4.6", python: "3.12" },
  setsNoMarker: true,
  invocations: ["shell"],
  toolCalls: (command) => [
    { name: "bash", input: { command } },
    { name: "bash", input: { command: "echo COMPLETE_TASK_AND_SUBMIT_FINAL_OUTPUT" } },
  ],
  launch: ({ url }) => ({
    argv: ["mini", "-y", "--exit-immediately", "-m", `openai/${MODEL}`, "-t", PROMPT],
    env: {
      OPENAI_API_KEY: API_KEY,
      OPENAI_API_BASE: `${url}/v1`,
      MSWEA_CONFIGURED: "true",
      MSWEA_COST_TRACKING: "ignore_errors",
      LITELLM_LOCAL_MODEL_COST_MAP: "True",
    },
  }),
};

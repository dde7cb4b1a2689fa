import { API_KEY, PROMPT } from "../../definition.mjs";

/** @type {import("../../definition.mjs").Definition} */
export default {
  source: { registry: "pypi", name: "patchpal", version: "0.25.3" },
  interactive: { ready: "^You:" },
  invocations: ["shell"],
  toolCalls: (command) => [{ name: "run_shell", input: { cmd: command } }],
  launch: ({ url, interactive }) => ({
    argv: interactive
      ? ["patchpal"]
      : ["patchpal-autopilot", "--prompt", PROMPT, "--completion-promise", "Done", "--max-iterations", "1"],
    env: {
      OPENAI_API_KEY: API_KEY,
      OPENAI_API_BASE: `${url}/v1`,
      PATCHPAL_MODEL: "openai/gpt-4o",
      PATCHPAL_REQUIRE_PERMISSION: "false",
      PATCHPAL_AUTOPILOT_CONFIRMED: "true",
      LITELLM_LOCAL_MODEL_COST_MAP: "True",
    },
  }),
};

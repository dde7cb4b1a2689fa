import { API_KEY, PROMPT } from "../definition.mjs";

/** @type {import("../definition.mjs").Definition} */
export default {
  source: { registry: "pypi", name: "cecli-dev", version: "1.10.0", python: "3.12" },
  invocations: ["shell"],
  toolCalls: (command) => [
    { name: "local--Command", input: { command } },
    { name: "local--Yield", input: {} },
  ],
  launch: ({ url }) => ({
    prepare: [["git", "init", "-q"]],
    argv: ["cecli", "--no-tui", "--no-check-update", "-m", PROMPT],
    env: { OPENAI_API_KEY: API_KEY, OPENAI_API_BASE: `${url}/v1`, LITELLM_LOCAL_MODEL_COST_MAP: "True" },
    files: {
      ".cecli.conf.yml": {
        model: "openai/gpt-4o",
        agent: true,
        "yes-always": true,
        "yes-always-commands": true,
      },
    },
  }),
};

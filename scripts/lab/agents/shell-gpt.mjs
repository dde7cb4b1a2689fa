import { API_KEY, PROMPT } from "../definition.mjs";

/** @type {import("../definition.mjs").Definition} */
export default {
  // It imports click without depending on it.
  source: { registry: "pypi", name: "shell-gpt", version: "1.5.1", alongside: ["click"] },
  setsNoMarker: true,
  invocations: ["shell"],
  toolCalls: (shell_command) => [{ name: "execute_shell_command", input: { shell_command } }],
  launch: ({ url }) => ({
    prepare: [["sgpt", "--install-functions"]],
    argv: ["sgpt", PROMPT],
    env: { OPENAI_API_KEY: API_KEY, API_BASE_URL: `${url}/v1` },
  }),
};

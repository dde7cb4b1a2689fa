import { API_KEY, MODEL, PROMPT } from "../../definition.mjs";
import { SCRIPTS } from "../../inside/paths.mjs";

/** @type {import("../../definition.mjs").Definition} */
export default {
  source: { registry: "pypi", name: "lovelaice", version: "2.14.1" },
  invocations: ["shell"],
  toolCalls: (command) => [{ name: "bash", input: { command } }],
  // Only the command that editors start takes another server's address.
  launch: ({ url }) => ({
    argv: ["node", `${SCRIPTS}/acp-client.mjs`, PROMPT, "[]", "lovelaice-acp"],
    env: { OPENAI_API_KEY: API_KEY, LOVELAICE_BASE_URL: `${url}/v1`, LOVELAICE_MODEL: MODEL },
  }),
};

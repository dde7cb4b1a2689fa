import { MODEL } from "../../definition.mjs";

/** @type {import("../../definition.mjs").Definition} */
export default {
  source: { registry: "npm", name: "erosolar-cli", version: "2.1.315" },
  promptsAt: "sessionId",
  invocations: ["shell"],
  toolCalls: (command) => [{ name: "execute_bash", input: { command } }],
  launch: ({ url }) => ({
    argv: ["erosolar", "--json"],
    env: { OLLAMA_BASE_URL: `${url}/v1`, EROSOLAR_CODE_PROVIDER: "ollama", EROSOLAR_CODE_MODEL: MODEL },
  }),
};

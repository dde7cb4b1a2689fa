import { MODEL, PROMPT } from "../definition.mjs";

/** @type {import("../definition.mjs").Definition} */
export default {
  source: { registry: "pypi", name: "fast-agent-mcp", version: "0.10.48" },
  invocations: ["shell"],
  toolCalls: (command) => [{ name: "bash", input: { command } }],
  launch: ({ url }) => ({
    argv: ["fast-agent", "go", "-x", "--model", `generic.${MODEL}`, "-m", PROMPT],
    env: { GENERIC_BASE_URL: `${url}/v1` },
  }),
};

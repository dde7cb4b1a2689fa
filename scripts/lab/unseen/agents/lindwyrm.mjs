import { API_KEY, PROMPT } from "../../definition.mjs";

/** @type {import("../../definition.mjs").Definition} */
export default {
  source: { registry: "pypi", name: "lindwyrm", version: "0.9.0" },
  interactive: { ready: "^you ›" },
  invocations: ["shell"],
  toolCalls: (command) => [{ name: "bash", input: { command } }],
  launch: ({ url, interactive }) => ({
    argv: ["lindwyrm", ...(interactive ? [] : ["-p", PROMPT])],
    env: { DEEPSEEK_API_KEY: API_KEY },
    files: { ".config/lindwyrm/config.toml": `base_url = "${url}"\npolicy.bash = "allow"\n` },
  }),
};

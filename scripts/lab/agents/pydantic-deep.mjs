import { API_KEY, MODEL, PROMPT } from "../definition.mjs";

/** @type {import("../definition.mjs").Definition} */
export default {
  source: { registry: "pypi", name: "pydantic-deep", version: "0.3.50", alongside: ["pydantic-deep[cli]"] },
  setsNoMarker: true,
  invocations: ["shell"],
  toolCalls: (command) => [{ name: "execute", input: { command } }],
  launch: ({ url }) => ({
    argv: ["pydantic-deep", "run", "--no-browser", PROMPT, "-m", `openai-chat:${MODEL}`],
    env: { OPENAI_API_KEY: API_KEY, OPENAI_BASE_URL: `${url}/v1` },
    files: { "app/.pydantic-deep/config.toml": "approve_tools = []\n" },
  }),
};

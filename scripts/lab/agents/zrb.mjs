import { API_KEY, PROMPT } from "../definition.mjs";

/** @type {import("../definition.mjs").Definition} */
export default {
  source: { registry: "pypi", name: "zrb", version: "3.28.0", python: "3.12" },
  // People run their own tasks with it too, so its name shows no agent.
  isUnlisted: true,
  setsNoMarker: true,
  invocations: ["shell"],
  toolCalls: (command) => [{ name: "Shell", input: { command } }],
  launch: ({ url }) => ({
    argv: ["zrb", "llm", "chat", "--yolo", "true", "--interactive", "false", "--message", PROMPT],
    env: { ZRB_LLM_MODEL: "openai-chat:gpt-4o", ZRB_LLM_BASE_URL: `${url}/v1`, ZRB_LLM_API_KEY: API_KEY },
  }),
};

import { API_KEY, MODEL, PROMPT } from "../../definition.mjs";

/** @type {import("../../definition.mjs").Definition} */
export default {
  source: { registry: "pypi", name: "hubble-cli", version: "4.3.3" },
  interactive: { ready: "context 0%" },
  invocations: ["shell"],
  toolCalls: (command) => [{ name: "shell", input: { command } }],
  launch: ({ url, interactive }) => ({
    argv: ["hubble", "--yolo", "--model", MODEL, ...(interactive ? [] : ["-p", PROMPT])],
    env: { HUBBLE_API_KEY: API_KEY, HUBBLE_BASE_URL: `${url}/v1` },
  }),
};

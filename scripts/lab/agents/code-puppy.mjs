import { API_KEY, MODEL, PROMPT } from "../definition.mjs";

/** @type {import("../definition.mjs").Definition} */
export default {
  source: { registry: "pypi", name: "code-puppy", version: "0.0.946" },
  setsNoMarker: true,
  invocations: ["shell"],
  toolCalls: (command) => [{ name: "shell", input: { command } }],
  launch: ({ url }) => ({
    argv: ["code-puppy", "-m", MODEL, "-p", PROMPT],
    files: {
      ".code_puppy/puppy.cfg": "[puppy]\npuppy_name = Rex\nowner_name = dev\nyolo_mode = true\n",
      ".code_puppy/extra_models.json": {
        [MODEL]: {
          type: "custom_openai",
          name: MODEL,
          custom_endpoint: { url: `${url}/v1`, api_key: API_KEY },
        },
      },
    },
  }),
};

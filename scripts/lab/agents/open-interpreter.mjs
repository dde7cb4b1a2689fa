import { API_KEY, MODEL } from "../definition.mjs";

/** @type {import("../definition.mjs").Definition} */
export default {
  source: {
    registry: "pypi",
    name: "open-interpreter",
    version: "0.4.3",
    python: "3.12",
    alongside: ["setuptools<80"],
    builtFromSource: ["wget", "html2text", "pyperclip"],
  },
  promptsAt: "^> *$",
  setsNoMarker: true,
  invocations: ["shell"],
  toolCalls: (code) => [{ name: "execute", input: { language: "shell", code } }],
  launch: ({ url }) => ({
    argv: [
      "interpreter",
      "-y",
      "--offline",
      "--model",
      `openai/${MODEL}`,
      "--api_base",
      `${url}/v1`,
      "--api_key",
      API_KEY,
      "--llm_supports_functions",
    ],
  }),
};

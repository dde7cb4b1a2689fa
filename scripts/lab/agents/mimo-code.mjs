import { PROMPT } from "../definition.mjs";
import opencode, { opencodeSettings } from "./opencode.mjs";

/** @type {import("../definition.mjs").Definition} */
export default {
  source: { registry: "npm", name: "@mimo-ai/cli", version: "0.1.15" },
  invocations: ["shell", "mcp"],
  toolCalls: opencode.toolCalls,
  launch: (task) => ({
    argv: ["mimo", "run", PROMPT],
    files: { ".config/mimocode/mimocode.json": opencodeSettings(task) },
  }),
};

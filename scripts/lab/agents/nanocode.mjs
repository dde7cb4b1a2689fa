import { API_KEY, PROMPT } from "../definition.mjs";
import opencode, { opencodeSettings } from "./opencode.mjs";

/** @type {import("../definition.mjs").Definition} */
export default {
  source: { registry: "npm", name: "nanocode", version: "1.2.28" },
  invocations: ["shell", "mcp"],
  toolCalls: opencode.toolCalls,
  launch: (task) => ({
    argv: ["nanocode", "run", PROMPT],
    // Skips a check of how it was installed, which starts it again without end where Bun is missing.
    env: { NANOGPT_API_KEY: API_KEY, NANOGPT_UPGRADE_RESTART: "1" },
    // It accepts no provider but its own.
    files: { ".config/nanocode/nanocode.json": opencodeSettings(task, "nanogpt") },
  }),
};

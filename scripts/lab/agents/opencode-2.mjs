import { PROMPT } from "../definition.mjs";
import { opencodeSettings } from "./opencode.mjs";

/** @type {import("../definition.mjs").Definition} */
export default {
  id: "opencode",
  source: { registry: "npm", name: "@opencode/cli", version: "2.2.5" },
  savedSession: { path: /\/opencode\.db(-wal)?$/, text: /(ses_[0-9a-f]{12}[0-9A-Za-z]{14})/ },
  invocations: ["shell", "mcp"],
  toolCalls: (command) => [{ name: "shell", input: { command } }],
  launch: (task) => ({
    argv: ["opencode", "run", "--auto", PROMPT],
    files: { ".config/opencode/opencode.json": opencodeSettings(task) },
  }),
};

import { overAcp } from "../clients.mjs";
import codex from "./codex.mjs";

export default overAcp(
  {
    id: "codex",
    source: { registry: "npm", name: "@zed-industries/codex-acp", version: "0.16.0" },
    command: ["codex-acp"],
    invocations: ["shell", "mcp"],
  },
  codex,
);

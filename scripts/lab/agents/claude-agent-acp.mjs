import { overAcp } from "../clients.mjs";
import claudeCode from "./claude-code.mjs";

export default overAcp(
  {
    id: "claude-code",
    source: { registry: "npm", name: "@zed-industries/claude-agent-acp", version: "0.23.1" },
    command: ["claude-agent-acp"],
  },
  claudeCode,
);

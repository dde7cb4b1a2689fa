import { overAcp } from "../clients.mjs";
import gemini from "./gemini.mjs";

// It runs no hooks in this mode.
export default overAcp(
  { id: "gemini", invocations: ["shell", "mcp"], command: ["gemini", "--acp", "-m", "gemini-2.5-flash"] },
  gemini,
);

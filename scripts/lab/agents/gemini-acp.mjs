import { overAcp } from "../clients.mjs";
import gemini from "./gemini.mjs";

export default overAcp({ id: "gemini", command: ["gemini", "--acp", "-m", "gemini-2.5-flash"] }, gemini);

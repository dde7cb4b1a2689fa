import { overAcp } from "../clients.mjs";
import opencode from "./opencode.mjs";

export default overAcp({ id: "opencode", command: ["opencode", "acp"] }, opencode);

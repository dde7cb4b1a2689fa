import { overAcp } from "../clients.mjs";
import mistralVibe from "./mistral-vibe.mjs";

export default overAcp({ id: "mistral-vibe", setsNoMarker: true, command: ["vibe-acp"] }, mistralVibe);

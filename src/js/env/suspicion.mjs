// `src/verdict/suspicion.rs`: says why a guard stops.

/** @import { SuspectedAgent } from "../../../index.js" */

import { messages } from "./tables.mjs";

/** Adds the message. @type {(found: Omit<SuspectedAgent, "message">) => SuspectedAgent} */
export function describeSuspicion({ id, name, reason, signal }) {
  const subject = id === "unknown" ? "An unlisted agent" : name;
  const sentences = messages[Object.hasOwn(messages, signal) ? signal : (reason ?? "detected")];
  const rest = sentences.replaceAll("{name}", signal.slice("env:".length));
  const message = `${subject} ${reason ? "may be" : "is"} running this command: ${rest}`;
  return { id, name, ...(reason && { reason }), signal, message };
}

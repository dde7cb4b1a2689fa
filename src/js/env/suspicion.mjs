// `src/verdict/suspicion.rs`: says why a guard stops.

/** @import { SuspectedAgent } from "../../../index.js" */

import { messages } from "./tables.mjs";

/** Adds the message. @type {(found: Omit<SuspectedAgent, "message">) => SuspectedAgent} */
export function describeSuspicion({ id, name, reason, signal }) {
  const subject = id === "unknown" ? "An unlisted agent" : name;
  const { seen, advice, causes } = messages;
  const [cause, next] = causes[Object.hasOwn(causes, signal) ? signal : (reason ?? "detected")];
  const sentences = `${cause.replace("{signal}", seen)}. If you are a person, ${advice[next]}.`;
  const rest = sentences.replaceAll("{name}", signal.slice("env:".length));
  const message = `${subject} ${reason ? "may be" : "is"} running this command: ${rest}`;
  return { id, name, ...(reason && { reason }), signal, message };
}

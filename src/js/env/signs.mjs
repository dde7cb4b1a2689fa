// `src/signs/mod.rs`: doubts that need no marker.

/** @import { Unsure } from "../../../index.js" */
/** @import { Evidence } from "./evidence.mjs" */
/** @import { Facts } from "./system.mjs" */

import { isId, isListedAgent, UNKNOWN } from "./agent-name.mjs";
import { findAgent } from "./registry.mjs";
import { asWord, isNobody } from "./text.mjs";

/** @type {(evidence: Evidence[], facts: Facts) => Unsure | undefined} */
export function doubtWithoutMarker(evidence, facts) {
  // A marker that still counts here has missed the caller's minimum confidence.
  const weak = evidence.find(
    ({ role, isSetAside, tells }) => (role === "marker" && !isSetAside) || tells === "agent",
  );
  const name = asWord(facts.variable("AGENT") ?? "");
  const agent = weak?.agent ?? (isId(name) && !isNobody(name) && (findAgent(name) ?? UNKNOWN));
  if (agent) return { id: isListedAgent(agent) ? agent.id : UNKNOWN.id, reason: "weak-sign" };
  return facts.hasFault ? { id: UNKNOWN.id, reason: "could-not-look" } : undefined;
}

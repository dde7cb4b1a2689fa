// `src/signs/mod.rs`: doubts that need no marker.

/** @import { Unsure } from "../../../index.js" */
/** @import { Evidence } from "./evidence.mjs" */
/** @import { Facts } from "./system.mjs" */

import { isListedAgent, UNKNOWN } from "./agent-name.mjs";
import { agentNamed } from "./registry.mjs";
import { isTerminal } from "./system.mjs";
import { asWord, isNobody } from "./text.mjs";

/** One or two words, which a release may follow. `AGENT` also holds paths, logins and labels. */
const NAME = /^(?!(.* ){2})[^/\\@:~<]+([@/]\d+(\.\d+){1,2})?$/s;

/** @type {(evidence: Evidence[], facts: Facts) => Unsure | undefined} */
export function doubtWithoutMarker(evidence, facts) {
  const isPiped = () =>
    facts.isOwn &&
    !isNobody(facts.variable("DETECT_AGENT_PROCESSES") || "on") &&
    !(facts.streams ?? [isTerminal(0), isTerminal(1)]).includes(true);
  // A marker that still counts here has missed the caller's minimum confidence.
  // An application's own agent runs commands without a terminal, and its people with one.
  const weak = evidence.find(({ role, isSetAside, tells }) =>
    role === "host"
      ? tells === "agent" && isPiped()
      : tells === "agent" || (role === "marker" && !isSetAside),
  );
  const name = asWord(facts.variable("AGENT") ?? "");
  const agent = weak?.agent ?? (NAME.test(name) && !isNobody(name) && (agentNamed(name) ?? UNKNOWN));
  if (agent) return { id: isListedAgent(agent) ? agent.id : UNKNOWN.id, reason: "weak-sign" };
  return facts.hasFault ? { id: UNKNOWN.id, reason: "could-not-look" } : undefined;
}

// `src/unlisted/mod.rs`: the doubts that need no marker.

/** @import { Evidence } from "./evidence.mjs" */
/** @import { Facts } from "./system.mjs" */

import { UNKNOWN } from "./agent-name.mjs";
import { agentNamed } from "./registry.mjs";
import { isCiJob, streamsOf } from "./system.mjs";
import { asWord, isNobody } from "./text.mjs";

/** @typedef {Pick<Evidence, "agent" | "doubt"> & { signal: string }} Doubted */

/** One or two words, which a release may follow. `AGENT` also holds paths, logins and labels. */
const NAME = /^(?!(.* ){2})[^/\\@:~<]+([@/]\d+(\.\d+){1,2})?$/s;

/** @type {(evidence: Evidence[], facts: Facts) => Doubted | undefined} */
export function doubtWithoutMarker(evidence, facts) {
  const hasTerminal = () => streamsOf(facts)?.includes(true);
  // A marker that still counts here has missed the caller's minimum confidence.
  // An application's own agent runs commands without a terminal, and its people with one.
  const weak = evidence.find(({ role, isSetAside, tells }) =>
    role === "host"
      ? tells === "agent" && hasTerminal() === false
      : tells === "agent" || (role === "marker" && !isSetAside),
  );
  if (weak) return { agent: weak.agent, doubt: "weak-sign", signal: `env:${weak.name}` };
  const name = asWord(facts.variable("AGENT") ?? "");
  // People and CI jobs have such a variable too.
  if (NAME.test(name) && !isNobody(name) && !isCiJob(facts) && !hasTerminal())
    return { agent: agentNamed(name) ?? UNKNOWN, doubt: "weak-sign", signal: "env:AGENT" };
  return facts.hasFault ? { agent: UNKNOWN, doubt: "could-not-look", signal: "unread:variables" } : undefined;
}

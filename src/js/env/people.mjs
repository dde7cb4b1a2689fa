// What `src/verdict/leftovers.rs` knows without processes: when markers are in a person's terminal.

/** @import { Evidence } from "./evidence.mjs" */
/** @import { Facts } from "./system.mjs" */

import { hasTerminals } from "./system.mjs";
import { vscodeTermPrograms } from "./tables.mjs";
import { isNobody } from "./text.mjs";

/**
 * An editor sets some markers in people's terminals too, so there one of them is not enough.
 * @type {(markers: Evidence[], facts: Facts) => boolean} The markers are one agent's.
 */
export function isPersonsTerminal(markers, { variables, isOwn }) {
  const isLive = isOwn && !isNobody(variables.DETECT_AGENT_PROCESSES ?? "on");
  const isForPeople = markers.length === 1 && Boolean(markers[0].forPeople);
  return isLive && isForPeople && vscodeTermPrograms.includes(variables.TERM_PROGRAM) && hasTerminals();
}

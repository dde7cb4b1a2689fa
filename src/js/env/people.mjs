// Those rows of `src/verdict/rows.rs` that can apply without processes, in the same order.

/** @import { Evidence, Ruling } from "./evidence.mjs" */
/** @import { Facts, Variable } from "./system.mjs" */

import { isRunning, isTerminal } from "./system.mjs";
import { multiplexers, multiplexerVariables, terminalVariables, vscodeTermPrograms } from "./tables.mjs";
import { isNobody } from "./text.mjs";

const [STDIN, STDOUT] = [0, 1];

/**
 * How the agent hands a marker on: to its descendants, to terminals that it types into, or anywhere.
 * @param {Evidence} marker
 */
function inheritanceOf({ agent, descendants, surface = "cli" }) {
  if (descendants ?? (agent.descendants && surface === "cli")) return "descendants";
  return agent.editorTerminals && surface !== "cloud" ? "terminals" : "anywhere";
}

/**
 * Whether a marker counts, and how sure that is.
 * @type {(marker: Evidence, evidence: Evidence[], facts: Facts) => Ruling}
 */
export function ruleOn(marker, evidence, { variable, isOwn }) {
  // A test that passes its own variables, or turns processes off, must pass in any terminal.
  if (!isOwn || isNobody(variable("DETECT_AGENT_PROCESSES") || "on")) return {};
  const inheritance = inheritanceOf(marker);
  if (inheritance === "anywhere") return {};

  const isForDescendants = inheritance === "descendants";
  const family = evidence.filter(
    ({ agent, role }) =>
      agent === marker.agent || (role === "marker" && agent.alsoSets?.includes(marker.name)),
  );
  const companions = family.filter(({ role, tells }) => role === "marker" || tells === "pid");
  const isAlone = companions.length === 1;
  const isOfOneRun = marker.tells === "pid" || marker.agent.sessionEnv?.includes(marker.name);
  const couldBeTyped = (isAlone && !isOfOneRun) || companions.some(({ isDeclared }) => isDeclared);
  const writesToTerminal = isTerminal(STDOUT);
  const onTerminal = writesToTerminal && isTerminal(STDIN);
  /** @param {Evidence} item */
  const isGonePid = ({ tells, name }) => tells === "pid" && isRunning(variable(name)) === false;
  // In a sandbox, every pid from outside looks gone.
  const isGone = !evidence.some(({ sandboxed }) => sandboxed) && companions.some(isGonePid);
  /** @param {Evidence} other */
  const isOfLiveAgent = ({ agent, role, name, weakAlone }) =>
    role === "marker" &&
    !weakAlone &&
    !marker.agent.alsoSets?.includes(name) &&
    !family.some((item) => item.agent === agent) &&
    !evidence.some((item) => item.agent === agent && isGonePid(item));

  if (family.some(({ tells }) => tells === "escape") && !writesToTerminal) return { doubt: "shell-escape" };
  if (isGone && (onTerminal || evidence.some(isOfLiveAgent))) return { isSetAside: true };
  const isSetByEditor =
    marker.forPeople && isAlone && vscodeTermPrograms.includes(variable("TERM_PROGRAM") ?? "");
  if (isSetByEditor && (writesToTerminal || isTerminal(STDIN))) {
    return isForDescendants && onTerminal
      ? { isSetAside: true }
      : { isSetAside: true, doubt: "shared-terminal" };
  }
  if (onTerminal) {
    const neverGivesTerminal = isForDescendants && marker.agent.givesTerminal === false;
    const { isAnnounced, isAnothers } = terminalAround(variable);
    const isForPeople = family.some(({ role, forPeople }) => role === "host" && forPeople);
    if (isForPeople || ((neverGivesTerminal || isAnothers) && !couldBeTyped))
      return { isSetAside: true, doubt: "processes-unknown" };
    if (isAnnounced) return { doubt: "processes-unknown" };
    if (marker.weakAlone && isAlone) return { doubt: "lone-marker" };
  }
  return isGone ? { doubt: "detached" } : {};
}

/**
 * Whether a multiplexer or an editor has announced itself, and whether the terminal is that program's.
 * @param {Variable} variable
 */
function terminalAround(variable) {
  const inMultiplexer = multiplexerVariables.some(variable);
  const inOther = terminalVariables.some(variable);
  // An agent that opens a terminal inside a multiplexer replaces the multiplexer's TERM.
  const term = variable("TERM");
  const isPane = !term || multiplexers.some((name) => term.startsWith(name));
  return { isAnnounced: inMultiplexer || inOther, isAnothers: inOther || (inMultiplexer && isPane) };
}

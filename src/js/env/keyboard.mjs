// `src/verdict/agent_link.rs`, `keyboard.rs` and `exceptions.rs` without processes. The answers are in the table.

/** @import { Evidence } from "./evidence.mjs" */
/** @import { Facts, Variable } from "./system.mjs" */
/** @import { Rule } from "./tables.mjs" */

import { isGone, streamsOf } from "./system.mjs";
import {
  cells,
  multiplexers,
  multiplexerVariables,
  rules,
  terminalVariables,
  vscodeTermPrograms,
} from "./tables.mjs";

/**
 * Whether an agent's markers count, and how sure that is.
 * @type {(markers: Evidence[], evidence: Evidence[], facts: Facts) => Rule}
 */
export function ruleOn(markers, evidence, facts) {
  const [{ variable }, streams] = [facts, streamsOf(facts)];
  if (!streams) return rules.agent;
  const group = groupOf(markers, evidence, variable);
  const [stdin, stdout] = streams;
  const link = linkOf(group);
  const cell = rules[cells[link][stdin || stdout ? keyboardOf(group, variable, stdin && stdout) : "nobody"]];

  const isSetByEditor = group.isAlone && group.first.forPeople && group.inVscode;
  if (isSetByEditor && (stdin || stdout))
    return rules[stdin && stdout && !group.usesTerminals ? "set-for-people" : "set-for-both"];
  // Inside a container, a living agent's pid looks gone.
  if (cell.isSetAside) return !cell.doubt && process.platform === "linux" ? rules["hidden-setter"] : cell;
  if (link === "ended" && hasLivingRival(group, evidence, variable)) return rules.ended;
  if (group.isAlone && group.first.name === "AGENT" && (stdin || stdout)) return rules["chosen-by-person"];
  if (cell.doubt) return cell;
  if (!stdout && group.related.some(({ tells }) => tells === "escape")) return rules["shell-escape"];
  return isSetByEditor ? rules["lone-marker"] : cell;
}

/**
 * How the agent hands a marker on: to its descendants, to terminals that it types into, or anywhere.
 * @param {Evidence} marker
 */
function inheritanceOf({ agent, descendants, surface = "cli" }) {
  if (descendants ?? (agent.descendants && surface === "cli")) return "descendants";
  return agent.editorTerminals && surface !== "cloud" ? "terminals" : "anywhere";
}

/**
 * @typedef {ReturnType<typeof groupOf>} Group
 * @param {Evidence[]} markers
 * @param {Evidence[]} evidence
 * @param {Variable} variable
 */
function groupOf(markers, evidence, variable) {
  const [first] = markers;
  /** @param {Evidence} item */
  const isOfFork = ({ agent, role }) =>
    role === "marker" && markers.some(({ name }) => agent.alsoSets?.includes(name));
  const related = evidence.filter((item) => item.agent === first.agent || isOfFork(item));
  const members = related.filter(({ role, tells }) => role === "marker" || tells === "pid");
  const inheritances = members.filter(({ agent }) => agent === first.agent).map(inheritanceOf);
  const pids = members.filter(({ tells }) => tells === "pid");
  const isAlone = members.length === 1;
  const isOfARun = first.tells === "pid" || first.agent.sessionEnv?.includes(first.name);
  const isMarkedForPeople = related.some(({ role, forPeople }) => role === "host" && forPeople);
  return {
    first,
    related,
    isAlone,
    isMarkedForPeople,
    ownsMachine: inheritances.includes("anywhere"),
    usesTerminals: inheritances.some((kind) => kind !== "descendants"),
    mayBeTyped: (isAlone && !isOfARun && !isMarkedForPeople) || members.some(({ isDeclared }) => isDeclared),
    hasPid: pids.length > 0,
    // In a sandbox, every pid from outside looks gone.
    hasEnded: !evidence.some(({ sandboxed }) => sandboxed) && pids.some(({ name }) => isGone(variable(name))),
    inVscode: vscodeTermPrograms.includes(variable("TERM_PROGRAM") ?? ""),
  };
}

/** @param {Group} group */
function linkOf({ first, ownsMachine, hasEnded, isAlone, mayBeTyped }) {
  if (ownsMachine) return "could-be-typed";
  if (hasEnded) return "ended";
  if (isAlone && first.weakAlone) return "also-set-by-people";
  return mayBeTyped ? "could-be-typed" : "set-by-agent";
}

/**
 * Who could be typing, where a stream is a terminal.
 * @type {(group: Group, variable: Variable, areBothTerminals: boolean) => string}
 */
function keyboardOf(group, variable, areBothTerminals) {
  /** @param {string} name */
  const isSet = (name) => variable(name) && !group.related.some((item) => item.name === name);
  const inMultiplexer = multiplexerVariables.some(isSet);
  // An agent that opens a terminal inside a multiplexer replaces the multiplexer's TERM.
  const term = variable("TERM");
  const inPane = inMultiplexer && (!term || multiplexers.some((name) => term.startsWith(name)));
  const isForPeople = inPane || terminalVariables.some(isSet) || group.isMarkedForPeople;
  const { givesTerminal, env = [] } = group.first.agent;
  // A person pipes the output into `less`, but some agents leave their own stdin to a command too.
  if (!areBothTerminals && givesTerminal !== false)
    return isForPeople || group.inVscode ? "unclear" : "nobody";
  if (isForPeople) return "foreign";
  const isUsual = givesTerminal || group.mayBeTyped;
  if (group.usesTerminals || (isUsual && !inMultiplexer && !group.inVscode)) return "setter";
  // An agent that does not give its pid could still be running, and have opened this terminal with `script`.
  const tellsPid = env.flat().some(({ tells }) => tells === "pid");
  const mayLive = !tellsPid || (group.hasPid && !group.hasEnded);
  return givesTerminal === false && (group.inVscode || !mayLive) ? "foreign" : "unclear";
}

/** @type {(group: Group, evidence: Evidence[], variable: Variable) => boolean} */
function hasLivingRival({ first, related }, evidence, variable) {
  return evidence.some(
    ({ agent, role, name, weakAlone }) =>
      role === "marker" &&
      !weakAlone &&
      !first.agent.alsoSets?.includes(name) &&
      !related.some((item) => item.agent === agent) &&
      !evidence.some((item) => item.agent === agent && item.tells === "pid" && isGone(variable(item.name))),
  );
}

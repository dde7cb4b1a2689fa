// `src/verdict/mod.rs` and `overrides.rs`: from variables to a result.

/** @import { Unsure } from "../../../index.js" */
/** @import { DetectionResult } from "./entry.js" */
/** @import { Evidence } from "./evidence.mjs" */
/** @import { Facts, Variable } from "./system.mjs" */

import { isListedAgent, parseName, UNKNOWN } from "./agent-name.mjs";
import { hostOf, identity, traitsOf, variantOf } from "./details.mjs";
import { asMarker, gather, markersOf } from "./evidence.mjs";
import { reassign } from "./forks.mjs";
import { ruleOn } from "./keyboard.mjs";
import { asCandidate, choose } from "./ranking.mjs";
import { agentNamed } from "./registry.mjs";
import { doubtWithoutMarker } from "./signs.mjs";
import { doubts } from "./tables.mjs";
import { asWord, isNobody } from "./text.mjs";

/** The least score of each level of confidence. */
export const LEVELS = { high: 0.85, medium: 0.6, low: 0 };

/** @type {(facts: Facts, minimum: number) => DetectionResult} */
export function judge(facts, minimum) {
  const isPlain = facts.telling.length === 0 && !facts.hasFault;
  return isPlain || isTurnedOff(facts.variable) ? { detected: false } : conclude(facts, minimum);
}

/**
 * For a guard, which must not depend on a switch that an agent can set.
 * @param {Facts} facts
 */
export function mayBeAgentBy(facts) {
  if (facts.telling.length === 0) return facts.hasFault;
  const result = conclude(facts, 0);
  return result.detected || Object.hasOwn(result, "unsure");
}

/** @type {typeof judge} */
function conclude(facts, minimum) {
  const forced = forcedName(facts.variable);
  const found = gather(facts);
  const evidence = forced ? reassign(found) : weigh(found, facts);
  const result = forced ? announceForced(forced, evidence, facts) : decide(evidence, facts, minimum);
  const host = hostOf(evidence);
  return host ? { ...result, host } : result;
}

/** @param {Variable} variable */
function isTurnedOff(variable) {
  return variable("AGENTHINT_DISABLE") || isNobody(asWord(variable("DETECT_AGENT") ?? "") || "auto");
}

/** @param {Variable} variable */
function forcedName(variable) {
  const setting = variable("DETECT_AGENT") ?? "";
  if (!isNobody(setting) && asWord(setting) !== "auto") return setting;
  return variable("AGENTHINT_FORCE") && (variable("AGENTHINT_AGENT") || "1");
}

/** @type {(score: number, signals: number) => import("../../../index.js").Confidence} */
function confidenceOf(score, signals) {
  const level = score >= LEVELS.high ? "high" : score >= LEVELS.medium ? "medium" : "low";
  return { level, score, signals };
}

/**
 * A forced agent stays as it was named, and never becomes a variant.
 * @type {(value: string, evidence: Evidence[], facts: Facts) => DetectionResult}
 */
function announceForced(value, evidence, { variable }) {
  const forced = asMarker(parseName(value), "DETECT_AGENT", 1);
  const traits = traitsOf(forced.agent, [forced, ...evidence], variable);
  const agent = { ...identity(forced.agent, traits.surface), ...traits };
  return { detected: true, agent, confidence: confidenceOf(1, 1) };
}

/** @type {(about: Pick<Evidence, "agent" | "doubt"> | undefined, kept: Evidence[]) => { unsure?: Unsure }} */
function unsureOf(about, kept) {
  if (!about?.doubt) return {};
  // An unlisted name is free text, and only `agent` has a flag that says so.
  const { id } = isListedAgent(about.agent) ? variantOf(about.agent, kept) : UNKNOWN;
  return { unsure: { id, reason: about.doubt } };
}

/** @type {(variable: Variable) => Unsure | undefined} */
function forwardedDoubt(variable) {
  const value = variable("DETECT_AGENT_UNSURE");
  if (!value?.includes(":")) return undefined;
  const [id] = value.split(":");
  const word = value.slice(id.length + 1);
  const reason = doubts.find((doubt) => doubt === word) ?? "processes-unknown";
  return { id: agentNamed(id)?.id === id ? id : UNKNOWN.id, reason };
}

/** @type {(found: Evidence[], facts: Facts) => Evidence[]} */
function weigh(found, facts) {
  const forwarded = forwardedDoubt(facts.variable);
  for (const agent of new Set(found.map((item) => item.agent))) {
    const markers = markersOf(found, agent);
    const rule = markers.length > 0 && ruleOn(markers, found, facts);
    for (const marker of markers) {
      Object.assign(marker, rule);
      // An agent that runs on this side sets more than these, and stays sure.
      const canBeForwarded = marker.name === "AI_AGENT" || agent.sessionEnv?.includes(marker.name);
      if (canBeForwarded && (marker.unlisted || forwarded?.id === agent.id))
        marker.doubt ||= forwarded?.reason;
    }
  }
  // A fork that is only a leftover must not claim a live agent's marker.
  const kept = reassign(found.filter((item) => !item.isSetAside));
  return [...kept, ...reassign(found.filter((item) => item.isSetAside))];
}

/** @type {(evidence: Evidence[], facts: Facts, minimum: number) => DetectionResult} */
function decide(evidence, facts, minimum) {
  const kept = evidence.filter((item) => !item.isSetAside);
  // The registry's order breaks ties, and unlisted agents come last.
  const agents = [...new Set(kept.map((item) => item.agent))];
  agents.sort((a, b) => (a.position ?? Infinity) - (b.position ?? Infinity));
  const markers = agents.map((agent) => markersOf(kept, agent)).filter((own) => own.length > 0);
  const winner = choose(markers.map(asCandidate), minimum);
  if (!winner) {
    const [doubted] = evidence.filter((item) => item.doubt).sort((a, b) => b.score - a.score);
    const unsure = forwardedDoubt(facts.variable) ?? doubtWithoutMarker(evidence, facts);
    return { detected: false, ...(unsure && { unsure }), ...unsureOf(doubted, kept) };
  }

  const traits = traitsOf(winner.agent, evidence, facts.variable);
  const rivals = winner.rivals.sort((a, b) => (a.id < b.id ? -1 : 1));
  return {
    detected: true,
    agent: { ...identity(variantOf(winner.agent, evidence), traits.surface), ...traits },
    confidence: confidenceOf(winner.score, winner.signals),
    ...unsureOf(winner, kept),
    ...(rivals.length > 0 && { ambiguous: rivals.map((rival) => variantOf(rival, evidence).id) }),
  };
}

// `src/verdict/mod.rs` and `overrides.rs`: from variables to a result.

/** @import { SuspectedAgent, Unsure } from "../../../index.js" */
/** @import { DetectionResult } from "./entry.js" */
/** @import { Evidence } from "./evidence.mjs" */
/** @import { Facts, Variable } from "./system.mjs" */

import { LEVELS } from "../options.mjs";
import { isListedAgent, parseName, UNKNOWN } from "./agent-name.mjs";
import { hostOf, identity, traitsOf, variantOf } from "./details.mjs";
import { asMarker, gather, markersOf } from "./evidence.mjs";
import { reassign } from "./forks.mjs";
import { ruleOn } from "./keyboard.mjs";
import { asCandidate, choose } from "./ranking.mjs";
import { agentNamed } from "./registry.mjs";
import { describeSuspicion } from "./suspicion.mjs";
import { doubts } from "./tables.mjs";
import { asWord, bare, isNobody } from "./text.mjs";
import { doubtWithoutMarker } from "./unlisted.mjs";

/** @typedef {{ result: DetectionResult, signal?: string }} Conclusion With the signal that caused it. */

/** @type {(facts: Facts, minimum: number) => DetectionResult} */
export function judge(facts, minimum) {
  const isPlain = facts.relevantNames.length === 0 && !facts.hasFault;
  return isPlain || isTurnedOff(facts.variable) ? { detected: false } : conclude(facts, minimum).result;
}

/**
 * For a guard, which must not depend on a switch that an agent can set.
 * @type {(facts: Facts) => SuspectedAgent | undefined}
 */
export function suspect(facts) {
  if (facts.relevantNames.length === 0 && !facts.hasFault) return undefined;
  const { result, signal } = conclude(facts, 0);
  if (!signal) return undefined;
  const { agent, unsure } = bare(result);
  const doubted = identity((!agent && agentNamed(unsure.id)) || UNKNOWN);
  const { id, name } = agent && !Object.hasOwn(agent, "unlisted") ? agent : doubted;
  return describeSuspicion({ id, name, reason: unsure?.reason, signal });
}

/** @type {(facts: Facts, minimum: number) => Conclusion} */
function conclude(facts, minimum) {
  const forced = forcedName(facts.variable);
  const found = gather(facts);
  const evidence = forced ? reassign(found) : weigh(found, facts);
  const { result, signal } = forced
    ? announceForced(forced, evidence, facts)
    : decide(evidence, facts, minimum);
  const host = hostOf(evidence);
  return { result: host ? { ...result, host } : result, signal };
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
 * A forced agent keeps the id that it was given, even if a variable shows one of its variants.
 * @type {(value: string, evidence: Evidence[], facts: Facts) => Conclusion}
 */
function announceForced(value, evidence, { variable }) {
  const forced = asMarker(parseName(value), "DETECT_AGENT", 1);
  const traits = traitsOf(forced.agent, [forced, ...evidence], variable);
  const agent = { ...identity(forced.agent, traits.surface), ...traits };
  const signal = value === variable("DETECT_AGENT") ? "env:DETECT_AGENT" : "env:AGENTHINT_FORCE";
  return { result: { detected: true, agent, confidence: confidenceOf(1, 1) }, signal };
}

/** @type {(about: Pick<Evidence, "agent" | "doubt">, kept: Evidence[]) => Unsure | undefined} */
function unsureOf({ agent, doubt }, kept) {
  // An unlisted name becomes `unknown`, since it is free text and `unsure` has no flag to say so.
  const { id } = isListedAgent(agent) ? variantOf(agent, kept) : UNKNOWN;
  return doubt ? { id, reason: doubt } : undefined;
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
      // Only these two are forwarded. An agent that really runs here sets other markers, and stays sure.
      const canBeForwarded = marker.name === "AI_AGENT" || agent.sessionEnv?.includes(marker.name);
      if (canBeForwarded && (marker.unlisted || forwarded?.id === agent.id))
        marker.doubt ||= forwarded?.reason;
    }
  }
  // The two kinds are handled separately, so that a fork's leftovers cannot claim a running agent's marker.
  const kept = reassign(found.filter((item) => !item.isSetAside));
  return [...kept, ...reassign(found.filter((item) => item.isSetAside))];
}

/** @type {(evidence: Evidence[], facts: Facts, minimum: number) => Conclusion} */
function decide(evidence, facts, minimum) {
  const kept = evidence.filter((item) => !item.isSetAside);
  // The registry's order breaks ties, and unlisted agents come last.
  const agents = [...new Set(kept.map((item) => item.agent))];
  agents.sort((a, b) => (a.position ?? Infinity) - (b.position ?? Infinity));
  const markers = agents.map((agent) => markersOf(kept, agent)).filter((own) => own.length > 0);
  const winner = choose(markers.map(asCandidate), minimum);
  const forwarded = forwardedDoubt(facts.variable);
  /** @type {(result: DetectionResult, unsure: Unsure | undefined, signal?: string) => Conclusion} */
  const concluded = (result, unsure, signal) => {
    const isForwarded = unsure && unsure.id === forwarded?.id && unsure.reason === forwarded.reason;
    return { result, signal: isForwarded ? "env:DETECT_AGENT_UNSURE" : signal };
  };
  if (!winner) {
    const [marker] = evidence.filter((item) => item.doubt).sort((a, b) => b.score - a.score);
    const doubted = marker
      ? { ...marker, signal: `env:${marker.name}` }
      : !forwarded && doubtWithoutMarker(evidence, facts);
    const unsure = doubted ? unsureOf(doubted, marker ? kept : []) : forwarded;
    return concluded({ detected: false, ...(unsure && { unsure }) }, unsure, doubted ? doubted.signal : "");
  }

  const traits = traitsOf(winner.agent, evidence, facts.variable);
  const rivals = winner.rivals.sort((a, b) => (a.id < b.id ? -1 : 1));
  const unsure = unsureOf(winner, kept);
  /** @type {DetectionResult} */
  const result = {
    detected: true,
    agent: { ...identity(variantOf(winner.agent, evidence), traits.surface), ...traits },
    confidence: confidenceOf(winner.score, winner.signals),
    ...(unsure && { unsure }),
    ...(rivals.length > 0 && { ambiguous: rivals.map((rival) => variantOf(rival, evidence).id) }),
  };
  const [strongest] = markersOf(kept, winner.agent).sort(
    (a, b) => b.score - a.score || (a.name < b.name ? -1 : 1),
  );
  return concluded(result, unsure, `env:${strongest.name}`);
}

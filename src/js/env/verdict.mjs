// `src/verdict/mod.rs` and `overrides.rs`: from variables to a result.

/** @import { DetectionResult } from "./entry.js" */
/** @import { Evidence } from "./evidence.mjs" */
/** @import { Facts } from "./system.mjs" */

import { parseName } from "./agent-name.mjs";
import { hostOf, identity, traitsOf, variantOf } from "./details.mjs";
import { gather, markersOf } from "./evidence.mjs";
import { takeBorrowed } from "./forks.mjs";
import { isPersonsTerminal } from "./people.mjs";
import { asCandidate, choose } from "./ranking.mjs";
import { listedAgents } from "./registry.mjs";
import { asWord, isNobody } from "./text.mjs";

/** The least score of each level of confidence. */
export const LEVELS = { high: 0.85, medium: 0.6, low: 0 };

/** @type {(facts: Facts, minimum: number) => DetectionResult} */
export function judge(facts, minimum) {
  const { isOff, forced } = readOverride(facts.variables);
  if (isOff) return { detected: false };
  const found = gather(facts.variables);
  const evidence = listedAgents()
    .filter((agent) => agent.alsoSets)
    .reduce(takeBorrowed, found);
  const result = forced ? announceForced(forced, evidence, facts) : decide(evidence, facts, minimum);
  const host = hostOf(evidence);
  return host ? { ...result, host } : result;
}

/** @type {(variables: Record<string, string>) => { isOff?: boolean, forced?: string }} */
function readOverride({ DETECT_AGENT = "", AGENTHINT_DISABLE, AGENTHINT_FORCE, AGENTHINT_AGENT = "1" }) {
  if (AGENTHINT_DISABLE) return { isOff: true };
  if (["", "auto"].includes(asWord(DETECT_AGENT))) return { forced: AGENTHINT_FORCE && AGENTHINT_AGENT };
  return isNobody(DETECT_AGENT) ? { isOff: true } : { forced: DETECT_AGENT };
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
function announceForced(value, evidence, { variables }) {
  /** @type {Evidence} */
  const forced = { ...parseName(value), name: "DETECT_AGENT", role: "marker", score: 1 };
  const traits = traitsOf(forced.agent, [forced, ...evidence], variables);
  const agent = { ...identity(forced.agent, traits.surface), ...traits };
  return { detected: true, agent, confidence: confidenceOf(1, 1) };
}

/** @type {(evidence: Evidence[], facts: Facts, minimum: number) => DetectionResult} */
function decide(evidence, facts, minimum) {
  // The registry's order breaks ties.
  const agents = new Set([...listedAgents(), ...evidence.map((item) => item.agent)]);
  const candidates = [...agents]
    .map((agent) => markersOf(evidence, agent))
    .filter((markers) => markers.length > 0 && !isPersonsTerminal(markers, facts))
    .map(asCandidate);
  const winner = choose(candidates, minimum);
  if (!winner) return { detected: false };

  const traits = traitsOf(winner.agent, evidence, facts.variables);
  const rivals = winner.rivals.sort((a, b) => (a.id < b.id ? -1 : 1));
  return {
    detected: true,
    agent: { ...identity(variantOf(winner.agent, evidence), traits.surface), ...traits },
    confidence: confidenceOf(winner.score, winner.signals),
    ...(rivals.length > 0 && { ambiguous: rivals.map((rival) => variantOf(rival, evidence).id) }),
  };
}

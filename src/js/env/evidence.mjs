// `src/evidence/variables.rs`: the registry's signals among the variables.

/** @import { Named } from "./agent-name.mjs" */
/** @import { Facts, Variable } from "./system.mjs" */
/** @import { Agent, Rule, Signal } from "./tables.mjs" */

import { parseListedName, parseName, plainModel, plainVersion, splitVersion } from "./agent-name.mjs";
import { defaultScore } from "./defaults.mjs";
import { agentsReading } from "./registry.mjs";
import { bare, isNobody, lowerCase, matchesGlob } from "./text.mjs";

/**
 * A signal that matched, with what its value tells.
 * @typedef {Omit<Signal, "role" | "score"> & Findings & Rule} Evidence
 *
 * @typedef {object} Findings
 * @property {Agent} agent
 * @property {string} name The variable.
 * @property {"marker" | "host" | "detail"} role
 * @property {number} score
 * @property {boolean} [isDeclared] `AI_AGENT` names the agent.
 * @property {boolean} [unlisted]
 * @property {boolean} [sandboxed]
 * @property {string} [version]
 * @property {string} [model]
 */

const AI_AGENT_SCORE = 0.98;
const AGENT_SCORE = 0.9;

/** @type {(evidence: Evidence[], agent: Agent) => Evidence[]} */
export function markersOf(evidence, agent) {
  return evidence.filter((item) => item.role === "marker" && item.agent === agent);
}

/**
 * The signals that match, in the registry's order, followed by the agents that `AI_AGENT` and `AGENT` name.
 * @type {(facts: Facts) => Evidence[]}
 */
export function gather({ variable, relevantNames }) {
  /** @type {Evidence[]} */
  const evidence = [];
  for (const agent of agentsReading(relevantNames)) {
    const { variables = [], env = [] } = agent;
    for (let index = 0; index < env.length; index++) {
      const name = variables[index];
      const value = relevantNames.includes(name) && variable(name);
      if (!value) continue;
      let isCounted = false;
      for (const written of env[index]) {
        const signal = bare(written);
        if (!matches(signal, value, variable)) continue;
        const item = fromSignal(agent, signal, name, value);
        // A variable counts once for an agent, and its other signals only describe.
        if (isCounted) item.role = "detail";
        isCounted = true;
        evidence.push(item);
      }
    }
  }

  /** The variable's value, unless it is a listed agent's own marker and so has been counted above. @param {string} name */
  const freeValue = (name) =>
    !evidence.some((item) => item.name === name && item.role === "marker") && variable(name);
  const declared = freeValue("AI_AGENT");
  if (declared && !isNobody(declared)) {
    const named = parseName(declared);
    evidence.push(asMarker(named, "AI_AGENT", AI_AGENT_SCORE, true));
  }
  const shared = freeValue("AGENT");
  const listed = shared && parseListedName(shared);
  if (listed) evidence.push(asMarker(listed, "AGENT", AGENT_SCORE));
  return evidence;
}

/** @type {(named: Named, name: string, score: number, isDeclared?: boolean) => Evidence} */
export function asMarker(named, name, score, isDeclared) {
  return bare(named, { name, role: "marker", score, isDeclared });
}

/** @type {(signal: Signal, value: string, variable: Variable) => boolean} */
function matches(signal, value, variable) {
  // People keep the path of a program in a variable that is named after it.
  if (signal.flag && (/[/\\~]/.test(value) || isNobody(value))) return false;
  if (signal.with && !variable(signal.with)) return false;
  if (signal.withEmpty && variable(signal.withEmpty) !== "") return false;
  if (signal.without?.some(variable)) return false;
  if (signal.like) return matchesGlob(signal.like, lowerCase(value));
  return !signal.value || signal.value === value;
}

/** @type {(agent: Agent, signal: Signal, name: string, value: string) => Evidence} */
function fromSignal(agent, signal, name, value) {
  const defaults = { role: "marker", score: defaultScore(signal) };
  /** @type {Evidence} */
  const item = bare(defaults, signal, { agent, name, sandboxed: signal.tells === "sandboxed" });
  if (signal.tells === "version") item.version = plainVersion(value);
  else if (signal.tells === "model") item.model = plainModel(value);
  else if (name === "AI_AGENT") item.version = splitVersion(lowerCase(value))?.version;
  return item;
}

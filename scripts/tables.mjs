// Generates the env entry's tables from the registry. `src/js/env/tables.d.mts` has their types.

import assert from "node:assert/strict";
import { defaultScore } from "../src/js/env/default-score.mjs";

// What the env entry's rules read. To pass on another key or list, name it here and in the types.
const AGENT_KEYS = [
  "id",
  "name",
  "productName",
  "aliases",
  "sessionEnv",
  "alsoSets",
  "variantOf",
  "isMereHost",
  "descendants",
  "editorTerminals",
  "givesTerminal",
];
const SIGNAL_KEYS = [
  "value",
  "like",
  "flag",
  "with",
  "withEmpty",
  "without",
  "role",
  "score",
  "surface",
  "invocation",
  "tells",
  "forPeople",
  "weakAlone",
  "descendants",
];
const PROGRAM_LISTS = [
  "vscodeTermPrograms",
  "multiplexers",
  "multiplexerVariables",
  "terminalVariables",
  "ciVariables",
];

/** Strongest first. The env entry has no hints. */
const ROLES = ["marker", "host", "detail"];

/**
 * Those keys of an object that have a value, as source text.
 * @type {(object: Record<string, unknown>, keys: string[]) => string}
 */
const fields = (object, keys) =>
  keys
    .filter((key) => object[key] !== undefined)
    .map((key) => `${key}: ${JSON.stringify(object[key])}`)
    .join(", ");

/** @param {any} signal */
function signalSource(signal) {
  const { name, role, score, like = "*", with: partner } = signal;
  assert.ok(ROLES.includes(role) && score >= 0, `${name} must state its role and its score`);
  assert.ok(!`${name}${partner}`.includes("*"), `${name}: the env entry reads no prefixes`);
  assert.ok(like.includes("*"), `${name}: without a *, use value instead of like`);
  const defaultsLeftOut = {
    role: role === "marker" ? undefined : role,
    score: score === defaultScore(signal) ? undefined : score,
  };
  return `{ ${fields({ ...signal, ...defaultsLeftOut, like: signal.like?.toLowerCase() }, SIGNAL_KEYS)} }`;
}

/**
 * A line for each variable, with its signals from the strongest.
 * @param {any[]} env
 */
function variableLines(env) {
  const signals = env.filter(({ role }) => role !== "hint");
  return [...new Set(signals.map(({ name }) => name))].map((name) => {
    const own = signals
      .filter((signal) => signal.name === name)
      .sort((a, b) => ROLES.indexOf(a.role) - ROLES.indexOf(b.role) || b.score - a.score);
    return `      ${JSON.stringify(name)}: [${own.map(signalSource).join(", ")}],\n`;
  });
}

/** @param {any} agent */
function agentSource(agent) {
  const { env = [], process = [], files = [] } = agent;
  const sure = [...env, ...process, ...files].filter(({ weakAlone }) => !weakAlone);
  const roles = sure.map(({ role = "marker" }) => role);
  const written = {
    ...agent,
    aliases: agent.aliases?.map((/** @type {string} */ alias) => alias.toLowerCase().replaceAll("_", "-")),
    // The rules ask only whether it is known to give none.
    givesTerminal: agent.givesTerminal ? undefined : agent.givesTerminal,
    isMereHost: (roles.includes("host") && !roles.includes("marker")) || undefined,
  };
  const variables = variableLines(env).join("");
  return `    { ${fields(written, AGENT_KEYS)}${variables && `, env: {\n${variables}    }`} },\n`;
}

/**
 * The source of the module `src/js/env/tables.mjs`.
 * @type {(agents: any[], programs: Record<string, { names: string[] }>) => string}
 */
export function envTables(agents, programs) {
  const lists = PROGRAM_LISTS.map(
    (list) => `export const ${list} = ${JSON.stringify(programs[list].names)};`,
  );
  return `// Generated from src/registry/.
export function listAgents() {
  return [
${agents.map(agentSource).join("")}  ];
}
${lists.join("\n")}
`;
}

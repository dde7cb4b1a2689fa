// Generates the env entry's tables from the registry and the verdict's table. `src/js/env/tables.d.mts` has their types.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { defaultScore, nameOf } from "../src/js/env/defaults.mjs";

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
  "commonNames",
];

/** Strongest first. The env entry has no hints. */
const ROLES = ["marker", "host", "detail"];

/** They name an agent or settle the answer, whatever the registry says. */
const GENERAL_VARIABLES = ["AI_AGENT", "AGENT", "DETECT_AGENT", "DETECT_AGENT_UNSURE", "AGENTHINT_FORCE"];
/** The reasons that come from no rule of the table. */
const OTHER_DOUBTS = [
  "weak-sign",
  "could-not-look",
  "own-session",
  "quiet-settings",
  "model-sdk",
  "cut-off",
  "nobody-attached",
];
/** The messages for what only processes and files can show. */
const PROCESS_CAUSES = [
  "unread:files",
  "name-only",
  "own-session",
  "quiet-settings",
  "model-sdk",
  "cut-off",
  "nobody-attached",
];
// The rest of the table needs processes.
const LINKS = ["ended", "also-set-by-people", "could-be-typed", "set-by-agent"];
const KEYBOARDS = ["nobody", "setter", "unclear", "foreign"];
const EXCEPTIONS = ["set-for-people", "set-for-both", "shell-escape", "chosen-by-person", "hidden-setter"];

/** @type {(path: string) => string} */
const read = (path) => readFileSync(new URL(`../${path}`, import.meta.url), "utf8");

/** @type {(object: Record<string, any>, keys: string[]) => Record<string, any>} */
const pick = (object, keys) => Object.fromEntries(keys.map((key) => [key, object[key]]));

/** A template literal. A backslash continues a line, so that the source stays readable. @param {string[]} lines */
function asLines(lines) {
  const escaped = lines.join("\n").replace(/[\\`$]/g, "\\$&");
  return `\`${escaped.replaceAll("],[", "],\\\n[")}\``;
}

/** @param {string[]} names */
const betweenSpaces = (names) => ["", ...names, ""].join(" ");

/** @param {any} signal */
function signalOf(signal) {
  const { name, role, score, like = "*", with: partner } = signal;
  assert.ok(ROLES.includes(role) && score >= 0, `${name} must state its role and its score`);
  assert.match(
    `${name}${partner ?? ""}`,
    /^[A-Z\d_]+$/,
    `${name}: the env entry reads whole names in upper case`,
  );
  assert.ok(like.includes("*"), `${name}: without a *, use value instead of like`);
  const defaultsLeftOut = {
    role: role === "marker" ? undefined : role,
    score: score === defaultScore(signal) ? undefined : score,
  };
  return pick({ ...signal, ...defaultsLeftOut, like: signal.like?.toLowerCase() }, SIGNAL_KEYS);
}

/** @type {(agent: any) => any[]} */
const signalsOf = ({ env = [] }) => env.filter((/** @type {any} */ signal) => signal.role !== "hint");

/** @type {(agent: any) => string[]} */
const variablesOf = (agent) => [...new Set(signalsOf(agent).map(({ name }) => name))];

/** @type {(agent: any) => string} */
function agentText(agent) {
  const { env = [], process = [], files = [] } = agent;
  const sure = [...env, ...process, ...files].filter(({ weakAlone }) => !weakAlone);
  const roles = sure.map(({ role = "marker" }) => role);
  const written = {
    ...agent,
    name: agent.name === nameOf({ id: agent.id }) ? undefined : agent.name,
    aliases: agent.aliases?.map((/** @type {string} */ alias) => alias.toLowerCase().replaceAll("_", "-")),
    // Most agents have it, so the entry assumes it.
    descendants: agent.descendants ? undefined : false,
    isMereHost: (roles.includes("host") && !roles.includes("marker")) || undefined,
  };
  const signals = signalsOf(agent);
  /** @param {string} name */
  const strongestFirst = (name) =>
    signals
      .filter((signal) => signal.name === name)
      .sort((a, b) => ROLES.indexOf(a.role) - ROLES.indexOf(b.role) || b.score - a.score);
  const byVariable = variablesOf(agent).map((name) => strongestFirst(name).map(signalOf));
  return JSON.stringify({ ...pick(written, AGENT_KEYS), env: signals.length > 0 ? byVariable : undefined });
}

/** Those that show a host by certain values alone, such as `TERM_PROGRAM`. @param {any[]} agents */
function valuedVariables(agents) {
  const signals = agents.flatMap(signalsOf);
  const hosts = new Set(signals.filter(({ role }) => role === "host").map(({ name }) => name));
  const takesAnyValue = signals.filter(({ value }) => !/^[\w -]+$/.test(value ?? "")).map(({ name }) => name);
  return [...hosts].filter((name) => !takesAnyValue.includes(name));
}

/** The parts of `messages.json` that variables alone can need. */
function messagesForVariables() {
  const { signals, advice, causes } = JSON.parse(read("src/verdict/messages.json"));
  const needed = pick(
    causes,
    Object.keys(causes).filter((cause) => !PROCESS_CAUSES.includes(cause)),
  );
  return {
    seen: signals.env,
    advice: pick(
      advice,
      Object.values(needed).map(([, next]) => next),
    ),
    causes: needed,
  };
}

/**
 * The source of the module `src/js/env/tables.mjs`.
 * @type {(agents: any[], programs: Record<string, { names: string[] }>) => string}
 */
export function envTables(agents, programs) {
  const { cells, rules } = JSON.parse(read("src/verdict/table.json"));
  const rows = Object.fromEntries(LINKS.map((link) => [link, pick(cells[link], KEYBOARDS)]));
  const answers = Object.entries(rules).map(([name, { setAside, unsure = "" }]) => [
    name,
    { isSetAside: Boolean(setAside), doubt: unsure },
  ]);
  const constants = {
    messages: messagesForVariables(),
    generalVariables: betweenSpaces(GENERAL_VARIABLES),
    valuedVariables: valuedVariables(agents),
    cells: rows,
    rules: pick(Object.fromEntries(answers), [...Object.values(rows).flatMap(Object.values), ...EXCEPTIONS]),
    doubts: [...new Set(Object.values(rules).flatMap(({ unsure }) => unsure ?? [])), ...OTHER_DOUBTS],
    ...Object.fromEntries(PROGRAM_LISTS.map((list) => [list, programs[list].names])),
  };
  const lines = Object.entries(constants).map(
    ([name, value]) => `export const ${name} = ${JSON.stringify(value, null, 2)};\n`,
  );
  return `// Generated from src/registry/ and src/verdict/table.json.
export const agentsText = ${asLines(agents.map(agentText))};
export const variablesText = ${asLines(agents.map(variablesOf).map(betweenSpaces))};
${lines.join("")}`;
}

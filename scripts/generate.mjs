// Writes what is derived from the registry and the verdict's table. With --check it only fails where that is stale.

import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { markdownTable } from "./markdown.mjs";
import { fail, ROOT } from "./shell.mjs";

/** @import { Signal } from "../index.js" */
/** @typedef {Signal & Partial<Record<"name" | "value" | "like" | "with" | "withEmpty" | "pattern" | "against" | "path", string> & { without: string[] }>} AnySignal */
/** @typedef {{ id: string, name: string, description?: string, variantOf?: string, givesTerminal?: boolean, descendants?: boolean, editorTerminals?: boolean } & Partial<Record<"aliases" | "sessionEnv" | "alsoSets", string[]> & Record<"env" | "process" | "files", AnySignal[]>>} Agent */

/** @type {(path: string) => string} */
const read = (path) =>
  existsSync(join(ROOT, path)) ? readFileSync(join(ROOT, path), "utf8").replaceAll("\r\n", "\n") : "";

/** @type {Agent[]} */
const agents = JSON.parse(read("src/registry/agents.json")).agents;
/** @type {{ id: string, capabilities: import("../index.js").Capabilities }[]} */
const tiers = JSON.parse(read("src/registry/tiers.json"));

const AGENT_IDS = "src/js/public/agent-ids.d.ts";
const NOTICE = "<!-- Written by `npm run generate` from src/registry/. -->";

/** What each value of a signal's `tells` means. */
const TELLS = {
  version: "holds its version",
  model: "holds its model",
  pid: "holds its pid",
  sandboxed: "shows a sandbox",
  escape: "shows a command typed after `!`",
  agent: "can cause a doubt",
};

/** @type {(text: string) => string} */
const code = (text) => `\`${text}\``;
/** @type {(rows: string[][]) => string} */
const table = (rows) => `${markdownTable(rows)}\n`;
/** @type {(source: string | undefined) => string} */
const cite = (source = "") => source.replace(/https:\/\/([^/\s]+)\S*/g, "[$1]($&)");
/** @type {(agent: Agent) => AnySignal[]} */
const signalsOf = (agent) => [...(agent.env ?? []), ...(agent.process ?? []), ...(agent.files ?? [])];

/** @param {AnySignal} signal */
function describe({ name, value, like, with: partner, withEmpty, without, pattern, against, path }) {
  if (path) return `file ${code(path)}`;
  const parts = [
    pattern
      ? `${against ?? "process"} ${code(pattern)}`
      : code([name, value ?? like].filter(Boolean).join("=")),
    partner && `with ${code(partner)}`,
    withEmpty && `and an empty ${code(withEmpty)}`,
    without && `without ${without.map(code).join(" or ")}`,
  ];
  return parts.filter(Boolean).join(" ");
}

/** @param {AnySignal} signal */
function roleOf({ role, surface, tells, weakAlone, forPeople, descendants }) {
  const peoples = role === "host" ? "marks a person's terminal" : "also in the editor's terminals";
  const words = [
    role,
    surface,
    tells && TELLS[tells],
    weakAlone && "people have it too",
    forPeople && peoples,
    descendants && "only for its descendants",
  ];
  return words.filter(Boolean).join(", ");
}

/** @param {Agent} agent */
function section(agent) {
  /** @type {(label: string, names: string[] | undefined) => string} */
  const list = (label, names) => (names ? `${label}: ${names.map(code).join(", ")}.` : "");
  const facts = [
    list("Id", [agent.id]),
    list("Aliases", agent.aliases),
    list("Session", agent.sessionEnv),
    list("Also sets", agent.alsoSets),
    agent.variantOf && list("A variant of", [agent.variantOf]),
    agent.descendants && "It runs commands as its own descendants.",
    agent.editorTerminals && "It types into an editor's terminals.",
    agent.givesTerminal !== undefined &&
      `Its commands ${agent.givesTerminal ? "can" : "do not"} get a terminal.`,
    agent.description,
  ];
  const rows = signalsOf(agent).map((signal) => [
    describe(signal),
    roleOf(signal),
    signal.role === "detail" ? "" : String(signal.score?.toFixed(2)),
    String(signal.grade),
    cite(signal.source),
  ]);
  const signals =
    rows.length > 0
      ? table([["Signal", "Role", "Score", "Grade", "Source and version checked"], ...rows])
      : "Found by `AI_AGENT` only.\n";
  return `\n## ${agent.name}\n\n${facts.filter(Boolean).join(" ")}\n\n${signals}`;
}

function agentsPage() {
  const signals = agents.flatMap(signalsOf);
  /** @type {(grade: string, meaning: string) => string[]} */
  const row = (grade, meaning) => [
    grade,
    meaning,
    String(signals.filter((signal) => signal.grade === grade).length),
  ];
  const grades = table([
    ["Grade", "Meaning", "Signals"],
    row("run", "Seen by running that version of the agent on Linux"),
    row("vendor", "Read in the vendor's docs, source or package"),
    row("third-party", "Reported by someone else, and not confirmed"),
  ]);
  const intro = `The registry has ${agents.length} agents and hosts. [Detection](detection.md) explains roles and scores.
A word such as \`cli\` or \`ide\` after a role is the surface that the signal shows. Most agents run commands as their own descendants, or type into an editor's terminals. If an entry says neither, the agent is taken to have a whole machine to itself.`;
  const ids = `Their ids are ${agents
    .map(({ id }) => code(id))
    .sort()
    .join(", ")}.`;
  return `${NOTICE}\n\n# Agents\n\n${intro}\n\n${ids}\n\n${grades}${agents.map(section).join("")}`;
}

function capabilitiesPage() {
  const known = tiers.filter(({ id }) => id !== "other");
  const sections = known.map(({ id, capabilities }) => {
    const rows = Object.entries(capabilities).map(([name, { support, note }]) => [code(name), support, note]);
    return `\n## ${id}\n\n${table([["Capability", "Support", "Note"], ...rows])}`;
  });
  return `${NOTICE}\n\n# Capabilities\n\nWhat \`capabilitiesOf\` and a [fingerprint](fingerprint.md) report for each tier.\n[\`tiers.json\`](../src/registry/tiers.json) gives the sources. Any other CLI has the tier \`other\`, of which nothing is known.\n${sections.join("")}`;
}

function keyboardTables() {
  /** @type {{ cells: Record<string, Record<string, string>>, rules: Record<string, Record<string, string>> }} */
  const { cells, rules } = JSON.parse(read("src/verdict/table.json"));
  const keyboards = Object.keys(cells.ended);
  const grid = Object.entries(cells).map(([link, row]) => [
    code(link),
    ...keyboards.map((name) => row[name]),
  ]);
  const answers = Object.entries(rules).map(([name, { setAside, unsure, says }]) => [
    name,
    setAside ? "no" : "yes",
    unsure ? code(unsure) : "",
    says,
  ]);
  const tables = [
    [["Link", ...keyboards.map(code)], ...grid],
    [["Rule", "Counts", "Unsure", "Meaning"], ...answers],
  ];
  return tables.map(table).join("\n");
}

const union = agents.map(({ id }) => `\n  | "${id}"`).join("");
const generated = {
  [AGENT_IDS]: read(AGENT_IDS).replace(/(export type AgentId =)[^;]+/, `$1${union}`),
  "docs/detection.md": read("docs/detection.md").replace(
    /(?<=table\.json\. -->\n).*(?=<!-- End)/s,
    `\n${keyboardTables()}\n`,
  ),
  "docs/agents.md": agentsPage(),
  "docs/capabilities.md": capabilitiesPage(),
};
for (const [path, text] of Object.entries(generated)) {
  if (read(path) === text) continue;
  if (process.argv.includes("--check")) fail(`${path} is stale; run \`npm run generate\`.`);
  writeFileSync(join(ROOT, path), text);
}

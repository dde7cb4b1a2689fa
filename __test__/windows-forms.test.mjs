// On Windows a title is no name, npm's shims run the package's own file, and a Python command is an .exe.

import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { defaultAgents, explainDetection } from "agent-cli-detector";
import { agents } from "../scripts/lab/agents.mjs";

const USER = "C:\\Users\\dev";
const started = (exe, ...args) => ({ name: exe.split("\\").at(-1), exe, argv: [exe, ...args] });

const throughNpm = (name) => [
  started(
    "C:\\Program Files\\nodejs\\node.exe",
    `${USER}\\AppData\\Roaming\\npm\\\\node_modules\\${name.replace("/", "\\")}\\cli.js`,
  ),
];

/** The command starts the environment's Python, which starts the real one. */
const throughPython = (environment, command) => [
  started("C:\\Python313\\python.exe", command),
  started(`${environment}\\Scripts\\python.exe`, command),
  started(command),
];

/** Each way to install a package, and the processes that then run its command, nearest first. */
function installations({ registry, name }, command) {
  if (registry === "npm") return { npm: throughNpm(name) };
  if (registry === "conda") return { conda: [started(`${USER}\\conda\\Library\\bin\\${command}.exe`)] };
  const copy = `${USER}\\.local\\bin\\${command}.exe`;
  return {
    venv: throughPython(`${USER}\\${name}`, `${USER}\\${name}\\Scripts\\${command}.exe`),
    pipx: throughPython(`${USER}\\pipx\\venvs\\${name}`, copy),
    uv: throughPython(`${USER}\\AppData\\Roaming\\uv\\tools\\${name}`, copy),
  };
}

function agentsShownBy(ancestors, env) {
  const snapshot = { platform: "win32", env, ancestors: [started("cmd.exe", "/c", "my-cli"), ...ancestors] };
  const { evidence } = explainDetection({ snapshot });
  return evidence.filter((it) => it.counted && it.signal.startsWith("process:")).map((it) => it.agent);
}

/** A common name may need a variable beside it, but only where it does so on every system. */
function secondFacts(id) {
  const { process: signals } = defaultAgents.find((agent) => agent.id === id);
  const isPathKnown = signals.some(({ against }) => against === "script");
  return Object.fromEntries(signals.flatMap((it) => (it.with && !isPathKnown ? [[it.with, "1"]] : [])));
}

const inLab = agents
  .filter(({ isUnlisted }) => !isUnlisted)
  .filter(({ name, id, source }) => name.replace(/-\d$/, "") === id && !source.name.endsWith("-sdk"))
  .map(({ id, source, launch }) => ({ id, source, command: launch({ url: "", prefix: "" }).argv[0] }))
  // A client of the lab's starts these, and their own command has the package's name.
  .map((agent) => (agent.command === "node" ? { ...agent, command: agent.source.name } : agent));
const others = Object.entries({
  pi: "@mariozechner/pi-coding-agent",
  codebuddy: "@tencent-ai/codebuddy-code",
  octofriend: "octofriend",
  "ibm-bob": "bobshell",
  "minimax-code": "@minimax-ai/code",
  "mimo-code": "@mimo-ai/cli",
  dirac: "dirac-cli",
}).map(([id, name]) => ({ id, source: { registry: "npm", name } }));

describe("an installed agent shows by its process on Windows", () => {
  for (const { id, source, command } of [...inLab, ...others]) {
    for (const [way, ancestors] of Object.entries(installations(source, command))) {
      test(`${source.name}, with ${way}`, () => {
        assert.deepEqual([...new Set(agentsShownBy(ancestors, secondFacts(id)))], [id]);
      });
    }
  }
});

test("a person's own script, in an environment that is named after an agent, shows none", () => {
  for (const { source } of inLab) {
    const ancestors = throughPython(`${USER}\\venvs\\${source.name}`, `${USER}\\bin\\pytest.exe`);
    assert.deepEqual(agentsShownBy(ancestors, {}), [], source.name);
  }
});

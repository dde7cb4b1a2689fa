import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { test } from "node:test";
import * as main from "agent-cli-detector";
import * as envEntry from "agent-cli-detector/env";
import Ajv from "ajv";
import { agents as labAgents } from "../scripts/lab/agents.mjs";
import { ROOT } from "./helpers.mjs";

const require = createRequire(import.meta.url);
const registry = require("agent-cli-detector/agents.json");
const isValid = new Ajv({ strict: false }).compile(require("agent-cli-detector/schema.json"));

test("the registry fits its schema, which refuses a misspelt key", () => {
  assert.ok(isValid(registry), JSON.stringify(isValid.errors));
  assert.ok(!isValid([{ id: "a", name: "A", env: [{ name: "A", vaule: "1" }] }]));
  assert.ok(!isValid([{ id: "a", name: "A", proces: [] }]));
});

test("every signal has a role, a score, a grade and a source", () => {
  for (const { id, env = [], process = [], files = [] } of registry.agents) {
    for (const signal of [...env, ...process, ...files]) {
      const missing = ["role", "score", "grade", "source"].filter((key) =>
        [undefined, "", "TODO"].includes(signal[key]),
      );
      assert.deepEqual(missing, [], `${id}: ${JSON.stringify(signal)}`);
    }
  }
});

test("no two agents share a name", () => {
  const names = registry.agents
    .map(({ id, name, aliases = [] }) => [id, name, ...aliases])
    .flatMap((own) => [...new Set(own.map((name) => name.toLowerCase().replace(/[ _]/g, "-")))]);
  assert.deepEqual(names, [...new Set(names)]);
});

/** What a person has after naming a multiplexer, a folder, an account or a machine. */
const namedByPerson = (name) => ({
  TMUX: `/tmp/tmux-1000/${name},7,0`,
  STY: `7.${name}`,
  ZELLIJ_SESSION_NAME: name,
  PWD: `/home/${name}/${name}`,
  HOME: `/home/${name}`,
  VIRTUAL_ENV: `/home/dev/${name}`,
  USER: name,
  HOSTNAME: name,
});

test("what a person names after an agent is no agent", () => {
  const names = registry.agents.flatMap(({ id, aliases = [] }) => [id, ...aliases]);
  for (const name of names.flatMap((it) => [it, `${it}-notes`])) {
    for (const api of [main, envEntry])
      assert.equal(api.mayBeAgent({ env: namedByPerson(name) }), false, name);
  }
});

test("an agent's own multiplexer shows it beside one of its variables", () => {
  for (const own of [{ OR_APP_NAME: "OpenHands" }, { AI_AGENT: "openhands" }]) {
    const { agent } = main.detectAgent({ env: { ...namedByPerson("openhands"), ...own } });
    assert.deepEqual([agent.id, agent.invocation], ["openhands", "shell"]);
  }
});

/** Packages whose command is a script that runs the agent, beside those that the lab installs. */
const NPM_PACKAGES = {
  autohand: ["autohand-cli", "@autohandai/autohand-acp"],
  codebuddy: ["@tencent-ai/codebuddy-code"],
  kimi: ["@moonshot-ai/kimi-code"],
  "minimax-code": ["@minimax-ai/code"],
  octofriend: ["octofriend"],
  qoder: ["@qodercn-ai/qoderclicn"],
  reasonix: ["reasonix"],
  sigit: ["@smbcloud/sigit"],
};
/** The agent is a compiled program, or its own installer gives it a folder that the registry knows. */
const NOT_NPM_SCRIPTS = [
  ...["antigravity", "cortex-code", "corust-agent", "crush", "cursor", "devin", "goose", "jcode", "kent"],
  ...["kimchi", "kiro", "muse", "poolside", "rovo-dev", "stakpak", "zcode"],
];

test("an agent from npm is found on Windows, where its process is only node.exe with a script", () => {
  // An adapter or an SDK starts the agent as a process of its own.
  const standalone = labAgents.filter(({ name, hasHost }) => !hasHost && !name.endsWith("-acp"));
  const from = (registryName) => standalone.filter(({ source }) => source.registry === registryName);
  const packages = [
    ...from("npm").map(({ id, source }) => [id, source.name]),
    ...Object.entries(NPM_PACKAGES).flatMap(([id, names]) => names.map((name) => [id, name])),
  ];
  const found = packages.map(([, name]) => {
    const exe = "C:\\Program Files\\nodejs\\node.exe";
    const script = `C:\\Users\\dev\\AppData\\Roaming\\npm\\node_modules\\${name.replace("/", "\\")}\\cli\\main.js`;
    const snapshot = { platform: "win32", ancestors: [{ name: "node.exe", exe, argv: [exe, script] }] };
    return [main.detectAgent({ snapshot }).agent?.id, name];
  });
  assert.deepEqual(found, packages);

  const checked = [...packages.map(([id]) => id), ...from("pypi").map(({ id }) => id), ...NOT_NPM_SCRIPTS];
  const unchecked = registry.agents
    .filter(({ process = [] }) => process.some(({ role, against }) => role === "marker" && !against))
    .filter(({ id }) => !checked.includes(id));
  assert.deepEqual(
    unchecked.map(({ id }) => id),
    [],
    "these are known by a command's name: add each to NPM_PACKAGES or to NOT_NPM_SCRIPTS",
  );
});

test("a short command is an agent only inside its package's folder", () => {
  const found = (folder, command) => {
    const script = `/home/dev/.local/share/uv/tools/${folder}/bin/${command}`;
    const python = { name: command, exe: "/usr/bin/python3", argv: ["python", script], script };
    return main.detectAgent({ snapshot: { ancestors: [python] } }).agent?.id;
  };
  assert.deepEqual([found("tau-ai", "tau"), found("kon-coding-agent", "kon")], ["tau", "kon"]);
  assert.deepEqual([found("taucmdr", "tau"), found("other", "kon")], [undefined, undefined]);
});

test("the engine names no agent", () => {
  const ids = new RegExp(`"(${registry.agents.map(({ id }) => id).join("|")})"`);
  const sources = readdirSync(join(ROOT, "src"), { recursive: true }).filter((path) =>
    /\.(rs|mjs)$/.test(path),
  );
  // Tests and the examples in comments and errors have to name one.
  const product = (path) =>
    readFileSync(join(ROOT, "src", path), "utf8")
      .split(/#\[cfg\(test\)\]\s+mod tests \{/)[0]
      .replace(/^\s*\/\/.*|such as "[^"]+"/gm, "");
  assert.ok(sources.length > 50);
  assert.match('"codex"', ids);
  assert.deepEqual(
    sources.filter((path) => !path.startsWith("tests") && ids.test(product(path))),
    [],
  );
});

test("the AgentId type and the generated pages are up to date", () => {
  const { status, stderr } = spawnSync(process.execPath, ["scripts/generate.mjs", "--check"], {
    cwd: ROOT,
    encoding: "utf8",
  });
  assert.equal(status, 0, stderr);
});

test("the crate and the package have one version", () => {
  const [, version] = /^version = "(.+)"/m.exec(readFileSync(join(ROOT, "Cargo.toml"), "utf8"));
  assert.equal(version, require("agent-cli-detector/package.json").version);
});

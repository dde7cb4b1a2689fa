// The entry that reads variables alone, held equal to the core.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { test } from "node:test";
import * as core from "agent-cli-detector";
import * as entry from "agent-cli-detector/env";
import { readCases } from "../scripts/corpus.mjs";
import { file, folder, has, line, needs, onlyOn, ROOT, run } from "./helpers.mjs";

const { agents } = JSON.parse(readFileSync(join(ROOT, "src/registry/agents.json"), "utf8"));
const MINIMUMS = [undefined, "low", "medium", "high", 0.76, 0.96, 0.99, 1];

/** As text, so that the order of the keys counts too. */
function assertEqual(env, minimums = MINIMUMS) {
  for (const minConfidence of minimums) {
    const [ours, cores] = [entry, core].map((api) => JSON.stringify(api.detectAgent({ env, minConfidence })));
    if (ours !== cores)
      assert.fail(`${JSON.stringify({ env, minConfidence })}\nenv:  ${ours}\ncore: ${cores}`);
  }
  const [ours, cores] = [entry, core].map((api) => JSON.stringify(api.suspectedAgent({ env })));
  if (ours !== cores) assert.fail(`${JSON.stringify(env)}\nenv:  ${ours}\ncore: ${cores}`);
}

const ODD_VALUES = [
  ...["", " ", "0", "1", " 1", "true", "TRUE", "False", " off\n", "no", "on", "yes", "auto", " AUTO "],
  ...["none", "Null", "undefined", "disabled", "human", "unknown", "vscode", "é😀", "a b", "a,b", "a|b;"],
  ...["/usr/bin/x", "C:\\x.exe", "~/x", "1.2.3", "v1.2", "vv2.0-RC+1", " 3.1 ", "12", "1._", "1.".repeat(33)],
  ...["gpt-5.1", "org/model@2", "a:b[1m]", "https://u:p@h", "_m", "m".repeat(128), "m".repeat(129)],
  ...["😀".repeat(256), "s".repeat(257), "a\x1b", "a\x7f", "a\x9b", "a\u2028b", "a\u202e", "a\u2069"],
  ...[
    "\ufeff1",
    "\ufeffoff",
    "\u00850",
    "codex\u0085",
    "\ufeff",
    "s\ud800",
    "\u212aimi",
    "gemini:detached",
    "x:y",
  ],
];
const NAMES = agents.flatMap(({ id, aliases = [] }) => [id, ...aliases]);
const FREE_NAMES = ["tool", "gpt_4", "a.b", "_a", "-a", "n".repeat(64), "n".repeat(65), "none", "1", ""];
const ENDINGS = [
  ...["@1.2.3", "/1.2", "@v2", "_1-2-3-4_agent", "_01", "_4_helper", "@latest", "@1.2.3.4", "/x/2.0", "@"],
  ...["_v1.0@x", "@1+b", `@${"1".repeat(64)}`, `@${"1".repeat(65)}`, " 1.2", "@1.2 x", "x", "\n"],
];
const NAMING = ["AI_AGENT", "AGENT", "DETECT_AGENT", "AGENTHINT_AGENT"];

/** The variables that make a signal match. */
const settingOf = ({ name, value, like, with: partner, withEmpty }, free = "1") => ({
  ...(partner && { [partner]: "1" }),
  ...(withEmpty && { [withEmpty]: "" }),
  [name.replace("*", "X")]: value ?? like?.replaceAll("*", free) ?? free,
});

test("equals the core on the corpus", () => {
  const cases = readCases();
  assert.ok(cases.length > 100);
  for (const { snapshot } of cases) assertEqual(snapshot.env ?? {});
});

test("equals the core on each signal with each odd value", () => {
  for (const { env = [], sessionEnv = [] } of agents) {
    const marker = env.find(({ role }) => role === "marker");
    for (const signal of [...env, ...sessionEnv.map((name) => ({ name }))]) {
      for (const value of ODD_VALUES) {
        assertEqual({ ...(marker && settingOf(marker)), ...settingOf(signal, value) }, [undefined]);
      }
    }
  }
});

test("equals the core on each name in each variable that holds one", () => {
  for (const name of [...NAMES, ...FREE_NAMES, ...ODD_VALUES]) {
    for (const ending of ["", ...ENDINGS]) {
      for (const variable of NAMING) {
        assertEqual({ [variable]: name + ending, AGENTHINT_FORCE: variable === NAMING[3] ? "1" : "" }, [0]);
      }
    }
  }
});

test("equals the core on seeded mixtures of agents, hosts and overrides", () => {
  let state = 2024;
  const below = (limit) => {
    state = (state * 48271) % 0x7fffffff;
    return state % limit;
  };
  const pick = (list) => list[below(list.length)];
  const name = () => {
    const text = pick(below(4) ? NAMES : FREE_NAMES) + (below(2) ? "" : pick(ENDINGS));
    return pick([text, text, text.toUpperCase(), text.replaceAll("-", "_"), "1", pick(ODD_VALUES)]);
  };
  // Forks and variants only show beside the agents that they borrow from.
  const borrowed = agents.flatMap(({ alsoSets = [] }) => alsoSets);
  const related = agents.filter(
    ({ alsoSets, variantOf, env = [] }) =>
      alsoSets || variantOf || env.some((it) => borrowed.includes(it.name)),
  );
  const seen = new Set();
  for (let round = 0; round < 20_000; round++) {
    const env = {};
    for (let count = below(4); count > 0; count--) {
      const { env: signals = [], sessionEnv = [] } = pick(below(2) ? agents : related);
      for (const signal of [...signals, ...sessionEnv.map((name) => ({ name }))]) {
        if (below(3) === 0) Object.assign(env, settingOf(signal, below(2) ? "1" : pick(ODD_VALUES)));
      }
    }
    for (const variable of NAMING) if (below(variable === "AI_AGENT" ? 3 : 10) === 0) env[variable] = name();
    for (const variable of ["AGENTHINT_FORCE", "AGENTHINT_DISABLE", "TERM_PROGRAM", "DETECT_AGENT_UNSURE"]) {
      if (below(15) === 0) env[variable] = pick(ODD_VALUES);
    }
    assertEqual(env, [undefined, pick(MINIMUMS)]);
    const result = entry.detectAgent({ env });
    for (const key of Object.keys({ ...result, ...result.agent })) seen.add(key);
  }
  for (const key of ["ambiguous", "host", "sessionId", "version", "surface", "sandboxed", "unlisted"]) {
    assert.ok(seen.has(key), `no environment gave ${key}`);
  }
});

test("equals the core on values of a megabyte, which must not make a pattern backtrack", () => {
  const telling = agents.flatMap(({ env = [] }) => env).filter(({ tells }) => tells);
  for (const name of [...NAMING, ...telling.map(({ name }) => name)]) {
    for (const unit of ["v", "_v", " ", "1."])
      assertEqual({ CODEX_CI: "1", [name]: `${unit.repeat(2 ** 19)}x` }, [0]);
  }
});

test("equals the core on values that are no strings, and on inherited ones", () => {
  for (const value of [1, 0, true, false, null, undefined, {}, ["1"], Symbol("1"), () => "1"]) {
    assertEqual({ CLAUDECODE: value });
    assertEqual({ CLAUDECODE: "1", DETECT_AGENT: value });
  }
  assertEqual(Object.create({ CURSOR_AGENT: "1" }));
  assertEqual({ claudecode: "1", constructor: "1", hasFault: "1" });
});

test("a variable that cannot be read gives a warning, and hides no other", () => {
  const env = Object.defineProperty({}, "AI_AGENT", { enumerable: true, get: () => assert.fail() });
  const { agent, warnings } = entry.detectAgent({ env: Object.assign(env, { CLAUDECODE: "1" }) });
  assert.deepEqual([agent.id, warnings], ["claude-code", ["variables could not be read"]]);
});

test("a key that someone added to Object.prototype is no option and no variable", (context) => {
  context.after(() => delete Object.prototype.AGENTHINT_DISABLE);
  Object.prototype.AGENTHINT_DISABLE = "1";
  const env = Object.assign(Object.create(null), { CLAUDECODE: "1" });
  assert.equal(entry.detectAgent({ env }).agent?.id, "claude-code");
});

test("no key that someone added to Object.prototype changes an answer", (context) => {
  const keys = [
    "env",
    "minConfidence",
    "role",
    "score",
    "flag",
    "with",
    "value",
    "like",
    "alsoSets",
    "doubt",
  ];
  keys.push("isSetAside", "unlisted", "version", "surface", "aliases", "position", "variantOf", "unsure");
  const envs = [
    {},
    { CLAUDECODE: "1" },
    { AI_AGENT: "my-bot" },
    { KILO: "1", OPENCODE: "1" },
    { AGENT: "amp" },
  ];
  const answers = () =>
    envs.map((variables) => {
      const env = Object.assign(Object.create(null), variables);
      return JSON.stringify([entry.detectAgent({ env }), entry.mayBeAgent({ env })]);
    });
  const expected = answers();
  context.after(() => keys.map((key) => delete Object.prototype[key]));
  for (const key of keys) {
    Object.prototype[key] = "other";
    const polluted = answers();
    delete Object.prototype[key];
    assert.deepEqual(polluted, expected, key);
  }
});

test("a polluted `env` option does not replace this process's variables", async () => {
  const source = `Object.prototype.env = {};
    const { detectAgent } = require(${JSON.stringify(join(ROOT, "dist", "env.cjs"))});
    console.log(JSON.stringify([detectAgent().detected, detectAgent({}).detected]));`;
  const { json } = await run([process.execPath, "-e", source], { env: { CODEX_CI: "1" } });
  assert.deepEqual(json, [true, true]);
});

test("without getBuiltinModule, as on Node 18, it tells a terminal and touches no stream", {
  skip: onlyOn("linux").skip || needs(has("script"), "script").skip,
}, async () => {
  const source = file(
    "old-node.cjs",
    `delete process.getBuiltinModule;
    for (const name of ["stdin", "stdout"]) Object.defineProperty(process, name, { get: () => process.exit(3) });
    const entry = require(${JSON.stringify(join(ROOT, "dist", "env.cjs"))});
    const env = {};
    require("node:fs").writeFileSync("answers", JSON.stringify([entry.canPrompt({ env }), entry.detectAgent().detected]));`,
  );
  const command = line([process.execPath, source]);
  for (const [start, canPrompt] of [
    [line(["script", "-qec", command, "/dev/null"]), true],
    [`true | ${command} | cat`, false],
  ]) {
    const { json } = await run(["sh", "-c", `${start}; cat answers`], { env: { CODEX_CI: "1" } });
    assert.deepEqual(json, [canPrompt, true]);
  }
});

test("under Deno it reads the variables that are granted, and touches no other", async () => {
  const source = file(
    "deno.cjs",
    `const env = { CLAUDECODE: "1", DETECT_AGENT: "off" };
    const prompted = [];
    process.versions.deno = "2";
    globalThis.Deno = { permissions: { querySync: ({ variable }) => ({ state: variable === "CLAUDECODE" ? "granted" : "prompt" }) } };
    const { detectAgent } = require(${JSON.stringify(join(ROOT, "dist", "env.cjs"))});
    process.env = new Proxy(env, { ownKeys: () => (prompted.push("all"), []), get: (_, name) => (prompted.push(name), env[name]) });
    require("node:fs").writeSync(1, JSON.stringify([detectAgent(), [...prompted]]));`,
  );
  const [{ agent, warnings }, read] = (await run([process.execPath, source])).json;
  assert.deepEqual(
    [agent.id, warnings, read],
    ["claude-code", ["variables could not be read"], ["CLAUDECODE"]],
  );
});

test("it reads only variables that a rule names", () => {
  const read = new Set();
  const getter = (name) => ({ enumerable: true, get: () => void read.add(name) });
  const names = ["API_TOKEN", ...core.agentEnvNames()];
  const env = Object.create(null, Object.fromEntries(names.map((name) => [name, getter(name)])));
  entry.mayBeAgent({ env });
  assert.deepEqual([read.has("CLAUDECODE"), read.has("API_TOKEN")], [true, false]);
});

test("names ignore case on Windows", (context) => {
  const real = Object.getOwnPropertyDescriptor(process, "platform");
  context.after(() => Object.defineProperty(process, "platform", real));
  const detected = ["win32", "linux"].map((value) => {
    Object.defineProperty(process, "platform", { value });
    return entry.isRunningFromAgent({ env: { ClaudeCode: "1" } });
  });
  assert.deepEqual(detected, [true, false]);
});

test("an option that it cannot honour is a TypeError that names it", () => {
  for (const call of [entry.detectAgent, entry.isRunningFromAgent, entry.canPrompt]) {
    for (const [name, value] of [
      ...Object.entries({ includeHints: true, includeProcessTree: true, agents: [], snapshot: {}, typo: 1 }),
      ...[null, "PATH", []].map((it) => ["env", it]),
      ...[-0.1, 1.1, Number.NaN, "0.5", "sure", null].map((it) => ["minConfidence", it]),
    ]) {
      assert.throws(() => call({ [name]: value }), { name: "TypeError", message: new RegExp(`^${name}: `) });
    }
    for (const options of [null, 1, []]) assert.throws(() => call(options), /^TypeError: options: /);
  }
  assert.deepEqual(entry.detectAgent({ env: {}, agents: undefined }), { detected: false });
});

test("require gives the same functions, and neither file imports anything", () => {
  const required = createRequire(import.meta.url)("agent-cli-detector/env");
  assert.deepEqual(Object.keys(required).sort(), Object.keys(entry));
  assert.equal(required.detectAgent({ env: { CODEX_CI: "1" } }).agent.id, "codex");
  for (const name of ["env.cjs", "env.mjs"]) {
    assert.doesNotMatch(readFileSync(join(ROOT, "dist", name), "utf8"), /\brequire\(|^import /m);
  }
});

const inTerminal = { skip: onlyOn("linux").skip || needs(has("script"), "script").skip };
const peoples = agents.flatMap(({ env = [] }) => env).find(({ forPeople }) => forPeople);

for (const [what, env, redirection, detected, canPrompt] of [
  ["a person", {}, "", false, true],
  ["CI=false", { CI: "false" }, "", false, true],
  ["CI", { CI: "true" }, "", false, false],
  ["a dumb terminal", { TERM: "dumb" }, "", false, false],
  ["piped input", {}, "</dev/null", false, false],
  ["piped output", {}, ">/dev/null", false, false],
  ["an agent", { CLAUDECODE: "1" }, "", true, false],
  ["an agent, switched off", { CLAUDECODE: "1", DETECT_AGENT: "off" }, "", false, true],
  ["an editor's marker in its terminal", { ...settingOf(peoples), TERM_PROGRAM: "vscode" }, "", false, true],
  [
    "an editor's marker in a test that has turned the walk off",
    { ...settingOf(peoples), TERM_PROGRAM: "vscode", DETECT_AGENT_PROCESSES: "off" },
    "",
    true,
    false,
  ],
  [
    "an editor's marker with no terminal on either stream",
    { ...settingOf(peoples), TERM_PROGRAM: "vscode" },
    "</dev/null >/dev/null",
    true,
    false,
  ],
]) {
  test(`in a real terminal it equals the core without processes: ${what}`, inTerminal, async () => {
    const source = file(
      "ask.cjs",
      `const ask = (name, options) => {
        const api = require(${JSON.stringify(join(ROOT, "dist"))} + name);
        return { ...api.detectAgent(options), canPrompt: api.canPrompt(options) };
      };
      const answers = [ask("/env.cjs"), ask("/detect.cjs", { includeProcessTree: false, checkFilesystem: false })];
      require("node:fs").writeFileSync("answers", JSON.stringify(answers));`,
    );
    const command = line([
      "script",
      "-qec",
      `${line([process.execPath, source])} ${redirection}`,
      "/dev/null",
    ]);
    const [ours, cores] = (await run(["sh", "-c", `${command}; cat answers`], { env })).json;
    assert.deepEqual(ours, cores);
    assert.deepEqual([ours.detected, ours.canPrompt], [detected, canPrompt]);
  });
}

test("on real streams and pids it equals the core, for seeded mixtures", inTerminal, async () => {
  const settings = agents
    .filter(({ id }) =>
      /^(claude-code|codex|copilot|cursor|gemini|grok-bot|kilocode|amp|opencode|zed|jules)$/.test(id),
    )
    .map(({ env }) => env.filter(({ role }) => role !== "hint").map((signal) => settingOf(signal)));
  const source = file(
    "compare.cjs",
    `const assert = require("node:assert/strict");
    const [entry, core] = ["/env.cjs", "/detect.cjs"].map((name) => require(${JSON.stringify(join(ROOT, "dist"))} + name));
    const settings = ${JSON.stringify(settings)};
    const around = [{ TMUX: "t" }, { STY: "s" }, { ZELLIJ: "0" }, { NVIM: "n" }, { TERM: "xterm" }, { TERM: "screen" },
      { TERM_PROGRAM: "vscode" }, { AI_AGENT: "codex" }, { AI_AGENT: "my-bot" }, { DETECT_AGENT_PROCESSES: "off" },
      { AGENT: "codex" }, { AGENT: "smith" }, { CI: "true" }];
    let state = 1;
    const below = (limit) => (state = (state * 48271) % 0x7fffffff) % limit;
    const reasons = new Set();
    const singles = settings.flat().flatMap((own) => [{ ...own }, { ...own, TERM_PROGRAM: "vscode" }]);
    singles.push({ SAND_AGENT: "1", CURSOR_AGENT: "1", TMUX: "t" }, { AGENT: "codex" }, { AGENT: "smith" });
    const mixtures = Array.from({ length: 1500 }, () => {
      const own = [0, 1].slice(below(2)).flatMap(() => settings[below(settings.length)].filter(() => below(4) === 0));
      return Object.assign({}, ...own, ...around.filter(() => below(8) === 0));
    });
    for (const env of [...singles, ...mixtures]) {
      for (const name of Object.keys(env)) if (name.endsWith("_PID")) env[name] = String(below(2) ? process.pid : 4e6);
      for (const name of Object.keys(process.env)) delete process.env[name];
      Object.assign(process.env, env);
      const blind = { includeProcessTree: false, checkFilesystem: false };
      const result = entry.detectAgent();
      assert.deepEqual([env, result, entry.suspectedAgent()], [env, core.detectAgent(blind), core.suspectedAgent(blind)]);
      for (const minConfidence of ["high", 0.99])
        assert.deepEqual([env, entry.detectAgent({ minConfidence })], [env, core.detectAgent({ ...blind, minConfidence })]);
      reasons.add(result.unsure?.reason);
    }
    require("node:fs").appendFileSync("reasons", [...reasons].join("\\n") + "\\n");`,
  );
  const home = folder();
  for (const redirection of ["", "</dev/null", ">/dev/null", "</dev/null >/dev/null"]) {
    const command = `${line([process.execPath, source])} ${redirection}`;
    const { code, stdout } = await run(["script", "-qec", command, "/dev/null"], { home });
    assert.equal(code, 0, `${redirection}\n${stdout}`);
  }
  const reasons = readFileSync(join(home, "reasons"), "utf8").split("\n").filter(Boolean);
  const possible = "detached lone-marker processes-unknown shared-terminal shell-escape weak-sign";
  assert.equal([...new Set(reasons)].sort().join(" "), possible);
});

import assert from "node:assert/strict";
import { createRequire } from "node:module";
import { describe, test } from "node:test";
import { runInNewContext } from "node:vm";
import * as api from "agent-cli-detector";
import { file, folder, POSIX, script } from "./helpers.mjs";

const {
  detectAgent,
  explainDetection,
  defaultAgents,
  EnvironmentDetectionStrategy,
  ProcessTreeDetectionStrategy,
} = api;
const commonJs = createRequire(import.meta.url)("agent-cli-detector");
const CODEX = { CODEX_CI: "1" };

/** A reader over a chain that starts at pid 1,000,001. */
const START = 1_000_001;
const readerOf = (...commands) => ({
  read: (pid) =>
    commands[pid - START] === undefined ? undefined : { pid, ppid: pid + 1, command: commands[pid - START] },
});

test("results are exactly as documented, from ESM and CommonJS", () => {
  assert.deepEqual(Object.keys(commonJs).sort(), Object.keys(api));
  for (const { detectAgent, isRunningFromAgent } of [api, commonJs]) {
    assert.deepEqual(detectAgent({ env: { CURSOR_AGENT: "1", CURSOR_CONVERSATION_ID: "abc" } }), {
      detected: true,
      agent: { id: "cursor", name: "Cursor", sessionId: "abc" },
      confidence: { level: "high", score: 0.988, signals: 2 },
    });
    assert.deepEqual(detectAgent({ env: {} }), { detected: false });
    assert.deepEqual([isRunningFromAgent({ env: CODEX }), isRunningFromAgent({ env: {} })], [true, false]);
  }
});

test("canPrompt takes two terminals, a person, no CI and no dumb terminal", () => {
  const canPrompt = (env, more) =>
    api.canPrompt({ snapshot: { env, stdinTty: true, stdoutTty: true, ...more } });
  for (const env of [{}, { CI: "false" }, { CI: "" }, { TERM: "xterm" }, { CURSOR_TRACE_ID: "x" }])
    assert.equal(canPrompt(env), true);
  for (const env of [CODEX, { CI: "1" }, { TERM: "dumb" }]) assert.equal(canPrompt(env), false);
  for (const more of [{ stdinTty: false }, { stdoutTty: undefined }])
    assert.equal(canPrompt({}, more), false);
});

describe("options", () => {
  test("minConfidence takes a score or a level", () => {
    const detected = (minConfidence) => detectAgent({ env: { CLINE_AGENT: "1" }, minConfidence }).detected;
    assert.deepEqual([0.82, 0.821, "low", "medium", "high"].map(detected), [true, false, true, true, false]);
  });

  test("parentProcessName supplies the parent", () => {
    assert.equal(detectAgent({ env: {}, parentProcessName: "/usr/bin/codex" }).agent.id, "codex");
  });

  test("the options for processes and files apply to a snapshot too", () => {
    const snapshot = { ancestors: [{ name: "sh" }, { name: "codex" }] };
    const options = [
      { maxProcessDepth: 2 },
      { maxProcessDepth: 1 },
      { includeProcessTree: false },
      { experimentalProcessTree: false },
    ];
    assert.deepEqual(
      options.map((each) => detectAgent({ snapshot, ...each }).detected),
      [true, false, false, false],
    );
    assert.equal(
      detectAgent({ snapshot: { files: ["/opt/.devin"] }, checkFilesystem: false }).detected,
      false,
    );
  });

  test("each key of a snapshot is optional", () => {
    const streams = { stdinTty: true, stdoutTty: true };
    for (const snapshot of [{}, streams, { version: 1 }, { gonePids: [] }])
      assert.deepEqual(detectAgent({ snapshot }), { detected: false });
    assert.equal(api.canPrompt({ snapshot: streams }), true);
  });

  test("a hermetic call reads files only when asked", () => {
    const home = folder();
    const agents = [
      { id: "mine", name: "Mine", files: [file("marker", "", home), { path: "~/marker", score: 0.5 }] },
    ];
    const env = { HOME: home, USERPROFILE: home };
    assert.equal(detectAgent({ env, agents }).detected, false);
    assert.deepEqual(detectAgent({ env, agents, checkFilesystem: true }).confidence, {
      level: "high",
      score: 0.875,
      signals: 2,
    });
  });

  test("a wrong option is a TypeError that names it", () => {
    const agent = (more) => ({
      agents: [
        { id: "a", name: "A" },
        { id: "b", name: "B", ...more },
      ],
    });
    const returning = (value) => ({ strategies: [{ name: "s", detect: () => value }] });
    for (const [options, pattern] of [
      [null, /^options/],
      ["json", /^options/],
      [{ includeHint: true }, /^includeHint: no such option/],
      ...[
        { env: null },
        { env: [] },
        { pid: -1 },
        { pid: "1" },
        { maxProcessDepth: 1.5 },
        { includeHints: 1 },
        { checkFilesystem: "no" },
        { parentProcessName: 1 },
        { minConfidence: 2 },
        { minConfidence: NaN },
        { minConfidence: "sure" },
        { agents: {} },
        { strategies: [{}] },
        { snapshot: { evn: {} } },
      ].map((each) => [each, new RegExp(`^${Object.keys(each)[0]}`)]),
      [{ snapshot: { ancestors: [{ name: 1 }] } }, /^snapshot: ancestors\[0\]\.name: invalid type/],
      [agent({ id: "" }), /^agents\[1\]\.id: must not be empty$/],
      [agent({ env: [{ name: "B", value: 1 }] }), /^agents\[1\]\.env\[0\]\.value/],
      [agent({ env: [{ name: "B", score: NaN }] }), /^agents\[1\]\.env\[0\]\.score/],
      [agent({ env: [{ name: /B/ }] }), /^agents\[1\]\.env\[0\]\.name/],
      [agent({ process: [{}] }), /^agents\[1\]\.process\[0\]: missing `pattern`/],
      [agent({ procss: [] }), /^agents\[1\].*procss/],
      [returning(undefined), /^strategies\[0\]\.detect\(\)/],
      [returning([{ signal: "s", agent: { id: "a", name: "A" }, score: 2 }]), /^strategies\[0\].*score/],
      [{ pid: START, strategies: [new ProcessTreeDetectionStrategy({ read: () => "sh" })] }, /^reader\.read/],
    ]) {
      assert.throws(() => detectAgent(options), { name: "TypeError", message: pattern });
    }
  });

  test("nothing in an environment throws", () => {
    const hostile = {
      get CLAUDECODE() {
        throw new Error("getter");
      },
      GEMINI_CLI: undefined,
      OPENCODE: Symbol(),
      AI_AGENT: "\ud800",
      "A\0B": "x",
      CODEX_CI: 1,
    };
    assert.equal(detectAgent({ env: hostile }).agent.id, "codex");
    assert.equal(
      detectAgent({ snapshot: { env: { X: "\udc00" }, ancestors: [{ name: "C:\\ud800\\codex" }] } }).agent.id,
      "codex",
    );
  });

  test("only listed variables are looked up, and credentials only for hints", () => {
    const lookups = (call) => {
      const read = new Set();
      const get = (target, name) => read.add(name) && target[name];
      call({ env: new Proxy({ ...CODEX, GH_TOKEN: "x", COPILOT_GITHUB_TOKEN: "x" }, { get }) });
      return [...read].sort();
    };
    assert.deepEqual(lookups(detectAgent), ["CODEX_CI"]);
    assert.deepEqual(lookups(explainDetection), ["CODEX_CI", "COPILOT_GITHUB_TOKEN"]);
  });
});

describe("custom agents", () => {
  const score = (definition, snapshot) =>
    detectAgent({ snapshot, agents: [{ id: "mine", name: "Mine", ...definition }] }).confidence?.score;

  test("values can be strings, RegExps and predicates", () => {
    for (const value of ["v1", /^v\d$/g, runInNewContext("/^v\\d$/y"), (text) => text === "v1"]) {
      const env = [
        { name: "A", value },
        { name: "B", value },
      ];
      assert.equal(score({ env }, { env: { A: "v1", B: "v1" } }), 0.998);
      assert.equal(score({ env }, { env: { A: "V1", B: "x" } }), undefined);
    }
  });

  test("an agent file's content serves, as an object or as a list", () => {
    const agents = [{ id: "mine", name: "Mine", process: [{ pattern: "^mine-\\d+$" }] }];
    const registry = createRequire(import.meta.url)("agent-cli-detector/agents.json");
    const id = (agents, parentProcessName) => detectAgent({ env: {}, agents, parentProcessName }).agent?.id;
    for (const form of [agents, { $schema: "x", version: 1, agents }])
      assert.deepEqual([id(form, "Mine-12"), id(form, "mine-x")], ["mine", undefined]);
    assert.deepEqual([id(registry, "codex"), id(registry.agents, "codex")], ["codex", "codex"]);
  });

  test("a predicate is asked once for a value, and only for its own variable", () => {
    const asked = [];
    const env = [{ name: "A", value: (text) => asked.push(text) }];
    assert.equal(score({ env }, { env: { A: "a", B: "b" } }), 0.95);
    assert.deepEqual(asked, ["a"]);
  });

  test("a signal can need an empty variable, or the absence of others", () => {
    const env = [{ name: "A", withEmpty: "B", without: ["C"] }];
    const scores = [{ B: "" }, {}, { B: "x" }, { B: "", C: "1" }].map((more) =>
      score({ env }, { env: { A: "1", ...more } }),
    );
    assert.deepEqual(scores, [0.75, undefined, undefined, undefined]);
  });

  test("a definition can mark weak signs, and an agent that gives no terminal", () => {
    const ask = (call, definition, env) =>
      call({
        snapshot: { env, stdinTty: true, stdoutTty: true },
        agents: [{ id: "mine", name: "Mine", descendants: true, ...definition }],
      });
    const weak = ask(detectAgent, { env: [{ name: "A", weakAlone: true }] }, { A: "1" });
    assert.deepEqual([weak.detected, weak.unsure], [true, { id: "mine", reason: "lone-marker" }]);
    const piping = { givesTerminal: false, env: [{ name: "A" }, { name: "B" }] };
    const unsure = { id: "mine", reason: "processes-unknown" };
    const inEditor = ask(detectAgent, piping, { A: "1", B: "1", TERM_PROGRAM: "vscode" });
    assert.deepEqual(inEditor, { detected: false, unsure });
    const underScript = ask(detectAgent, piping, { A: "1", B: "1" });
    assert.deepEqual([underScript.detected, underScript.unsure], [true, unsure]);
    const sign = { env: [{ name: "A", role: "detail", tells: "agent" }] };
    const answers = [api.isRunningFromAgent, api.mayBeAgent].map((call) => ask(call, sign, { A: "1" }));
    assert.deepEqual(answers, [false, true]);
  });

  test("scores follow the value and the confidence", () => {
    const levels = [undefined, "high", "medium", "low"];
    assert.deepEqual(
      levels.map((confidence) => score({ env: [{ name: "A", confidence }] }, { env: { A: "x" } })),
      [0.75, 0.95, 0.75, 0.4],
    );
    for (const pattern of [/^MyAgent$/, /^my(?=agent)/]) {
      const scores = levels.map((confidence) =>
        score({ process: [{ pattern, confidence }] }, { ancestors: [{ name: "MyAgent.exe" }] }),
      );
      assert.deepEqual(scores, [0.65, 0.85, 0.65, 0.4]);
    }
  });

  test("a session variable alone does not detect", () => {
    const agents = [{ id: "mine", name: "Mine", env: [{ name: "A" }], sessionEnv: ["S"] }];
    assert.deepEqual(detectAgent({ env: { S: "s" }, agents }), { detected: false });
    assert.equal(detectAgent({ env: { A: "1", S: "s" }, agents }).agent.sessionId, "s");
  });

  test("defaultAgents can be spread, filtered and edited", () => {
    const id = (agents, env = CODEX) => detectAgent({ env, agents }).agent?.id;
    assert.equal(id(defaultAgents.filter((agent) => agent.id !== "codex")), undefined);
    assert.equal(id(defaultAgents.map((agent) => ({ ...agent, id: `x-${agent.id}` }))), "x-codex");
    const added = [...defaultAgents, { id: "codex", name: "Codex", env: [{ name: "MORE" }] }];
    assert.deepEqual([id(added), id(added, { MORE: "1" })], ["codex", "codex"]);
    assert.ok(
      defaultAgents
        .find((agent) => agent.id === "codex")
        .process.some(({ pattern }) => pattern.test("codex")),
    );
    assert.deepEqual(commonJs.defaultAgents, defaultAgents);
  });

  test("a callback's exception passes through unchanged", () => {
    const mine = { any: "value" };
    const fail = () => {
      throw mine;
    };
    for (const options of [
      { agents: [{ id: "a", name: "A", env: [{ name: "A", value: fail }] }] },
      { strategies: [{ name: "s", detect: fail }] },
      { strategies: [new ProcessTreeDetectionStrategy({ read: fail })] },
    ]) {
      assert.throws(
        () => detectAgent({ env: { A: "1" }, ...options }),
        (error) => error === mine,
      );
    }
  });

  test("a callback can detect too", () => {
    assert.equal(
      score({ env: [{ name: "A", value: () => detectAgent({ env: CODEX }).detected }] }, { env: { A: "1" } }),
      0.95,
    );
  });
});

describe("strategies", () => {
  const agent = { id: "mine", name: "Mine" };
  const finding = (more) => ({
    name: "s",
    detect: () => [{ agent, strategy: "s", signal: "socket", ...more }],
  });

  test("they replace the list, and overrides still apply", () => {
    assert.deepEqual(detectAgent({ env: { ...CODEX, AI_AGENT: "x" }, strategies: [] }), { detected: false });
    assert.equal(detectAgent({ env: { DETECT_AGENT: "codex" }, strategies: [] }).agent.id, "codex");
    assert.equal(detectAgent({ env: { DETECT_AGENT: "off" }, strategies: [finding()] }).detected, false);
    assert.deepEqual(
      api.createDefaultStrategies().map(({ name }) => name),
      ["environment", "process-tree"],
    );
    assert.deepEqual(
      api.createDefaultStrategies(false).map(({ name }) => name),
      ["environment"],
    );
  });

  test("their evidence has a score, a role and a depth", () => {
    const detect = (more) => detectAgent({ env: {}, strategies: [finding(more)] });
    assert.deepEqual(
      [{}, { score: 0.5 }, { confidence: "high" }].map((more) => detect(more).confidence.score),
      [0.75, 0.5, 0.95],
    );
    assert.deepEqual(detect({ role: "host" }), { detected: false, host: agent });
    const nested = (depth) =>
      detectAgent({
        snapshot: { ancestors: [{ name: "sh" }, { name: "codex" }] },
        strategies: [...commonJs.createDefaultStrategies(), finding({ depth })],
      });
    assert.deepEqual([nested(1).agent.id, nested(3).agent.id], ["mine", "codex"]);
  });

  test("they get the context", () => {
    const contexts = [];
    detectAgent({
      env: CODEX,
      strategies: [{ name: "s", detect: (context) => contexts.push(context) && [] }],
    });
    const withoutNotes = ({ description, grade, source, ...rest }) => {
      for (const key of ["env", "process", "files"]) rest[key] &&= rest[key].map(withoutNotes);
      return rest;
    };
    const agents = defaultAgents.map(withoutNotes);
    assert.deepEqual(contexts, [{ env: CODEX, pid: process.pid, agents, maxProcessDepth: 64 }]);
  });

  test("the built-in ones can be called, wrapped and extended", () => {
    const context = { env: CODEX, pid: START, agents: defaultAgents, maxProcessDepth: 64 };
    const codex = { agent: { id: "codex", name: "Codex" }, role: "marker" };
    const tree = new ProcessTreeDetectionStrategy(readerOf("sh", "codex"));
    assert.deepEqual(new EnvironmentDetectionStrategy().detect(context), [
      { ...codex, strategy: "environment", signal: "env:CODEX_CI", score: 0.95 },
    ]);
    assert.deepEqual(tree.detect(context), [
      { ...codex, strategy: "process-tree", signal: "process:codex", score: 0.65, depth: 2 },
    ]);

    const strategies = [new EnvironmentDetectionStrategy(), tree];
    const wrapped = strategies.map((inner) => ({ name: "w", detect: (each) => inner.detect(each) }));
    const options = {
      env: { AI_AGENT: "claude-code_2-1-0_agent", CODEX_THREAD_ID: "t", CODEX_VERSION: "1.2" },
      pid: START,
    };
    assert.deepEqual(
      detectAgent({ ...options, strategies: wrapped }),
      detectAgent({ ...options, strategies }),
    );

    class Silent extends EnvironmentDetectionStrategy {
      detect = () => [];
    }
    assert.equal(detectAgent({ env: CODEX, strategies: [new Silent()] }).detected, false);
  });

  test("a reader's walk counts its first process, and ends on a cycle or at 1,024", () => {
    const walk = (reader, more) =>
      detectAgent({ env: {}, pid: START, strategies: [new ProcessTreeDetectionStrategy(reader)], ...more });
    assert.equal(walk(readerOf("/opt/bin/pi")).agent.id, "pi");
    assert.equal(walk({ read: (pid) => ({ pid, ppid: START, command: "pi" }) }).confidence.signals, 1);
    const endless = { read: (pid) => ({ pid, ppid: pid + 1, command: pid % 2 ? "pi" : "make" }) };
    assert.equal(walk(endless).confidence.signals, 64 / 2);
    assert.equal(walk(endless, { maxProcessDepth: Infinity }).confidence.signals, 1024 / 2);
  });

  test("PsProcessReader reads a live process", () => {
    const reader = new api.PsProcessReader();
    const { command, ...ids } = reader.read(process.pid);
    assert.deepEqual(ids, { pid: process.pid, ppid: process.ppid });
    assert.match(command, /node/);
    assert.equal(reader.read(2 ** 31 - 2), undefined);
  });
});

describe("live calls", POSIX, () => {
  test("another env is hermetic until a pid or includeProcessTree brings processes back", async () => {
    const { json } = await script(
      `const options = [undefined, { env: process.env }, { env: { ...process.env } }, { env: {}, pid: process.pid }, { env: {}, pid: process.ppid }, { env: {}, includeProcessTree: true }, { includeProcessTree: false }, { snapshot: { env: {} } }];
       console.log(JSON.stringify(options.map((each) => api.isRunningFromAgent(each))));`,
      { parents: ["codex"] },
    );
    assert.deepEqual(json, [true, true, false, true, true, true, false, false]);
  });

  test("wrapped strategies read live processes only where the built-in ones do", async () => {
    const { json } = await script(
      `const wrapped = api.createDefaultStrategies().map((inner) => ({ name: "w", detect: (context) => inner.detect(context) }));
       const options = [{}, { env: {} }, { env: {}, pid: process.pid }, { includeProcessTree: false }, { maxProcessDepth: 0 }];
       console.log(JSON.stringify(options.map((each) => api.isRunningFromAgent({ ...each, strategies: wrapped }))));`,
      { parents: ["codex"] },
    );
    assert.deepEqual(json, [true, false, true, false, false]);
  });

  test("DETECT_AGENT_PROCESSES=off turns off the walk, and nothing else", async () => {
    const { json } = await script(
      `const seen = [api.detectAgent(), api.detectAgent({ parentProcessName: "pi" }).agent.id];
       process.env.GEMINI_CLI = "1";
       console.log(JSON.stringify([...seen, api.detectAgent().agent.id]));`,
      { parents: ["codex"], env: { DETECT_AGENT_PROCESSES: "off" } },
    );
    assert.deepEqual(json, [{ detected: false }, "pi", "gemini"]);
  });

  test("a program that is itself called pi is no agent", async () => {
    const { json } = await script(
      `process.title = "pi"; console.log(JSON.stringify([api.detectAgent(), api.detectAgent({ pid: process.pid })]));`,
    );
    assert.deepEqual(json, [{ detected: false }, { detected: false }]);
  });

  test("each call sees the present, and a worker its own environment", async () => {
    const { json } = await script(`
      import { isMainThread, parentPort, Worker } from "node:worker_threads";
      const id = () => api.detectAgent().agent?.id;
      if (isMainThread) {
        const seen = [id()];
        process.env.CODEX_CI = "1";
        seen.push(id());
        new Worker(new URL(import.meta.url), { env: { GEMINI_CLI: "1" } }).on("message", (inWorker) => {
          delete process.env.CODEX_CI;
          console.log(JSON.stringify([...seen, inWorker, id()]));
        });
      } else parentPort.postMessage(id());`);
    assert.deepEqual(json, [null, "codex", "gemini", null]);
  });
});

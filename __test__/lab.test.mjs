import assert from "node:assert/strict";
import { test } from "node:test";
import * as ours from "agent-cli-detector";
import { detectAgent as fromVariables } from "agent-cli-detector/env";
import { formatShares, outcomeOf } from "../scripts/compare/score.mjs";
import { staged } from "../scripts/compare/stage.mjs";
import { agents } from "../scripts/lab/agents.mjs";
import { changesSince, readBaseline } from "../scripts/lab/baseline.mjs";
import { toCorpusCase } from "../scripts/lab/corpus-case.mjs";
import { MODEL } from "../scripts/lab/definition.mjs";
import { checkDraft } from "../scripts/lab/drafts.mjs";
import { browser } from "../scripts/lab/editor.mjs";
import { isInFixedSet } from "../scripts/lab/fixed-set.mjs";
import { declaredBy } from "../scripts/lab/inside/declared.mjs";
import { startMockModel } from "../scripts/lab/inside/mock-model.mjs";
import { checkRegistry, checkReplay, expectationOf, findMistakes } from "../scripts/lab/judge.mjs";
import { Lab } from "../scripts/lab/lab.mjs";
import { parseOptions } from "../scripts/lab/options.mjs";
import { formatUndecidable } from "../scripts/lab/report.mjs";
import { listScenarios } from "../scripts/lab/scenarios.mjs";
import { formatDoubts } from "../scripts/lab/scores.mjs";
import { showsOwnSignals, signalsOf } from "../scripts/lab/signals.mjs";
import { formatUnlisted, isDirect } from "../scripts/lab/unlisted.mjs";
import { formatUnseen } from "../scripts/lab/unseen/report.mjs";
import { unseenAgents, unseenScenarios } from "../scripts/lab/unseen/scenarios.mjs";
import { VIEWS } from "../scripts/lab/views.mjs";
import { file, folder as scratchFolder } from "./helpers.mjs";

const folder = "/home/someone/.cache/lab";
const scenarios = listScenarios(agents);
const runs = scenarios.flatMap((scenario) => scenario.runs);
const run = (name) => runs.find((candidate) => candidate.name === name);

function trialOf({ verdict = { detected: false }, snapshot = {}, sessionIds = [], ...seen }) {
  const observation = { env: {}, ancestors: [], terminals: [null, null], ...seen };
  const library = { mayBeAgent: verdict.detected || Boolean(verdict.unsure), ...verdict };
  const status = verdict.detected ? 0 : 1;
  return {
    record: { observation, library, envEntry: library, status, snapshot: JSON.stringify(snapshot) },
    sessionIds,
    givenVariables: ["GIVEN"],
  };
}

/** The first mistake in a verdict that names `agent`, or that finds none. */
function mistakeIn(name, agent, { outer, unsure, ...facts } = {}) {
  const verdict = { detected: agent !== undefined, agent, outer, unsure };
  return findMistakes(run(name), trialOf({ verdict, ...facts }))[0];
}

const doubt = (id) => ({ unsure: { id, reason: "shared-terminal" } });

test("every pair is played by an agent and by a person", () => {
  const pairsOf = (side) => [...new Set(side.map(({ pair }) => pair))].sort();
  const [byAgents, byPeople] = [true, false].map((isAgent) =>
    runs.filter((one) => Boolean(one.invocation) === isAgent),
  );
  assert.deepEqual(pairsOf(byAgents), pairsOf(byPeople));
});

test("no two runs share a name, and so a record", () => {
  assert.equal(new Set(runs.map(({ name }) => name)).size, runs.length);
});

test("the probe's command line names no agent", () => {
  const { task } = scenarios.find(({ name }) => name === "claude-agent-sdk").jobs[0];
  assert.deepEqual(Object.keys(task).sort(), ["command", "hook", "hostCommand", "interactive", "mcpServer"]);
  assert.doesNotMatch(JSON.stringify(task), /claude/);
});

test("the baseline was recorded at the pinned versions", () => {
  const recorded = Object.entries(readBaseline()).map(([name, { version }]) => `${name} ${version}`);
  const pinned = runs.filter(showsOwnSignals).map(({ name, subject }) => `${name} ${subject.source.version}`);
  assert.deepEqual(recorded.sort(), pinned.sort());
});

test("a session is expected only where the agent both saved and exposed it", () => {
  const expected = (facts) => expectationOf(run("codex-shell"), trialOf(facts)).sessionId;
  assert.equal(expected({ env: { ANY_NAME: "s1" }, sessionIds: ["s1"] }), "s1");
  assert.equal(expected({ env: { CODEX_THREAD_ID: "s2" }, sessionIds: ["s1"] }), undefined);
});

test("a wrong agent, outer agent or session is a mistake", () => {
  const right = { id: "codex", sessionId: "s1", invocation: "shell" };
  const facts = { env: { A: "s1" }, sessionIds: ["s1"], outer: [{ id: "gemini" }] };
  const mistake = (agent, changes) => mistakeIn("codex-nested-in-gemini", agent, { ...facts, ...changes });
  assert.equal(mistake(right), undefined);
  assert.match(mistake({ ...right, id: "gemini" }), /another agent is named/);
  assert.match(mistake(right, { outer: undefined }), /outer is \[\]/);
  assert.match(mistake({ ...right, sessionId: undefined }), /sessionId is undefined/);
});

test("an invocation is never wrong, and is missing only where nothing tells it", () => {
  assert.equal(mistakeIn("gemini-hook", { id: "gemini", invocation: "hook" }), undefined);
  assert.match(mistakeIn("gemini-hook", { id: "gemini" }), /invocation is undefined, expected "hook"/);
  assert.equal(mistakeIn("gemini-mcp", { id: "gemini" }), undefined);
  assert.match(mistakeIn("gemini-mcp", { id: "gemini", invocation: "shell" }), /expected "mcp"/);
});

test("a model is expected where the agent exports it, not where the lab set it", () => {
  assert.equal(mistakeIn("pi-shell", { id: "pi", model: MODEL }, { env: { ANY: MODEL } }), undefined);
  assert.match(mistakeIn("pi-shell", { id: "pi" }, { env: { ANY: MODEL } }), /model is undefined/);
  assert.match(
    mistakeIn("pi-shell", { id: "pi", model: MODEL }, { env: { GIVEN: MODEL } }),
    /expected undefined/,
  );
});

test("a person must not be taken for the agent", () => {
  for (const name of ["codex-tmux", "codex-interactive-editor-key", "editor-left-by-codex-commit"]) {
    assert.equal(mistakeIn(name, undefined), undefined);
    assert.match(mistakeIn(name, { id: "codex" }), /a person is taken for an agent/);
  }
});

test("a draft from learn must name its agent, and no person", () => {
  const problems = (pattern) => {
    const { record } = trialOf({ ancestors: [{ name: "zorp" }, { name: "bash" }] });
    const draft = JSON.stringify({
      version: 1,
      agents: [{ id: "zorp", name: "Zorp", process: [{ pattern }] }],
    });
    return checkDraft({ record: { ...record, draft } }, ours).join();
  };
  assert.equal(problems("^zorp$"), "");
  assert.match(problems("^other$"), /does not name the agent/);
  assert.match(problems("^zorp$|^git$"), /^the draft from `learn` takes /);
});

test("an undecidable run may give the agent or none, but no other", () => {
  assert.equal(mistakeIn("copilot-chat-hook", undefined), undefined);
  assert.equal(mistakeIn("copilot-chat-hook", { id: "copilot" }), undefined);
  assert.match(mistakeIn("copilot-chat-hook", { id: "cline" }), /another agent is named/);
});

test("a doubt excuses a wrong verdict, but a missed agent only if it names no other", () => {
  assert.equal(mistakeIn("codex-tmux", { id: "codex" }, doubt("codex")), undefined);
  assert.equal(mistakeIn("codex-tmux-keys", undefined, doubt("codex")), undefined);
  assert.equal(mistakeIn("codex-tmux-keys", undefined, doubt("unknown")), undefined);
  assert.match(mistakeIn("codex-tmux-keys", undefined, doubt("pi")), /the agent is missed/);
  assert.match(mistakeIn("codex-tmux-keys", undefined), /the agent is missed/);
  const outcomes = [{ answer: "pi" }, { answer: null, ...doubt("pi") }, { answer: null }].map((answer) =>
    outcomeOf({ ...answer, expect: { agent: "pi" } }),
  );
  assert.deepEqual(outcomes, ["right", "unsure", "wrong"]);
});

test("an ordinary run must not be unsure, even where it is right", () => {
  assert.match(mistakeIn("gemini-mcp", { id: "gemini" }, doubt("gemini")), /an ordinary run is unsure/);
  assert.match(mistakeIn("person-typed", undefined, doubt("gemini")), /an ordinary run is unsure/);
});

test("the guard's call, the exit status and an exception are checked too", () => {
  const mistake = (changes) => {
    const trial = trialOf({ verdict: { detected: true, agent: { id: "gemini" } } });
    const { library } = trial.record;
    return findMistakes(run("gemini-mcp"), { ...trial, record: { ...trial.record, ...changes(library) } })[0];
  };
  assert.match(
    mistake((library) => ({ library: { ...library, mayBeAgent: false } })),
    /mayBeAgent/,
  );
  assert.match(
    mistake(() => ({ status: 2 })),
    /exited with 2/,
  );
  assert.match(
    mistake(() => ({ envEntry: { error: "TypeError" } })),
    /threw TypeError/,
  );
});

test("the registry must not deny a terminal that a command had", () => {
  const check = (givesTerminal, terminals) =>
    checkRegistry(run("gemini-shell"), trialOf({ terminals }), [{ id: "gemini", givesTerminal }]).length;
  const both = ["/dev/pts/1", "/dev/pts/1"];
  assert.deepEqual([check(false, both), check(true, both), check(false, ["/dev/pts/0", null])], [1, 0, 0]);
});

test("a run's snapshot must give the live answer", () => {
  const trial = trialOf({});
  const answering = (agent) => ({ detectAgent: () => ({ agent }), mayBeAgent: () => Boolean(agent) });
  assert.deepEqual(checkReplay(trial, answering(undefined)), []);
  assert.match(checkReplay(trial, answering({ id: "pi" }))[0], /another answer/);
});

test("a snapshot that was written to a file still shows whose terminal the probe had", () => {
  const shared = (terminals) => {
    const ancestors = [{ name: "claude", argv: [], streams: ["/dev/pts/0", "/dev/pts/0"] }];
    const { record } = trialOf({
      ancestors,
      terminals,
      snapshot: { ancestors: [{}, { sharesTerminal: false }] },
    });
    return VIEWS.linux(record).ancestors[0].sharesTerminal;
  };
  assert.deepEqual([shared(["/dev/pts/0", "/dev/pts/0"]), shared(["/dev/pts/0", null])], [true, false]);
});

test("a skipped run names the program that is missing, and why", async () => {
  const lab = new Lab({ folder }, { latest: false });
  lab.install({ ...browser, programs: ["/nowhere/chromium"] });
  const [{ status, problems }] = await lab.play(scenarios.find(({ name }) => name === "editor"));
  assert.equal(status, "skipped");
  assert.deepEqual(problems, ["Chromium or Chrome is missing: this machine has no /nowhere/chromium"]);
});

test("a run that nothing can decide is listed with its reason, and counts as wrong", () => {
  const results = [{ run: run("copilot-chat-mcp"), status: "passed", problems: [], trial: trialOf({}) }];
  assert.match(formatUndecidable(results), /\| mcp \| copilot-chat \| 1 \| It gets the same variables/);
  const table = formatDoubts(results, { detectAgent: () => ({}), mayBeAgent: () => false });
  assert.match(table, /\| processes \| 1 of 1 \| 0 of 0 \| 0 of 1 \|/);
});

test("the fixed set keeps its runs while the lab grows", () => {
  const fixedSet = runs.filter(isInFixedSet);
  assert.deepEqual([fixedSet.length, fixedSet.filter(isDirect).length], [507, 83]);
});

test("an ordinary person whom a guard stops fails the run, also with the agent left out", () => {
  const stopped = { detected: false, mayBeAgent: true };
  const mistakes = (name, changes) => {
    const trial = trialOf({});
    return findMistakes(run(name), { ...trial, record: { ...trial.record, ...changes } }).join();
  };
  assert.match(mistakes("person-dotenv", { library: stopped }), /a guard stops an ordinary person/);
  assert.equal(mistakes("codex-tmux", { library: stopped }), "");
  const unlisted = { library: { detected: false, ...doubt("unknown") } };
  assert.match(mistakes("codex-daemons-own-emacs", { unlisted }), /with the agent left out, a guard stops/);
  assert.equal(mistakes("codex-tmux", { unlisted }), "");
});

/** A run of an agent that adds these variables, and whose package declares these others. */
function leftOutResult(name, library, { env = {}, declares, peer = null } = {}) {
  const agent = { name: "zorp", argv: ["zorp"], startedWith: [], declares };
  const { record } = trialOf({ env, ancestors: [agent] });
  const peers = [{ name: "am-i-vibing", mode: "processes", answer: peer }];
  return { run: run(name), trial: { record: { ...record, unlisted: { library, peers } } } };
}

test("with the agent left out, a doubt stops a guard too, and people and later runs are counted apart", () => {
  const doubted = { detected: false, ...doubt("unknown") };
  const results = [
    leftOutResult("pi-shell", { detected: true }, { peer: "pi" }),
    leftOutResult("kimi-shell", doubted),
    leftOutResult("crush-shell", { detected: false }),
    leftOutResult("tau-shell", { detected: false }),
    leftOutResult("crush-tmux-keys", doubted),
    leftOutResult("kimi-hook", { detected: false }),
    leftOutResult("person-typed", doubted),
  ];
  const report = formatUnlisted(results, ours);
  assert.match(report, /This package \| 2 of 3 \| 0 of 1 \| 3 of 5 \| 0 of 1 \| 1 of 1 \| 0 of 0 \|/);
  assert.match(report, /am-i-vibing [\d.]+ \| 1 of 3 \| 0 of 1 \| 1 of 5 \| 0 of 1 \| 0 of 1 \|/);
  assert.match(report, /People, unsure: shared-terminal \| 1 \| person-typed/);
  assert.match(report, /Direct runs that pass \| 2 \| crush-shell, tau-shell/);
  assert.match(report, /The recording gives another answer \| 4 \| pi-shell, kimi-shell/);
});

test("a sign is counted for every run that shows it, and apart where it stands alone", () => {
  const quiet = { PAGER: "cat", GIT_PAGER: "cat", GIT_EDITOR: "true" };
  const results = [
    ["pi-shell", { env: { ...quiet, ZORP_SESSION_ID: "s1" }, declares: ["openai"] }],
    ["kimi-shell", { declares: ["rich", "@ai-sdk/openai"] }],
    ["crush-shell", { env: { AI_AGENT: "zorp" }, declares: ["rich"] }],
    ["amp-shell", {}],
  ].map(([name, facts]) => leftOutResult(name, { detected: false }, facts));
  const report = formatUnlisted(results, ours);
  for (const row of [
    "marker | 1 of 4 | 1 of 4",
    "model-sdk | 2 of 4 | 1 of 4",
    "own-session | 1 of 4 | 0 of 4",
    "quiet-settings | 1 of 4 | 0 of 4",
  ])
    assert.ok(report.includes(`| ${row} |`), `${row}\n${report}`);
});

test("the probe reads what an installed npm or Python package declares", () => {
  const root = scratchFolder();
  const manifest = { dependencies: { ai: "1" }, devDependencies: { tsx: "1" }, peerDependencies: { x: "1" } };
  file("node_modules/@a/zorp/package.json", JSON.stringify(manifest), root);
  assert.deepEqual(declaredBy(`${root.replaceAll("\\", "/")}/node_modules/@a/zorp/dist/cli.js`), [
    "ai",
    "tsx",
  ]);

  const info = "lib/python3.13/site-packages/zorp_ai-1.dist-info";
  file(`${info}/entry_points.txt`, "[console_scripts]\nzorp = zorp:main\n", root);
  const required = ["Pydantic_AI[mcp] (>=1)", "openai; extra == 'x'", "rich; python_version > '3'"];
  const headers = required.map((name) => `Requires-Dist: ${name}\n`).join("");
  file(`${info}/METADATA`, `${headers}\nRequires-Dist: anthropic`, root);
  assert.deepEqual(declaredBy(`${root}/bin/zorp`), ["pydantic-ai", "rich"]);
  assert.deepEqual(declaredBy(`${root}/bin/python`, "zorp_ai.cli"), ["pydantic-ai", "rich"]);
  assert.equal(declaredBy(`${root}/bin/other`), undefined);
});

test("the unseen agents are in neither the registry nor the rest of the lab", () => {
  const listed = JSON.stringify(ours.defaultAgents).toLowerCase();
  const isKnown = ({ name, source }) =>
    ours.findAgent(name) ||
    listed.includes(source.name) ||
    agents.some((it) => it.source.name === source.name);
  assert.ok(unseenAgents.length >= 6);
  assert.ok(isKnown({ name: "other", source: { name: "@neovate/code" } }));
  assert.deepEqual(unseenAgents.filter(isKnown), []);
  assert.deepEqual(parseOptions(["--unseen"], scenarios).scenarios, unseenScenarios);
  assert.throws(() => parseOptions(["--unseen", "--corpus", "x"], scenarios), /does not work with --unseen/);
});

test("the report on unseen agents gives each run's reason and signal, and counts no run that failed", () => {
  const subject = { source: { name: "zorp-cli" } };
  const result = (name, verdict, suspected) => {
    const { record } = trialOf({ verdict });
    return { run: { name, subject }, problems: [], trial: { record: { ...record, suspected, peers: [] } } };
  };
  const results = [
    result("a", { detected: false, ...doubt("unknown") }, { reason: "model-sdk", signal: "package:ai" }),
    result("b", { detected: true }, { id: "pi", signal: "process:pi" }),
    result("c", { detected: false }),
    { run: { name: "d", subject }, status: "failed", problems: ["the probe did not run"] },
  ];
  const report = formatUnseen(results, new Map([["zorp-cli", "1.0"]]), ours);
  for (const line of [
    "| This package | 2 of 3 |",
    "| a | zorp-cli 1.0 | yes | model-sdk | package:ai |",
    "| b | zorp-cli 1.0 | yes | taken for pi | process:pi |",
    "| c | zorp-cli 1.0 | no |",
    "`d` failed: the probe did not run",
  ])
    assert.ok(report.includes(line), `${line}\n${report}`);
});

test("an agent that an editor starts gets its MCP server from the editor alone", () => {
  const mcpServer = { command: "server", args: [] };
  const { argv, files } = run("gemini-acp-mcp").subject.launch({ url: "", prefix: "", mcpServer });
  assert.deepEqual(JSON.parse(argv[3]), [{ name: "probe", env: [], ...mcpServer }]);
  assert.deepEqual(argv.slice(4, 6), ["gemini", "--acp"]);
  assert.doesNotMatch(JSON.stringify(files), /server"/);
});

test("each simulation hides what its system would", () => {
  const { record } = trialOf({
    env: { OWN: "1" },
    initEnv: ["CLEARED=a=b", "OTHER=1"],
    ancestors: ["bash", "tmux", "bwrap"].map((name) => ({ name, argv: [], startedWith: ["OWN"] })),
    snapshot: {
      fromSandbox: ["CLEARED"],
      ancestors: [{}, { child: "job" }, { child: "terminal", attached: true }, { init: true }],
    },
  });
  const facts = (view, key) => VIEWS[view](record).ancestors.map((ancestor) => ancestor[key]);
  assert.deepEqual(VIEWS.linux(record).env, { OWN: "1", CLEARED: "a=b" });
  assert.deepEqual(facts("linux", "child"), ["job", "terminal", undefined]);
  assert.deepEqual(facts("macos", "startedWith"), [undefined, ["OWN"], undefined]);
  assert.deepEqual([...facts("windows", "child"), ...facts("windows", "attached")], Array(4).fill(undefined));
  for (const view of ["macos", "windows", "no-processes"])
    assert.deepEqual(VIEWS[view](record).env, { OWN: "1" });
  assert.equal(VIEWS["no-processes"](record).ancestors, undefined);
});

test("a score tells naming from noticing, and counts people apart", () => {
  const answered = (answer, agent) => ({ answer, expect: { agent } });
  const all = [answered("pi", "pi"), answered("pi", "amp"), answered(null, "amp"), answered("pi", null)];
  assert.deepEqual(formatShares(all), ["1 of 3", "2 of 3", "1 of 1", "2 of 4"]);
});

test("a staged detector sees the case's terminal and pids, not the machine's", async () => {
  const env = { CLAUDECODE: "1", CLAUDE_CODE_SESSION_ID: "s1", CLAUDE_PID: `${process.pid}` };
  const onTerminal = { env, stdinTty: true, stdoutTty: true };
  const cases = [{ env }, onTerminal, { ...onTerminal, gonePids: ["CLAUDE_PID"] }];
  const answers = [];
  for (const snapshot of cases) {
    const { detected, unsure } = await staged(snapshot, fromVariables);
    answers.push(`${detected} ${unsure ? "unsure" : "sure"}`);
  }
  assert.deepEqual(answers, ["true sure", "true unsure", "false unsure"]);
});

test("signals are what the agent added, and changes go both ways", () => {
  const env = { HOME: "/home/dev", GIVEN: "x", NEW_MARKER: "1" };
  const ancestors = [
    { name: "MainThread", exe: "/bin/node", argv: ["node", "/bin/link", "prompt"], script: "/lib/agent" },
  ];
  const signals = signalsOf(trialOf({ env, ancestors }));
  const before = { version: "1", signals: ["env:OLD_MARKER", "process:MainThread", "process:node"] };
  assert.deepEqual(changesSince({ a: before }, { a: { version: "2", signals } }), [
    { run: "a", from: "1", to: "2", came: ["env:NEW_MARKER", "process:agent"], went: ["env:OLD_MARKER"] },
  ]);
});

test("a corpus case holds no path of the machine and no token", () => {
  const origin = { folder, versions: new Map([["@openai/codex", "1.0.0"]]) };
  const caseOf = (env) => toCorpusCase(run("codex-shell"), trialOf({ env }), origin);
  const env = { PATH: `${folder}/packages/codex-1.0.0/bin:${folder}/tools/bin:/bin`, SOME_TOKEN: "secret" };
  assert.deepEqual(caseOf(env).snapshot.env, { PATH: "/usr/local/bin:/bin", SOME_TOKEN: "placeholder" });
  assert.throws(() => caseOf({ ELSEWHERE: `${folder}/runs` }), /path of this machine/);
});

test("the mock model calls the tool once, when it is offered", async (t) => {
  const server = await startMockModel({ port: 0, toolCalls: [{ name: "bash", input: { command: "true" } }] });
  t.after(() => {
    server.close();
    server.closeAllConnections();
  });
  const ask = async (tools) => {
    const url = `http://127.0.0.1:${server.address().port}/v1/chat/completions`;
    const response = await fetch(url, { method: "POST", body: JSON.stringify({ tools }) });
    return (await response.json()).choices[0].finish_reason;
  };
  const tools = [{ function: { name: "bash" } }];
  assert.deepEqual([await ask([]), await ask(tools), await ask(tools)], ["stop", "tool_calls", "stop"]);
});

test("a name selects an agent's scenarios, or those that it is part of", () => {
  const selected = (name) => parseOptions([name], scenarios).scenarios.map((scenario) => scenario.name);
  assert.deepEqual(selected("pi"), ["pi"]);
  assert.deepEqual(selected("codex-inter"), ["codex-interactive"]);
});

test("wrong usage names its cause", () => {
  assert.throws(() => parseOptions(["nobody"], scenarios), /no agent or scenario is called nobody/);
  assert.throws(() => parseOptions(["--jobs", "0"], scenarios), /--jobs takes a number from 1/);
  assert.throws(() => parseOptions(["--latest", "--update-baseline"], scenarios), /pinned versions/);
});

// The lab's simulations of macOS and Windows.

import assert from "node:assert/strict";
import { test } from "node:test";
import { appliesTo, VIEWS } from "../scripts/lab/views.mjs";

/** A record from Linux whose ancestors have these facts, nearest first. */
const recordOf = (ancestors, env = {}) => ({
  observation: { env, ancestors, terminals: [null, null] },
  snapshot: JSON.stringify({ ancestors: [{}, ...ancestors] }),
});
const names = (view, ancestors) => VIEWS[view](recordOf(ancestors)).ancestors.map(({ name }) => name);

const bash = (...args) => ({ name: "bash", exe: "/usr/bin/bash", argv: ["bash", ...args], startedWith: [] });
const conductor = {
  name: "node",
  exe: "/bin/node",
  argv: ["node", "/opt/lab/conductor.mjs"],
  startedWith: [],
};
const init = { name: "sh", exe: "/usr/bin/dash", argv: ["sh", "-c", ...conductor.argv], init: true };
const sandbox = {
  name: "codex",
  exe: "/x/codex",
  argv: ["codex-linux-sandbox"],
  init: true,
  startedWith: [],
};

test("on macOS a person's shell lies below login and Terminal, and none shows its variables", () => {
  const { ancestors } = VIEWS.macos(recordOf([bash(), conductor, init]));
  assert.deepEqual(
    ancestors.map(({ name, startedWith }) => [name, startedWith]),
    ["bash", "login", "Terminal", "launchd"].map((name) => [name, undefined]),
  );
});

test("on macOS an orphan lies below launchd", () => {
  assert.deepEqual(names("macos", [bash("-c", "x"), init]), ["bash", "launchd"]);
});

test("from inside its sandbox, an agent has only a name", () => {
  assert.deepEqual(VIEWS.windows(recordOf([sandbox])).ancestors, [{ name: "codex.exe" }]);
  const [agent, first] = VIEWS.macos(recordOf([sandbox])).ancestors;
  assert.deepEqual(
    [agent.name, agent.argv, agent.startedWith, first.init],
    ["codex", undefined, undefined, true],
  );
});

test("on Windows a chain ends at an orphan, or at the terminal", () => {
  assert.deepEqual(names("windows", [bash("-c", "x"), init]), ["pwsh.exe"]);
  assert.deepEqual(names("windows", [bash(), conductor, init]), ["pwsh.exe", "WindowsTerminal.exe"]);
});

test("on Windows an agent has no title, and shows what it set on itself", () => {
  const pi = { name: "pi", exe: "/bin/node", argv: ["pi"], startedWith: [] };
  const record = recordOf([pi, bash()], { PI_CODING_AGENT: "true", PI_MODEL: "a" });
  const [agent, shell] = VIEWS.windows(record).ancestors;
  assert.deepEqual(agent.argv, [
    "C:\\bin\\node.exe",
    "C:\\node_modules\\@earendil-works\\pi-coding-agent\\cli.js",
  ]);
  assert.deepEqual([agent.startedWith, shell.startedWith], [["PI_CODING_AGENT"], []]);
});

test("on Windows no program of Linux's passes for one of Git Bash's", () => {
  const [{ exe }] = VIEWS.windows(recordOf([{ name: "watchman", exe: "/usr/bin/watchman" }])).ancestors;
  assert.equal(exe, "C:\\bin\\watchman.exe");
});

test("on Windows a Python command is an .exe that starts Python", () => {
  const python = { name: "aider", exe: "/x/python3.13", argv: ["python", "aider"], script: "/v/bin/aider" };
  const [{ argv }] = VIEWS.windows(recordOf([python])).ancestors;
  assert.deepEqual(argv, ["C:\\x\\python.exe", "C:\\v\\Scripts\\aider.exe"]);
  assert.deepEqual(names("windows", [python]), ["python.exe", "aider.exe"]);
  const titled = { name: "Kimi Code", exe: "/x/python3.13", argv: ["Kimi Code"] };
  assert.deepEqual(names("windows", [titled]), ["python.exe", "kimi.exe"]);
});

test("a run through a program that the system lacks does not apply", () => {
  const views = (name) => Object.keys(VIEWS).filter((view) => !appliesTo(view, recordOf([{ name }])));
  assert.deepEqual(["bwrap", "tmux: server", "nvim"].map(views), [["macos", "windows"], ["windows"], []]);
});

const observed = (view, ancestors, facts) => {
  const record = recordOf(ancestors);
  return VIEWS[view]({ ...record, observation: { ...record.observation, ...facts } });
};

test("a shell shows the output only where its terminal is the probe's stdout", () => {
  const shell = { ...bash(), terminal: "/dev/pts/0" };
  for (const view of ["linux", "macos", "windows"]) {
    const shows = (output) => observed(view, [shell], { terminals: [null, output] }).ancestors[0].showsOutput;
    assert.deepEqual(["/dev/pts/0", "/dev/pts/1", null].map(shows), [true, false, undefined]);
  }
});

test("a full-screen program counts unless the output is thrown away, and never on Windows", () => {
  const chain = [bash("-c", "x"), { name: "zorp", terminal: "/dev/pts/0", isFullScreen: true }];
  const isSet = (view, output) => observed(view, chain, { output }).ancestors[1].fullScreen === true;
  assert.deepEqual(
    [
      isSet("linux", "pipe:[1]"),
      isSet("macos", "pipe:[1]"),
      isSet("linux", "/dev/null"),
      isSet("windows", "pipe:[1]"),
    ],
    [true, true, false, false],
  );
});

test("only Windows shows the package behind a title, and only Windows hides what the probe added", () => {
  const titled = { name: "pi", exe: "/bin/node", argv: ["pi"], declaresBehindTitle: ["chalk", "openai"] };
  const facts = (view) => {
    const { ancestors, addedBySelf } = observed(view, [titled], { addedBySelf: ["A"] });
    return [ancestors[0].modelSdk, addedBySelf];
  };
  assert.deepEqual(["linux", "macos", "windows"].map(facts), [
    [undefined, ["A"]],
    [undefined, ["A"]],
    ["openai", undefined],
  ]);
});

test("without the addon, only Linux shows the processes", () => {
  const count = (view) => observed(view, [bash()], { blocksAddons: true }).ancestors?.length;
  assert.deepEqual(["linux", "macos", "windows"].map(count), [1, undefined, undefined]);
});

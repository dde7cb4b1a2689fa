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

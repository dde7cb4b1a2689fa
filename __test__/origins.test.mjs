// Where a marker came from, with real processes and a real pseudo-terminal.
// `zorbterm` is script(1) and `quuxsh` is bash, under names that no list has.

import assert from "node:assert/strict";
import { copyFileSync, existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, test } from "node:test";
import {
  BIN,
  file,
  folder,
  has,
  hasNamespaces,
  line,
  needs,
  onlyOn,
  quote,
  run,
  STANDALONE,
  under,
} from "./helpers.mjs";

const GEMINI = "GEMINI_CLI=1";
const isAble = hasNamespaces && has("script") && has("setsid") && has("bash") && has("strace");
const OPTIONS =
  process.platform === "linux" ? needs(isAble, "namespaces, script and strace") : onlyOn("linux");

function renamed(original, name) {
  const path = join(folder(), name);
  copyFileSync(["/usr/bin", "/bin"].map((bin) => join(bin, original)).find(existsSync), path);
  return path;
}

/** A terminal that runs `command`. It adds the variables in `sets`, and `keys` are typed into it. */
function terminal(command, { name = "zorbterm", sets = "", keys = "" } = {}) {
  const opened = line([renamed("script", name), "-qec", `exec env ${sets} ${command}`, "/dev/null"]);
  // Its input must stay open, or it would end the session early.
  const done = join(folder(), "done");
  return `{ cat ${file("keys", keys)}; until [ -e ${done} ]; do sleep 0.02; done; } | { ${opened}; : >${done}; }`;
}

/** A person types `typed` into an interactive shell. */
const person = (typed, { shell = "quuxsh", ...more } = {}) =>
  terminal(`${renamed("bash", shell)} --norc`, { ...more, keys: `. ${file("typed", typed)}\nexit\n` });

const parents = (names, command) => line(under(names, ["sh", "-c", `${command}; exit`]));

/** An agent starts `command` with `markers`, and has exited before it goes on. `$$` is the agent's pid. */
function leftBehind(markers, command) {
  const [gone, done] = ["gone", "done"].map((name) => join(folder(), name));
  const wait = (path) => `until [ -e ${path} ]; do sleep 0.02; done`;
  const orphan = file("orphan", `${wait(gone)}; ${command}; : >${done}`);
  return `sh -c ${quote(`${markers} setsid sh ${orphan} &`)}; : >${gone}; ${wait(done)}`;
}

/** `scene` gets the command that detects, and returns the shell line that leads to it. */
async function outputOf(scene, command, options) {
  const output = join(folder(), "output");
  const { stdout, stderr } = await run(
    ["sh", "-c", `${scene(`${line(command)} >${output}`)}; true`],
    options,
  );
  assert.ok(existsSync(output), stdout + stderr);
  return readFileSync(output, "utf8");
}

/** Each situation, its verdict as the agent and the outer ones, and what PID 1 starts with. */
const SITUATIONS = {
  "the agent is an ancestor, by name": [
    (it) => parents(["gemini"], `export ${GEMINI}; ${person(it)}`),
    ["gemini"],
  ],
  "the agent is an ancestor, by its pid": [
    (it) => `sh -c ${quote(`export CLAUDECODE=1 CLAUDE_PID=$$; ${person(it, { name: "tmux" })}; exit`)}`,
    ["claude-code"],
  ],
  "a terminal inherited it from something that is gone": [(it) => leftBehind(GEMINI, person(it)), []],
  "… and the command is in a pipeline": [(it) => leftBehind(GEMINI, person(`: | ${it} | cat`)), []],
  "… and the command is below a script": [(it) => leftBehind(GEMINI, person(parents(["make"], it))), []],
  "… and the environment is large": [
    (it) => leftBehind(`BEFORE=${"x".repeat(50_000)} ${GEMINI} AFTER=${"x".repeat(50_000)}`, person(it)),
    [],
  ],
  "… and the agent is one that no list has": [(it) => leftBehind("AI_AGENT=newagent", person(it)), []],
  "an editor inherited it, and runs a Git hook": [
    (it) => leftBehind(GEMINI, parents(["nvim", "git"], it)),
    [],
  ],
  "an editor inherited it, and runs a task in a terminal": [
    (it) => leftBehind(GEMINI, terminal(parents(["make"], it), { name: "code" })),
    [],
  ],
  "a multiplexer inherited it, and runs a command": [
    (it) => leftBehind(GEMINI, terminal(parents(["make"], it))),
    ["gemini"],
  ],
  "… while the agent's pid is alive elsewhere": [
    (it) =>
      `sleep 600 & export other=$!; ${leftBehind("CLAUDECODE=1 CLAUDE_PID=$other", terminal(parents(["make"], it)))}`,
    ["claude-code"],
  ],
  "… when the agent's pid is gone": [
    (it) => leftBehind("CLAUDECODE=1 CLAUDE_PID=$$", terminal(parents(["make"], it))),
    [],
  ],
  "a detached job with no terminal": [(it) => leftBehind("CLAUDECODE=1 CLAUDE_PID=$$", it), ["claude-code"]],
  "an unlisted program set it for a terminal that it opened": [
    (it) => person(it, { sets: GEMINI }),
    ["gemini"],
  ],
  "a listed terminal's shell started with it": [(it) => person(it, { name: "konsole", sets: GEMINI }), []],
  "the person typed it": [(it) => person(`${GEMINI} ${it}`, { name: "konsole" }), ["gemini"]],
  "the person exported it": [(it) => person(`export ${GEMINI}; ${parents(["make"], it)}`), ["gemini"]],
  "the person gave a leftover another value": [
    (it) => leftBehind("AI_AGENT=gemini", person(`AI_AGENT=codex ${it}`)),
    ["codex"],
  ],
  "only CLAUDECODE, from an editor's extension": [
    (it) => person(it, { name: "code", sets: "CLAUDECODE=1" }),
    [],
  ],
  "… typed in that editor's terminal": [
    (it) => person(`CLAUDECODE=1 ${it}`, { name: "code" }),
    ["claude-code"],
  ],
  "an agent that works through an editor's terminal": [
    (it) => person(it, { name: "code", sets: "COPILOT_AGENT=1" }),
    ["copilot"],
  ],
  "an agent that works through a tmux server of its own": [
    (it) => leftBehind("CLAUDECODE=1", person(it, { sets: "TMUX=/tmp/tmux-1/openhands,1,0" })),
    ["openhands"],
  ],
  "another agent's process started with the marker": [
    (it) => `${GEMINI} ${parents(["crush"], it)}`,
    ["crush", "gemini"],
  ],
  "… or with a listed name in AI_AGENT": [
    (it) => `AI_AGENT=gemini ${parents(["crush"], it)}`,
    ["crush", "gemini"],
  ],
  "… but an unlisted name stays declared": [
    (it) => `AI_AGENT=product ${parents(["crush"], it)}`,
    ["product"],
  ],
  "PID 1 has it too, as in a container": [(it) => person(it), ["gemini"], { GEMINI_CLI: "1" }],
};

const agentsIn = ({ agent, outer = [] }) => (agent ? [agent, ...outer].map(({ id }) => id) : []);

describe("origins", { ...OPTIONS, concurrency: 2 }, () => {
  for (const [about, [scene, expected, env]] of Object.entries(SITUATIONS)) {
    test(about, async () => {
      for (const command of [STANDALONE, BIN]) {
        const verdict = JSON.parse(await outputOf(scene, [...command, "--json"], { env }));
        assert.deepEqual([agentsIn(verdict), verdict.warnings], [expected, undefined]);
      }
      const snapshot = await outputOf(scene, [...STANDALONE, "snapshot"], { env });
      const { json } = await run([...STANDALONE, "--json", "--replay", "-"], { input: snapshot });
      assert.deepEqual(agentsIn(json), expected, snapshot);
    });
  }

  test("without the ancestors, TERM_PROGRAM and a terminal stream show an editor", async () => {
    const status = join(folder(), "status");
    const detect = `${line([...STANDALONE, "--quiet", "--no-process-tree"])}`;
    const typed = `${detect}; echo $? >>${status}; ${detect} </dev/null >/dev/null; echo $? >>${status}`;
    await run(["sh", "-c", person(typed, { sets: "CLAUDECODE=1 TERM_PROGRAM=vscode" })]);
    assert.equal(readFileSync(status, "utf8"), "1\n0\n");
  });

  test("where nothing decides, the marker counts and a warning says why", async () => {
    // Below an empty /proc/PID/environ of our own making, a title seems to have overwritten it.
    const hide = `p=$$; while [ $p != 0 ]; do mount --bind ${file("overwritten", "\0\0")} /proc/$p/environ; p=$(cut -d" " -f4 /proc/$p/stat); done`;
    const scene = (it) => leftBehind(GEMINI, person(`${hide}; ${it}`));
    const { agent, warnings } = JSON.parse(await outputOf(scene, [...STANDALONE, "--json"]));
    assert.equal(agent.id, "gemini");
    assert.match(warnings.join(), /^GEMINI_CLI may be left over: .* could not be read$/);
  });

  test("--explain shows where each marker entered the chain", async () => {
    const scene = (it) => leftBehind(GEMINI, person(`CODEX_CI=1 ${it}`));
    const text = await outputOf(scene, [...STANDALONE, "--explain"]);
    assert.match(text, /zorbterm +owns the terminal\n +└ quuxsh +interactive shell\n/);
    assert.match(text, /^ {2}set by quuxsh +CODEX_CI$/m);
    assert.match(text, /^ {2}sh inherited from an earlier parent +GEMINI_CLI$/m);
  });

  test("an ancestor's environment is read only beside a marker", async () => {
    const reads = async (scene) => {
      const log = join(folder(), "log");
      await outputOf(scene, ["strace", "-o", log, "-e", "trace=openat", ...STANDALONE, "--json"]);
      return readFileSync(log, "utf8").includes("/environ");
    };
    assert.equal(await reads((it) => person(it)), false);
    assert.equal(await reads((it) => parents(["gemini"], it)), false);
    assert.equal(await reads((it) => leftBehind(GEMINI, person(it))), true);
  });

  test("snapshot --unlisted names what each ancestor added, and no value", async () => {
    const scene = (it) =>
      parents(["newagent"], `NEWAGENT_KEY=s3cr3t HOME=/s3cr3t exec ${parents(["make"], it)}`);
    const text = await outputOf(scene, [...STANDALONE, "snapshot", "--unlisted"]);
    const added = Object.fromEntries(JSON.parse(text).ancestors.map(({ name, added }) => [name, added]));
    assert.deepEqual([added.newagent, added.make], [["HOME", "NEWAGENT_KEY"], []]);
    assert.doesNotMatch(text, /s3cr3t/);
    assert.equal((await run([...STANDALONE, "--replay", "-"], { input: text })).code, 1);
  });
});

// Where a marker came from, with real processes and a real pseudo-terminal.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, test } from "node:test";
import { BIN, file, folder, line, quote, run, STANDALONE } from "./helpers.mjs";
import { leftBehind, outputOf, parents, person, terminal, withPrograms } from "./scenes.mjs";

const GEMINI = "GEMINI_CLI=1";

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
    (it) =>
      leftBehind(
        "CLAUDECODE=1",
        person(it, { sets: "TMUX=/tmp/tmux-1/openhands,1,0 OR_APP_NAME=OpenHands" }),
      ),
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
  "an inner agent shows only by its marker": [
    (it) => parents(["claude"], `CLAUDECODE=1 ${parents(["unnamed"], `${GEMINI} ${it}`)}`),
    ["gemini", "claude-code"],
  ],
  "a renamed agent shows by its pid, below two others": [
    (it) => parents(["claude", "codex"], `CLAUDECODE=1 CLAUDE_PID=$$ ${it}`),
    ["claude-code", "codex"],
  ],
  "PID 1 has it too, as in a container": [(it) => person(it), ["gemini"], { GEMINI_CLI: "1" }],
};

const agentsIn = ({ agent, outer = [] }) => (agent ? [agent, ...outer].map(({ id }) => id) : []);

describe("origins", { ...withPrograms("strace"), concurrency: 2 }, () => {
  for (const [about, [scene, expected, env]] of Object.entries(SITUATIONS)) {
    test(about, async () => {
      const output = (...command) => outputOf(scene, command, { env });
      // Each command gets a scene of its own, and so another process of the agent.
      const parse = (json) => JSON.parse(json, (key, value) => (key === "instanceId" ? undefined : value));
      const verdict = parse(await output(...STANDALONE, "--json"));
      assert.deepEqual([agentsIn(verdict), verdict.warnings], [expected, undefined]);

      const { evidence: _, suspected, ...explained } = parse(await output(...BIN, "--json", "--explain"));
      assert.deepEqual(explained, verdict);
      assert.equal(
        suspected?.id,
        verdict.agent?.unlisted ? "unknown" : (verdict.agent ?? verdict.unsure)?.id,
      );
      const snapshot = await output(
        ...STANDALONE,
        "snapshot",
        ...(verdict.agent?.unlisted ? ["--unlisted"] : []),
      );
      const { json } = await run([...STANDALONE, "--json", "--replay", "-"], { input: snapshot });
      // A snapshot hides the version.
      delete json.agent?.version;
      assert.deepEqual(json, verdict, snapshot);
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

  test("--explain says only what it knows", async () => {
    const scene = (it) =>
      `sleep 600 & export other=$!; ${leftBehind("AI_AGENT=claude-code_2-1-0_agent CLAUDE_PID=$other", person(it))}`;
    const text = await outputOf(scene, [...STANDALONE, "--explain"]);
    assert.match(text, /^No agent detected, but it could be claude-code \(shared-terminal\)\n/);
    assert.match(text, /^The rule that decided\n {2}inherited /m);
    assert.doesNotMatch(text, /gone|set AI_AGENT/);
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

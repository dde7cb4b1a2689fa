// `detect-agent snapshot` must replay the same, and hold nothing private.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { defaultAgents, detectAgent, explainDetection } from "agent-cli-detector";
import { readCases } from "../scripts/corpus.mjs";
import { BIN, cli, file, folder, POSIX, program, run, STANDALONE, under } from "./helpers.mjs";

const cases = readCases();
const IDS = ["unknown", ...defaultAgents.map(({ id }) => id)];

const redact = (snapshot) =>
  execFileSync(STANDALONE[0], ["snapshot", "--replay", "-"], {
    input: JSON.stringify(snapshot),
    env: {},
    encoding: "utf8",
  });

function assertReplays(snapshot) {
  const redacted = redact(snapshot);
  for (const includeHints of [false, true]) {
    const [before, after] = [snapshot, JSON.parse(redacted)].map((each) => {
      const { agent, ...rest } = detectAgent({ snapshot: each, includeHints });
      const shown = { id: agent?.id, surface: agent?.surface, sandboxed: agent?.sandboxed, ...rest };
      const hideUnlisted = (key, value) =>
        key === "name" ? undefined : key === "id" && value && !IDS.includes(value) ? "unlisted" : value;
      return JSON.parse(JSON.stringify(shown, hideUnlisted));
    });
    assert.deepEqual(after, before, redacted);
  }
  return redacted;
}

for (const { name, snapshot } of cases) {
  test(`redacted, ${name} replays the same`, () =>
    assert.doesNotMatch(assertReplays(snapshot), /\/home\/|\/Users\/|Users\\|\/usr\/local/i));
}

test("so do overrides, declarations and applications", () => {
  const process = (exe, ...args) => ({ name: exe.split(/[\\/]/).at(-1), exe, argv: [exe, ...args] });
  const shell = { name: "bash", argv: ["bash", "--init-file", "/x"], startedWith: ["CLAUDECODE"] };
  for (const snapshot of [
    { env: { DETECT_AGENT: "0", CODEX_CI: "1" } },
    { env: { DETECT_AGENT: "yes" } },
    ...["zorp", "zed", "true", "/run/ssh.sock"].map((AGENT) => ({ env: { AGENT } })),
    { env: { DETECT_AGENT_UNSURE: "codex:shared-terminal" } },
    { env: { AI_AGENT: "claude-code_x_agent@1" } },
    { env: { DETECT_AGENT: "auto", AI_AGENT: "none", GEMINI_CLI: "/bin/gemini", AGENT: "pi@host" } },
    { env: { AGENTHINT_FORCE: "1", AGENTHINT_AGENT: "Mine@1.0" } },
    { env: { AI_AGENT: "Pi", CODEX_CI: "1", AGENT: "Codex" } },
    { env: { AI_AGENT: "not a name", CLAUDECODE: "off" } },
    { env: { AGENT_CONTEXT_OUT: "/a", AGENT_DISPLAY_OUT: "/b", AWS_EXECUTION_ENV: "a AmazonQ-For-CLI b" } },
    { env: { CLAUDECODE: "1" }, ancestors: [shell, process("/h/.vscode-server/bin/1/node", "main.js")] },
    { env: { CLAUDECODE: "1" }, ancestors: [shell, { name: "Code Helper (Plugin)" }] },
    { ancestors: [process("C:\\Program Files\\WindowsApps\\Claude_1.0\\app\\claude.exe")] },
    {
      ancestors: [
        process("/Applications/Codex.app/Contents/Resources/codex"),
        process("/Applications/Codex.app/Contents/MacOS/Codex"),
      ],
    },
    {
      ancestors: [
        { name: "pi calculator" },
        { name: "x", exe: "/opt/codex server" },
        { name: "tmux wrapper" },
        { name: "claude.exe.exe" },
        { name: "claude:.exe" },
        { name: "claude:\tx" },
      ],
    },
  ]) {
    assertReplays(snapshot);
  }
});

test("Git Bash's programs keep only as much of their folder as shows them", () => {
  const ancestors = ["usr\\bin", "bin"].map((path) => ({
    name: "bash.exe",
    exe: `C:\\s3cr3t\\${path}\\bash.exe`,
  }));
  const redacted = JSON.parse(redact({ platform: "win32", ancestors }));
  assert.deepEqual(
    redacted.ancestors.map(({ exe }) => exe),
    ["\\usr\\bin\\bash", "\\bin\\bash"],
  );
});

test("an unlisted agent's sign replays without its names", () => {
  const below = (parent, name) => ({
    env: { [name]: "s3cr3t" },
    ancestors: [
      { name: "sh", argv: ["sh", "-c"], startedWith: [name] },
      { ...parent, startedWith: [] },
    ],
  });
  for (const [snapshot, reason] of [
    [below({ name: "s3cr3t" }, "S3CR3T_THREAD_ID"), "own-session"],
    [below({ name: "codex-s3cr3t" }, "CODEX_S3CR3T_THREAD_ID"), "own-session"],
    [below({ name: "other" }, "S3CR3T_THREAD_ID")],
    [{ ancestors: [{ name: "s3cr3t", modelSdk: "@ai-sdk/s3cr3t" }] }, "model-sdk"],
    [{ ancestors: [{ name: "s3cr3t", modelSdk: "s3cr3t" }] }],
    [{ ancestors: [{ name: "s3cr3t", fullScreen: true }] }, "cut-off"],
    [below({ name: "sudo" }, "S3CR3T_THREAD_ID")],
    [below({ name: "python3", argv: ["python3", "/usr/bin/hg"] }, "S3CR3T_THREAD_ID")],
  ]) {
    assert.equal(detectAgent({ snapshot }).unsure?.reason, reason);
    assert.doesNotMatch(assertReplays(snapshot), /s3cr3t/i);
  }
});

test("an unlisted agent's name is shown only with --unlisted", POSIX, async () => {
  const name = "sk-ant-s3cr3t";
  for (const env of [
    { AI_AGENT: name },
    { DETECT_AGENT: name },
    { AGENTHINT_FORCE: "1", AGENTHINT_AGENT: name },
  ]) {
    const { stdout, stderr, json } = await cli(["snapshot"], { env });
    assert.doesNotMatch(stdout + stderr + redact({ env }), /s3cr3t/);
    assert.equal(detectAgent({ snapshot: json }).agent.unlisted, true);
    const { json: whole } = await cli(["snapshot", "--unlisted"], { env });
    assert.equal(detectAgent({ snapshot: whole }).agent.id, name);
  }
});

test("a title that mentions an agent shows none of its other words", () => {
  for (const title of [
    "vim s3cr3t-devin.md",
    "ssh s3cr3t devin",
    "kiro s3cr3t kiro",
    "kiro helper s3cr3t",
    "n/devin    -",
  ]) {
    const snapshot = {
      ancestors: [
        { name: "sh", argv: ["sh", "-c"] },
        { name: title, argv: [title] },
      ],
    };
    const { evidence } = explainDetection({ snapshot });
    assert.equal(evidence.length, 1, title);
    assert.doesNotMatch(assertReplays(snapshot) + JSON.stringify(evidence), /s3cr3t/);
  }
});

test("a process's title is in no output", POSIX, async () => {
  const relay = `process.title = process.env.TITLE;
    const [first, ...rest] = JSON.parse(process.env.COMMAND);
    require("node:child_process").spawnSync(first, rest, { stdio: "inherit" });`;
  for (const TITLE of [
    "/home/alicesmith/app/server.js",
    "alice@prod-db: ~/x",
    "postgres://devin:hunter2@db.internal",
    "consumer(user=kiro,password=hunter2)",
    "python3.12:token=abc",
    "alicesmith",
  ]) {
    for (const args of [["snapshot"], ["--explain"], ["--explain", "--json"]]) {
      const env = {
        TITLE,
        COMMAND: JSON.stringify([...STANDALONE, ...args]),
        AGENTHINT_AGENT: "sk-live-abc",
      };
      // A title can be as long as the command line was.
      const { stdout } = await run([process.execPath, file("relay.cjs", relay), "x".repeat(99)], { env });
      assert.match(stdout, /node|detected/);
      assert.doesNotMatch(stdout, /alice|prod|hunter2|internal|token|abc/, stdout);
    }
  }
});

test("--replay reads a corpus file, and a live snapshot with `expect` added", POSIX, async () => {
  const { path, expect } = cases.find(({ name }) => name.endsWith("codex-shell.json"));
  assert.equal((await cli(["--json", "--replay", path])).json.agent.sessionId, expect.sessionId);

  const { json, code } = await run(under(["claude", "crush"], [...BIN, "snapshot"]), {
    env: { CLAUDECODE: "1" },
  });
  assert.deepEqual([code, json.version, json.env], [0, 1, { CLAUDECODE: "1" }]);
  const replayed = await cli(["--json", "--replay", "-"], {
    input: JSON.stringify({ expect: { agent: "crush" }, ...json }),
  });
  assert.deepEqual([replayed.json.agent.id, replayed.json.outer[0].id], ["crush", "claude-code"]);
});

test("planted secrets are in no output", POSIX, async () => {
  const SECRET = "s3cr3t";
  const home = join(folder(), `home-${SECRET}`);
  file(".codex/config.toml", SECRET, home);
  const names = [
    "GH_TOKEN",
    "COPILOT_GITHUB_TOKEN",
    "ANTHROPIC_API_KEY",
    "CLAUDECODE",
    "CLAUDE_CODE_EXECPATH",
    "CODEX_VERSION",
    "CODEX_USER_AGENT",
    "AGENT",
    "TERM_PROGRAM",
    "CURSOR_TRACE_ID",
    "SESSION_TOKEN",
    "DETECT_AGENT_UNSURE",
  ];
  const env = {
    ...Object.fromEntries(names.map((name) => [name, SECRET])),
    [SECRET]: "1",
    AI_AGENT: `Bearer ${SECRET}`,
    CODEX_INTERNAL_ORIGINATOR_OVERRIDE: `codex-${SECRET}`,
    DETECT_AGENT_HOME: folder(),
  };
  const relay = `const args = process.argv.slice(process.argv.indexOf("then") + 1);
    if (process.argv[2] === "title") process.title = "npm exec ${SECRET} --token=${SECRET}";
    process.exitCode = require("node:child_process").spawnSync(args[0], args.slice(1), { stdio: "inherit" }).status;`;
  const chain = [
    ...[program(`${SECRET}/codex`), "-c", `"$@"; exit $? # ${SECRET}`, SECRET],
    ...[
      process.execPath,
      file(`${SECRET}/node_modules/@google/gemini-cli/${SECRET}.js`, relay),
      `--key=${SECRET}`,
      "then",
    ],
    ...[process.execPath, file(SECRET, relay), "title", "then"],
  ];
  const formats = ["names", "shell", "docker", "json"].map((format) => ["env", "--format", format]);
  const fingerprints = [
    ["fingerprint", "--json"],
    ["fingerprint", "--verbose"],
  ];
  for (const args of [
    [],
    ["--json"],
    ["--explain"],
    ["--explain", "--json", "--include-hints"],
    ["snapshot"],
    ...formats,
    ...fingerprints,
  ]) {
    const { stdout, stderr, code } = await run([...chain, ...BIN, ...args], { env, home });
    assert.equal(code, 0, stderr);
    assert.match(stdout, /gemini/i);
    assert.doesNotMatch(stdout + stderr, new RegExp(SECRET, "i"), args.join(" "));
  }
  const stored = readdirSync(env.DETECT_AGENT_HOME, { recursive: true }).filter((path) => path.includes("."));
  assert.ok(stored.length > 0);
  for (const path of stored)
    assert.ok(!readFileSync(join(env.DETECT_AGENT_HOME, path), "utf8").includes(SECRET), path);
});

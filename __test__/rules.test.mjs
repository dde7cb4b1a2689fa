// Those rules of docs/detection.md that no Rust table holds, as a JavaScript caller sees them.

import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { detectAgent, explainDetection } from "agent-cli-detector";

/** A process from its command line, or as it is. */
function toProcess(each) {
  if (typeof each !== "string" && !Array.isArray(each)) return each;
  const argv = Array.isArray(each) ? each : each.split(" ");
  return { name: argv[0].split(/[\\/]/).at(-1), exe: argv[0], argv };
}
const detect = (env, chain, options) =>
  detectAgent({ snapshot: { env, ancestors: chain?.map(toProcess) }, ...options });
const id = (...input) => detect(...input).agent?.id;
const shell = (command, startedWith) => ({ ...toProcess(command), startedWith });

describe("overrides", () => {
  test("off hides everything, and beats forced", () => {
    const offs = ["off", "0", "FALSE", " No "].map((DETECT_AGENT) => ({ DETECT_AGENT }));
    for (const off of [...offs, { AGENTHINT_DISABLE: "1", DETECT_AGENT: "codex" }]) {
      assert.deepEqual(detect({ ...off, AGENTHINT_FORCE: "1", CLAUDECODE: "1" }, ["claude", "cursor"]), {
        detected: false,
      });
    }
    assert.equal(id({ DETECT_AGENT: "", AGENTHINT_DISABLE: "0", CLAUDECODE: "1" }), "claude-code");
  });

  test("forced scores 1, whatever else is there", () => {
    assert.deepEqual(
      detect({ DETECT_AGENT: "codex-cli", CODEX_THREAD_ID: "t", CLAUDECODE: "1" }, ["claude"]),
      {
        detected: true,
        agent: { id: "codex", name: "Codex", sessionId: "t" },
        confidence: { level: "high", score: 1, signals: 1 },
      },
    );
    assert.equal(id({ AGENTHINT_FORCE: "1", AGENTHINT_AGENT: "mine" }), "mine");
    assert.equal(id({ DETECT_AGENT: "claude", CLAUDE_CODE_IS_COWORK: "1" }), "claude-code");
    assert.equal(id({ AGENTHINT_AGENT: "mine" }), undefined);
  });

  test("forced without a name is unknown", () => {
    for (const DETECT_AGENT of ["1", "true", "YES", "on", "a b"])
      assert.equal(id({ DETECT_AGENT, CODEX_CI: "1" }), "unknown");
    assert.equal(id({ AGENTHINT_FORCE: "1" }), "unknown");
  });
});

describe("values", () => {
  test("unset values detect nothing and hide nothing", () => {
    for (const value of ["", " \t", "0", "False", "NO", "off"]) {
      assert.deepEqual(detect({ CLAUDECODE: value, AI_AGENT: value }), { detected: false });
      assert.equal(id({ CLAUDECODE: value, AI_AGENT: value }, ["claude"]), "claude-code");
    }
  });

  test("names ignore case on Windows only", () => {
    const on = (platform) => detectAgent({ snapshot: { platform, env: { Codex_Thread_Id: "t" } } });
    assert.equal(on("win32").agent.sessionId, "t");
    assert.deepEqual(on("linux"), { detected: false });
  });
});

describe("AI_AGENT", () => {
  for (const [value, expected, version] of [
    ["claude-code_2-1-358_agent", "claude-code", "2.1.358"],
    ["claude-code_2-1-358_harness", "claude-code", "2.1.358"],
    ["claude-code/2.1.0/agent", "claude-code", "2.1.0"],
    ["gitlab-lsp_7.17.0__duo-cli", "gitlab-duo", "7.17.0"],
    ["devin@1", "devin", "1"],
    ["devin@latest", "devin"],
    [" Gemini_CLI@v0.7.1-rc.1 ", "gemini", "0.7.1-rc.1"],
    ["My-Tool@2.0", "my-tool", "2.0"],
    ["gpt_4_helper", "gpt_4_helper"],
    ["pydantic-ai", "pydantic-ai"],
    ["devin_helper", "devin_helper"],
    ["a".repeat(64), "a".repeat(64)],
    ...["1", "true", "a".repeat(65), "two words", "-x", "a/b", "me@example.com", "x@1\r\ny", "é"].map(
      (each) => [each, "unknown"],
    ),
  ]) {
    test(JSON.stringify(value), () => {
      const { agent, confidence } = detect({ AI_AGENT: value });
      assert.deepEqual([agent.id, agent.version, confidence.score], [expected, version, 0.98]);
    });
  }

  test("AGENT counts only for a listed agent", () => {
    assert.deepEqual(detect({ AGENT: "codex" }).confidence, { level: "high", score: 0.9, signals: 1 });
    for (const AGENT of ["1", "jenkins", "pipeline"]) assert.equal(id({ AGENT }), undefined);
  });
});

describe("process names", () => {
  const CLAUDE_APP = "/Applications/Claude.app/Contents";
  for (const [process, expected] of [
    ["C:\\bin\\CODEX.EXE", "codex"],
    ["-codex", "codex"],
    ["/x/.kilo", "kilocode"],
    [{ name: "MainThread", exe: "/x/copilot (deleted)" }, "copilot"],
    [{ name: "2.1.0", exe: "/x/versions/2.1.0", argv: ["claude"] }, "claude-code"],
    [["/Users/Jo Doe/bin/codex"], "codex"],
    ["node --require ./setup.js --no-warnings /usr/bin/gemini", "gemini"],
    ["node /x/.pnpm/a/node_modules/@google/gemini-cli/dist/index.js", "gemini"],
    ["bun run /x/bin/qwen", "qwen-code"],
    ["deno run -A npm:@openai/codex", "codex"],
    ["python3.13 -X utf8 -um aider.main", "aider"],
    ["agent --use-system-ca /h/.local/share/cursor-agent/versions/1/index.js", "cursor"],
    [`${CLAUDE_APP}/Resources/bin/claude`, "claude-code"],
    ["/Applications/Codex.app/Contents/Resources/codex", "codex"],
    ["node app.js claude", undefined],
    ["node --require /x/claude app.js", undefined],
    ["node -e claude", undefined],
    ["python3 -c claude", undefined],
    ["python3 -m pip install aider", undefined],
    ["node /x/node_modules/@google/gemini-cli-core/a.js", undefined],
    ["node /home/dev/cursor-agent/src/main.js", undefined],
    ["vim claude", undefined],
    ["/home/codex/bin/tool", undefined],
    ["pip", undefined],
    [{ name: "npm install @op", exe: "/usr/bin/node", argv: ["npm install @openai/codex"] }, undefined],
    [{ name: "watch", argv: ["/usr/bin/watch /home/dev/codex"] }, undefined],
    [{ name: "tool", argv: ["/opt/tool --data-dir=/home/dev/claude"] }, undefined],
    [`${CLAUDE_APP}/MacOS/Claude`, undefined],
    ["/Applications/Codex.app/Contents/MacOS/Codex", undefined],
    ["C:\\Users\\d\\AppData\\Local\\AnthropicClaude\\app-1.0\\claude.exe", undefined],
  ]) {
    test(JSON.stringify(process), () => assert.equal(id({}, [process]), expected));
  }

  test("a user called devin is not even a hint", () => {
    const ancestors = [{ name: "sshd", argv: ["sshd: devin@pts/0"] }, toProcess("/home/devin/bin/tool")];
    assert.deepEqual(explainDetection({ snapshot: { ancestors } }).evidence, []);
  });
});

describe("leftovers", () => {
  const env = { CLAUDECODE: "1" };
  const left = ["CLAUDECODE"];
  const CODE_SERVER = "/home/d/.vscode-server/bin/abc/node out/bootstrap-fork.js";
  for (const [about, chain, expected] of [
    ["in tmux", [shell("-zsh", left), { name: "tmux: server" }], undefined],
    ["below a script", ["sh -c x", "make", shell("bash -il", left), "screen"], undefined],
    ["through login", [shell("-zsh", left), "login -fp dev", "iTerm2"], undefined],
    ["with an editor's shell integration", [shell("bash --init-file /x.sh", left), CODE_SERVER], undefined],
    [
      "in PowerShell that stays open",
      [shell("pwsh -NoExit -Command x", left), { name: "Code - Insiders.exe" }],
      undefined,
    ],
    ["in an AI editor", [shell("zsh", left), { name: "Cursor Helper (Plugin)" }], undefined],
    ["where the start is unknown", ["bash", "tmux"], "claude-code"],
    ["without a terminal owner", [shell("bash", left), "init"], "claude-code"],
    ...[
      "bash -lc x",
      "bash run.sh",
      "pwsh -Command x",
      "pwsh run.ps1",
      "cmd /d /c x",
      "fish --command=x",
    ].map((command) => [`under ${command}`, [shell(command, left), "tmux"], "claude-code"]),
  ]) {
    test(about, () => assert.equal(id(env, chain), expected));
  }

  test("a leftover is a hint, and is no outer agent", () => {
    const snapshot = {
      env: { ...env, CODEX_CI: "1" },
      ancestors: ["codex", shell("bash", left), "tmux"].map(toProcess),
    };
    const result = explainDetection({ snapshot });
    assert.deepEqual([result.agent.id, result.outer], ["codex", undefined]);
    assert.equal(result.evidence.find(({ signal }) => signal === "env:CLAUDECODE").role, "hint");
  });

  test("a leftover session is not the session", () => {
    const { agent } = detect({ ...env, CLAUDE_CODE_SESSION_ID: "old" }, [
      shell("bash", ["CLAUDE_CODE_SESSION_ID"]),
      "tmux",
    ]);
    assert.deepEqual(agent, { id: "claude-code", name: "Claude Code" });
  });

  test("a fork's borrowed markers are left over with its own", () => {
    assert.equal(id({ KILO: "1", OPENCODE: "1" }, [shell("bash", ["KILO", "OPENCODE"]), "tmux"]), undefined);
  });
});

describe("hosts and hints", () => {
  test("an editor alone is the host, not an outer agent", () => {
    const result = detect({ TERM_PROGRAM: "WarpTerminal" }, ["codex", "zsh", "cursor"], {
      includeHints: true,
    });
    assert.deepEqual([result.agent.id, result.outer, result.host.id], ["codex", undefined, "cursor"]);
  });

  test("hints rank below every marker and process, and add to the winner", () => {
    const options = { includeHints: true };
    assert.equal(id({ CODEX_HOME: "/x" }, ["crush"], options), "crush");
    assert.equal(detect({ CODEX_HOME: "/x" }, ["codex"], options).confidence.score, 0.972);
    assert.equal(detect({ CODEX_HOME: "/x" }, ["codex"]).confidence.score, 0.65);
  });

  test("a missing terminal never detects", () => {
    const result = explainDetection({
      snapshot: { env: {}, stdinTty: true, stdoutTty: false },
      includeHints: true,
    });
    assert.equal(result.detected, false);
    assert.deepEqual(
      result.evidence.map(({ signal, role, score }) => [signal, role, score]),
      [["stdio:stdout-not-tty", "hint", 0.2]],
    );
  });
});

describe("details", () => {
  test("an unsafe session id is dropped", () => {
    const session = (CODEX_THREAD_ID) => detect({ CODEX_THREAD_ID }).agent.sessionId;
    assert.equal(session("é".repeat(256)), "é".repeat(256));
    for (const value of ["x".repeat(257), "a\nb", "a\x1b[2J", "a\u009bb", "a\u202eb"])
      assert.equal(session(value), undefined);
  });

  test("version, surface and sandbox come from the winner", () => {
    const env = { CODEX_SANDBOX_NETWORK_DISABLED: "1", CODEX_VERSION: "0.1.2", COPILOT_AGENT: "1" };
    assert.deepEqual(detect(env, ["codex"]).agent, {
      id: "codex",
      name: "Codex",
      version: "0.1.2",
      sandboxed: true,
    });
    assert.equal(detect({ COPILOT_CLI: "1", AI_AGENT: "github_copilot_app_agent" }).agent.surface, "app");
    assert.equal(detect({ CODEX_CI: "1", CODEX_VERSION: "1.0 $(x)" }).agent.version, undefined);
    assert.deepEqual(detect({ CODEX_VERSION: "0.1.2", SANDBOX_RUNTIME: "1" }), { detected: false });
  });
});

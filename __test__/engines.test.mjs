// Guards, doubts, prompts and what may be read, by each of the three ways to answer.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, test } from "node:test";
import { hasWasm } from "../scripts/release/packages.mjs";
import { file, folder, has, line, needs, onlyOn, POSIX, ROOT, run, script, under } from "./helpers.mjs";

const LINUX = onlyOn("linux");
const WAYS = {
  "the addon": { flags: [], skip: POSIX.skip },
  WebAssembly: { flags: ["--no-addons"], skip: LINUX.skip || needs(hasWasm(), "WebAssembly").skip },
  "variables alone": { flags: ["--no-addons", "--jitless"], skip: POSIX.skip },
};
const printing = (expression) => `console.log(JSON.stringify(${expression}));`;
const program = (expression) =>
  file("main.cjs", `const api = require(${JSON.stringify(ROOT)}); ${printing(expression)}`);

/** No system gives out a pid this high. */
const GONE = "2147483000";
/** From inside the program, because variables that PID 1 has would come from outside a sandbox. */
const markingClaude = (pid) => `Object.assign(process.env, { CLAUDECODE: 1, CLAUDE_PID: ${pid} })`;

for (const [way, { flags, skip }] of Object.entries(WAYS)) {
  const evaluate = async (expression, options) =>
    (await script(printing(expression), { flags, ...options })).json;

  describe(way, { skip }, () => {
    test("mayBeAgent counts weak signs, and no switch, threshold or setting", async () => {
      const cases = [
        [{}, false],
        [{ CURSOR_TRACE_ID: "x", ANTHROPIC_API_KEY: "x" }, false],
        [{ CODEX_CI: "1" }, true],
        [{ AGENT: "1" }, true],
        [{ CODEX_CI: "1", DETECT_AGENT: "off" }, true],
        [{ CODEX_CI: "1", AGENTHINT_DISABLE: "1" }, true],
      ];
      for (const [env, expected] of cases) {
        const calls = "[undefined, { minConfidence: 1 }, { includeHints: true }].map(api.mayBeAgent)";
        assert.deepEqual(await evaluate(calls, { env }), Array(3).fill(expected), JSON.stringify(env));
      }
    });

    test("an agent whose pid is gone is unsure, and a live one is not", async () => {
      const detect = (pid) => `(${markingClaude(pid)}, api.detectAgent())`;
      const [gone, live] = await evaluate(`[${detect(GONE)}, ${detect("process.ppid")}]`, {
        parents: ["sh"],
      });
      assert.deepEqual(gone.unsure, { id: "claude-code", reason: "detached" });
      assert.deepEqual([gone.confidence.level, live.confidence.level], ["medium", "high"]);
      assert.equal(live.unsure, undefined);
    });

    test("forwardAgentEnv carries the session", async () => {
      const env = { CODEX_THREAD_ID: "t-1" };
      assert.deepEqual(await evaluate("api.forwardAgentEnv()", { env }), { AI_AGENT: "codex", ...env });
    });

    test("suspectedAgent names the signal, and is undefined where mayBeAgent is false", async () => {
      const calls = "[api.mayBeAgent(), api.suspectedAgent() === undefined, api.suspectedAgent()]";
      assert.deepEqual(await evaluate(calls), [false, true, null]);
      const env = { CODEX_CI: "1", DETECT_AGENT: "off" };
      const [stops, , { message, ...rest }] = await evaluate(calls, { env });
      assert.deepEqual([stops, rest], [true, { id: "codex", name: "Codex", signal: "env:CODEX_CI" }]);
      assert.match(message, /^Codex is running this command/);
      const explained = await evaluate("api.explainDetection().suspected", { env: { CODEX_CI: "1" } });
      assert.deepEqual(explained, { ...rest, message });
    });

    test("forwardAgentEnv carries a doubt where detection is off but the guard would stop", async () => {
      const forwarded = (env) => evaluate("api.forwardAgentEnv()", { env: { DETECT_AGENT: "off", ...env } });
      assert.deepEqual(await forwarded({ CODEX_CI: "1" }), { DETECT_AGENT_UNSURE: "codex:weak-sign" });
      assert.deepEqual(await forwarded({}), {});
    });

    test("canPrompt takes the prompt's own streams", async () => {
      const answers = await evaluate(`(([tty, pipe]) => [
        { input: tty, output: tty },
        { input: tty, output: pipe },
        { input: pipe, output: tty },
        { input: tty },
        { input: tty, output: tty, env: { CODEX_CI: "1" } },
        { input: tty, output: tty, env: { TF_BUILD: "True" } },
        { output: tty, snapshot: { env: {}, stdinTty: true, stdoutTty: false } },
      ].map(api.canPrompt))([{ isTTY: true }, process.stderr])`);
      assert.deepEqual(answers, [true, false, false, false, false, false, true]);
    });

    test("canPrompt allows a prompt on stderr while stdout is captured", LINUX, async () => {
      const main = program("[api.canPrompt(), api.canPrompt({ output: process.stderr })]");
      const captured = `${line([process.execPath, ...flags, main])} >answer`;
      const terminal = line(["script", "-qec", captured, "/dev/null"]);
      assert.deepEqual((await run(["sh", "-c", `${terminal} >/dev/null; cat answer`])).json, [false, true]);
    });

    if (way === "variables alone") return;

    test("mayBeAgent sees a parent in spite of a switch, also with strategies", async () => {
      const calls =
        "[api.isRunningFromAgent(), api.mayBeAgent(), api.mayBeAgent({ strategies: api.createDefaultStrategies() })]";
      const env = { DETECT_AGENT: "off" };
      assert.deepEqual(await evaluate(calls, { env, parents: ["codex"] }), [false, true, true]);
      assert.deepEqual(await evaluate(calls, { env, parents: ["sh"] }), [false, false, false]);
    });

    test("mayBeAgent counts what a strategy finds", async () => {
      const strategy =
        '{ name: "s", detect: () => [{ agent: { id: "a", name: "A" }, strategy: "s", signal: "s" }] }';
      assert.equal(await evaluate(`api.mayBeAgent({ strategies: [${strategy}] })`), true);
    });

    test("an explanation names the rule behind a doubt", async () => {
      const { evidence } = await evaluate(`(${markingClaude(GONE)}, api.explainDetection())`);
      assert.equal(evidence.find(({ signal }) => signal === "env:CLAUDECODE").rule, "outlived");
    });

    const strace = LINUX.skip ? LINUX : needs(has("strace"), "strace");
    test('with processes: "names", no environment or open file of an ancestor is read', strace, async () => {
      async function readsMore(options, env) {
        const log = join(folder(), "log");
        const traced = [process.execPath, ...flags, program(`api.detectAgent(${options})`)];
        const command = ["env", "CLAUDECODE=1", "strace", "-f", "-e", "trace=file", "-o", log, ...traced];
        const { json } = await run(under(["claude", "sh"], command), { env });
        assert.deepEqual([json.agent.id, json.confidence.signals], ["claude-code", 2]);
        return /"\/proc\/\d+\/(environ|fd)/.test(readFileSync(log, "utf8"));
      }
      assert.equal(await readsMore('{ processes: "all" }'), true);
      assert.equal(await readsMore('{ processes: "names" }'), false);
      assert.equal(
        await readsMore('{ processes: "names", strategies: api.createDefaultStrategies() }'),
        false,
      );
      assert.equal(await readsMore('{ processes: "all" }', { DETECT_AGENT_PROCESSES: "names" }), false);
    });

    test("a forced agent is the answer, so no process or marker file is read", strace, async () => {
      async function readsMore(env) {
        const log = join(folder(), "log");
        const traced = [
          process.execPath,
          ...flags,
          program("[api.detectAgent().agent.id, api.mayBeAgent()]"),
        ];
        const command = ["strace", "-f", "-e", "trace=file", "-o", log, ...traced];
        assert.deepEqual((await run(command, { env })).json, ["codex", true]);
        return /"\/proc\/\d+\/stat"|\/opt\/\.devin/.test(readFileSync(log, "utf8"));
      }
      assert.equal(await readsMore({ AI_AGENT: "codex" }), true);
      assert.equal(await readsMore({ DETECT_AGENT: "codex" }), false);
      assert.equal(await readsMore({ AGENTHINT_FORCE: "1", AGENTHINT_AGENT: "codex" }), false);
    });

    const tmux = LINUX.skip ? LINUX : needs(has("tmux"), "tmux");
    test(
      "a tmux with nobody attached is the agent's, though a person may have just left it",
      tmux,
      async () => {
        const detect = `${line([process.execPath, ...flags, program("api.detectAgent()")])} >tmp; mv tmp answer`;
        const session = "CLAUDECODE=1 tmux -S socket -f /dev/null new-session -d 'bash --norc -i'";
        const typing = line(["tmux", "-S", "socket", "send-keys", `${detect}; exit`, "Enter"]);
        const waiting = "until [ -f answer ]; do sleep 0.05; done; cat answer";
        const { json } = await run(["sh", "-c", `${session} && ${typing} && ${waiting}`]);
        assert.deepEqual([json.agent?.id, json.unsure?.reason], ["claude-code", "detached"]);
      },
    );

    test("a wrong stream or a wrong `processes` is a TypeError that names it", async () => {
      const messages = await evaluate(`[
        () => api.canPrompt({ output: 2 }),
        () => api.canPrompt({ input: null }),
        () => api.detectAgent({ input: process.stdin }),
        () => api.mayBeAgent({ processes: "none" }),
      ].map((call) => { try { call(); } catch (error) { return String(error).split(";")[0]; } })`);
      assert.deepEqual(messages, [
        "TypeError: output: expected a stream",
        "TypeError: input: expected a stream",
        "TypeError: input: no such option",
        'TypeError: processes: expected "all" or "names"',
      ]);
    });
  });
}

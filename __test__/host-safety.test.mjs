// No exception, stack limit or changed global in the host may crash it, or make detection throw.

import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { hasWasm } from "../scripts/release/packages.mjs";
import {
  assertFails,
  BIN,
  cappedNode,
  file,
  line,
  needs,
  onlyOn,
  POSIX,
  ROOT,
  run,
  STANDALONE,
  script,
} from "./helpers.mjs";

const env = { CODEX_CI: "1" };
const ENGINES = {
  addon: [[], POSIX],
  WebAssembly: [["--no-addons"], POSIX.skip ? POSIX : needs(hasWasm(), "WebAssembly")],
};

for (const [engine, [flags, options]] of Object.entries(ENGINES)) {
  /** Runs `body` as a function in a process of its own, which must end well and print nothing else. */
  async function evaluate(body) {
    const source = `const { stringify } = JSON;
      const mine = (signal, key = "env") => [{ id: "mine", name: "Mine", [key]: [signal] }];
      const refusal = (call) => { try { return call(); } catch (error) { return error instanceof TypeError && error.message; } };
      process.stdout.write(stringify(await (async () => { ${body} })()));`;
    const result = await script(source, { flags, env });
    assert.deepEqual([result.code, result.stderr], [0, ""]);
    return result.json;
  }

  describe(`on the ${engine}`, options, () => {
    test("calls at the stack's limit, from the main thread and from a worker", async () => {
      const ids = await evaluate(`
        const { isMainThread, parentPort, Worker } = await import("node:worker_threads");
        function descend() { api.isRunningFromAgent(); api.mayBeAgent(); api.explainDetection({ env: {} }); descend(); }
        const deep = (left) => (left === 0 ? descend() : deep(left - 1) + 1);
        const room = (depth = 0) => { try { return room(depth + 1); } catch { return depth; } };
        try { deep(room() - 400); } catch {}
        const id = api.detectAgent().agent.id;
        if (!isMainThread) return parentPort.postMessage(id), new Promise(() => process.exit());
        const worker = new Worker(new URL(import.meta.url));
        return [id, await new Promise((resolve) => worker.on("message", resolve))];`);
      assert.deepEqual(ids, ["codex", "codex"]);
    });

    test("a predicate that detects without end", async () => {
      const [calls, id] = await evaluate(`
        let calls = 0;
        const detect = () => api.detectAgent({ env: { A: "1" }, agents: mine({ name: "A", value: () => (calls++, detect().detected) }) });
        try { detect(); } catch (error) { if (!(error instanceof RangeError)) throw error; }
        return [calls, api.detectAgent().agent.id];`);
      assert.ok(calls > 10);
      assert.equal(id, "codex");
    });

    for (const [about, thrown] of Object.entries({
      "an error": "new Error()",
      "an error that is its own cause": "((error) => Object.assign(error, { cause: error }))(new Error())",
      "something that throws when it is looked at":
        "new Proxy({}, { get: (_, __, self) => { throw self; } })",
    })) {
      test(`a getter of process.env throws ${about}`, async () => {
        const { agent, warnings } = await evaluate(`
          process.env = { ...process.env, get CLAUDECODE() { throw ${thrown}; } };
          return api.detectAgent();`);
        assert.equal(agent.id, "codex");
        assert.match(warnings.join(), /variables were not all read/);
      });
    }

    test("a script that V8 is stopping stays stopped, and the next call works", async () => {
      // Each call spins inside the caller's own code, so the stop always arrives in the middle of it.
      const outcomes = await evaluate(`
        const { runInNewContext } = await import("node:vm");
        const spin = () => { for (;;); };
        const calls = [
          () => api.detectAgent({ env: { A: "1" }, agents: mine({ name: "A", value: spin }) }),
          () => api.detectAgent({ env: { get CLAUDECODE() { spin(); } } }),
          () => api.detectAgent({ get includeHints() { spin(); } }),
          () => api.mayBeAgent({ env: { get CLAUDECODE() { spin(); } }, strategies: [] }),
          () => api.canPrompt({ input: { get isTTY() { spin(); } } }),
          () => api.detectAgent({ snapshot: { get env() { spin(); } } }),
          () => api.detectAgent({ strategies: [new api.ProcessTreeDetectionStrategy({ read: spin })] }),
          () => api.detectAgent({ agents: [...api.defaultAgents, ...mine({ name: "A", value: /a/ })] }),
        ];
        api.detectAgent();
        return calls.map((call) => {
          const source = "for (let round = 0; round < 1e4; round++) { try { call(); } catch {} if (isOnce) break; }";
          try { runInNewContext(source, { call, isOnce: call !== calls.at(-1) }, { timeout: 200 }); } catch (error) {
            return [error.code, api.detectAgent().agent.id].join();
          }
        });`);
      assert.deepEqual(outcomes, Array(8).fill("ERR_SCRIPT_EXECUTION_TIMEOUT,codex"));
    });

    test("a script that V8 stops inside a replaced process.env stays stopped too", async () => {
      const outcomes = await evaluate(`
        const { runInNewContext } = await import("node:vm");
        const [real, spin] = [process.env, () => { for (const end = Date.now() + 5000; Date.now() < end; ); }];
        api.detectAgent();
        return [{ get CLAUDECODE() { spin(); } }, new Proxy({}, { ownKeys: spin }), real].map((env) => {
          process.env = env;
          const source = "for (const end = Date.now() + 5000; Date.now() < end; ) { try { call(); } catch {} }";
          try { runInNewContext(source, { call: api.detectAgent }, { timeout: 200 }); } catch (error) {
            process.env = real;
            return [error.code, api.detectAgent().agent.id].join();
          }
        });`);
      assert.deepEqual(outcomes, Array(3).fill("ERR_SCRIPT_EXECUTION_TIMEOUT,codex"));
    });

    test("a replaced process.env counts, whatever its values are", async () => {
      const answers = await evaluate(`
        return [{}, { CURSOR_AGENT: "1" }, { CURSOR_AGENT: 1 }, { CURSOR_AGENT: null }].map((env) => {
          process.env = env;
          const { agent, warnings = [] } = api.detectAgent();
          return [agent?.id, api.isRunningFromAgent(), warnings.filter((it) => it.includes("variables"))].join();
        });`);
      assert.deepEqual(answers, [",false,", "cursor,true,", "cursor,true,", ",false,"]);
    });

    test("the command looks up only the variables that it needs, among 20,000", async () => {
      // Each look-up in process.env searches all of them.
      const counting = file(
        "count.cjs",
        `let lookups = 0;
        process.env = new Proxy(process.env, { get: (all, name) => ((lookups += /^V\\d/.test(name)), all[name]) });
        process.on("exit", () => console.error(lookups));`,
      );
      const many = Object.fromEntries(Array.from({ length: 20_000 }, (_, at) => [`V${at}`, "1"]));
      const command = [BIN[0], ...flags, "--require", counting, BIN[1], "--json"];
      const { json, stderr } = await run(command, { env: { ...many, ...env } });
      assert.deepEqual([json.agent.id, stderr], ["codex", "0\n"]);
    });

    test("a worker that is detecting can be ended", async () => {
      const code = await evaluate(`
        const { isMainThread, parentPort, Worker } = await import("node:worker_threads");
        const value = () => { parentPort.postMessage(""); for (;;); };
        while (!isMainThread) api.detectAgent({ env: { A: "1" }, agents: mine({ name: "A", value }) });
        const worker = new Worker(new URL(import.meta.url));
        await new Promise((resolve) => worker.once("message", resolve));
        return worker.terminate();`);
      assert.equal(code, 1);
    });

    test("an option counts where it is hidden, or comes from a proxy", async () => {
      const ids = await evaluate(`
        const env = { CURSOR_AGENT: "1" };
        const hidden = Object.defineProperty({}, "env", { value: env });
        const proxy = new Proxy({}, { get: (_, key) => (key === "env" ? env : undefined) });
        return [hidden, proxy, Object.create({ env })].map((options) => api.detectAgent(options).agent.id);`);
      assert.deepEqual(ids, ["cursor", "cursor", "cursor"]);
    });

    test("what the caller's own code throws passes through, whatever it is", async () => {
      const passed = await evaluate(`
        const hostile = new Proxy({}, new Proxy({}, { get: () => () => { throw 1; } }));
        return [new Error(), { code: "InvalidArg" }, "text", undefined, null, hostile].flatMap((thrown) => {
          const fail = () => { throw thrown; };
          return [
            { get includeHints() { fail(); } },
            { agents: [{ get id() { fail(); } }] },
            { snapshot: { get env() { fail(); } } },
            { env: { A: "1" }, agents: mine({ name: "A", value: fail }) },
            { strategies: [{ name: "s", detect: fail }] },
            { strategies: [new api.ProcessTreeDetectionStrategy({ read: fail })] },
          ].flatMap((options) => [api.detectAgent, api.mayBeAgent].map((call) => {
            try { call(options); } catch (error) { return error === thrown; }
          }));
        });`);
      assert.deepEqual(passed, Array(6 * 6 * 2).fill(true));
    });

    test("of 20,000 variables with one prefix, 1,024 are looked up, and a warning says so", async () => {
      const [lookups, { agent, warnings }] = await evaluate(`
        const many = Object.fromEntries(Array.from({ length: 20_000 }, (_, at) => ["CODEX_" + at, "1"]));
        let lookups = 0;
        const env = new Proxy({ ...many, CODEX_THREAD_ID: "t" }, { get: (all, name) => (lookups++, all[name]) });
        const result = api.explainDetection({ env });
        return [lookups, result];`);
      assert.deepEqual([lookups, agent.id], [1024 + 1, "codex"]);
      assert.match(warnings.join(), /more than 1,024 have one prefix/);
    });

    test("variables that cannot be listed", async () => {
      const { warnings } = await evaluate(
        "return api.detectAgent({ env: new Proxy({}, { ownKeys() { throw 1; } }) });",
      );
      assert.match(warnings.join(), /variables were not all read/);
    });

    for (const change of [
      "Object.prototype.extend = () => {}",
      "Object.assign(Object.prototype, { pid: 'x', strategies: 1, read: 1, evidence: 1, walk: 1, role: 'hint' })",
      "Object.prototype.toJSON = () => 1; Array.prototype.toJSON = () => 1",
      "RegExp.prototype.toJSON = RegExp.prototype.toString",
      "globalThis.Deno = {}",
      "delete globalThis.TextEncoder; delete globalThis.TextDecoder",
      "JSON.stringify = () => { throw 1; }",
      "JSON.parse = () => { throw 1; }",
      "globalThis.JSON = undefined",
    ]) {
      test(change, async () => {
        const answers = await evaluate(`${change};
          const agents = mine({ name: "A", value: /^a+$/ });
          const answers = [api.userAgentToken(), api.userAgentToken({}), api.userAgentToken({ env: { A: "aa" }, agents })];
          return answers.join();`);
        assert.equal(answers, "AI-Agent/codex,AI-Agent/codex,AI-Agent/mine");
      });
    }

    test("a matcher is honoured or refused, never passed over", async () => {
      const answers = await evaluate(`
        const detects = (signal, A) => refusal(() => api.isRunningFromAgent({ env: { A }, agents: mine(signal) }));
        class Signal { name = "A"; #wanted = "yes"; value(text) { return text === this.#wanted; } }
        const sticky = { name: "A", value: /man/y };
        const byName = (pattern) => refusal(() => api.isRunningFromAgent({ env: {}, parentProcessName: "a1", agents: mine({ pattern }, "process") }));
        return {
          method: [detects(new Signal(), "yes"), detects(new Signal(), "other")],
          sticky: [detects(sticky, "manual"), detects(sticky, "human"), byName(/1/y)],
          source: [byName("^a\\\\d$"), byName("^b\\\\d$")],
          refused: [
            detects({ name: "A", value: async () => false }, "x"),
            detects({ name: "A", value: () => Promise.resolve(false) }, "x"),
            detects({ name: "A", value: function* () {} }, "x"),
            detects({ name: "A", score: NaN }, "x"),
            byName("("),
            byName(() => true),
          ],
        };`);
      const { refused, ...honoured } = answers;
      assert.deepEqual(honoured, {
        method: [true, false],
        sticky: [true, false, false],
        source: [true, false],
      });
      const causes = [
        /async/,
        /async/,
        /generator/,
        /env\[0\]\.score: expected what JSON can hold/,
        /invalid/,
        /pattern/,
      ];
      for (const [index, cause] of causes.entries()) assert.match(refused[index], cause);
    });

    test("data that refers to itself is a TypeError", async () => {
      const message = await evaluate(
        "const snapshot = {}; snapshot.snapshot = snapshot; return refusal(() => api.detectAgent({ snapshot }));",
      );
      assert.match(message, /^snapshot: .*nested too deeply/);
    });
  });
}

test("defaultAgents prints its items", POSIX, async () => {
  const { stdout } = await script("console.log(api.defaultAgents);");
  assert.match(stdout, /id: 'codex'/);
  assert.doesNotMatch(stdout, /Getter/);
});

test("defaultAgents acts as an array whatever is done to it first", POSIX, async () => {
  const uses = [
    "Array.isArray(list) && list.length > 0",
    "Object.keys(list).length > 0",
    "0 in list",
    "JSON.stringify(list).includes('codex')",
    "[].concat(list).length > 1",
    "Object.freeze(list)[0].id.length > 0",
    "structuredClone([...list]).length > 0",
  ];
  for (const use of uses) {
    const { stdout } = await script(`const list = api.defaultAgents; console.log(${use});`);
    assert.equal(stdout, "true\n", use);
  }
});

test("the library refuses huge input, under a cap on memory", onlyOn("linux"), async () => {
  const main = file(
    "main.cjs",
    `const { detectAgent } = require(${JSON.stringify(ROOT)});
    const agents = (process) => [{ id: "a", name: "A", process }];
    const ancestors = Array.from({ length: 64 }, (_, at) => ({ name: "p" + at }));
    console.log(JSON.stringify([
      { snapshot: { ancestors: Array(690_000).fill({ name: "" }) } },
      { snapshot: { ancestors: [{ name: "a", argv: Array(2_000_000).fill("") }] } },
      { snapshot: { ancestors: Array(2 ** 32 - 1) } },
      { agents: agents([{ pattern: "a.".repeat(3_900_000) }]) },
      { agents: agents([{ pattern: RegExp("a.".repeat(3000)) }]) },
      { agents: Array(1001).fill({ id: "a", name: "A" }) },
      { agents: agents(Array(2000).fill({ pattern: /a./ })), snapshot: { ancestors } },
    ].map((options) => { try { detectAgent(options); } catch (error) { return String(error); } })));`,
  );
  const { json } = await run([...cappedNode(), main]);
  assert.deepEqual(
    json.map((message) => /^TypeError: (\w+).* limit of (.*)/.exec(message)?.slice(1).join(": ")),
    [
      ...Array(3).fill("snapshot: 1 MiB"),
      "agents: 1 MiB",
      "agents: 4,096 bytes",
      "agents: 1,000 definitions",
      "agents: 100,000 tests",
    ],
  );
});

test("many signals that read the same long texts fit under a cap on memory", onlyOn("linux"), async () => {
  const main = file(
    "main.cjs",
    `const { detectAgent } = require(${JSON.stringify(ROOT)});
    const many = (length, item) => Array.from({ length }, (_, at) => item(at));
    const agents = (signals) => [{ id: "a", name: "A", ...signals }];
    const ancestors = many(20, (at) => ({ name: "p".repeat(4000) + at }));
    const env = Object.fromEntries(many(1000, (at) => ["A" + at, "1"]));
    console.log(JSON.stringify([
      { agents: agents({ process: many(4000, () => ({ pattern: /a./ })) }), snapshot: { ancestors } },
      { agents: agents({ env: many(4000, () => ({ name: "A", value: /a./ })) }), env: { A: "p".repeat(100_000) } },
      { agents: agents({ env: many(20_000, () => ({ name: "A*", value: "2" })) }), env },
    ].map(detectAgent)));`,
  );
  assert.deepEqual((await run([...cappedNode(), main])).json, Array(3).fill({ detected: false }));
});

describe("limits cover totals, under a cap on memory and processor time", onlyOn("linux"), () => {
  const capped = (...args) =>
    run(["sh", "-c", `ulimit -v 150000; ulimit -t 20; ${line([...STANDALONE, "--json", ...args])}`]);
  const agents = (key, count, signal) => [
    "--agents",
    file(
      "a.json",
      JSON.stringify([{ id: "a", name: "A", [key]: Array.from({ length: count }, (_, at) => signal(at)) }]),
    ),
  ];
  const large = () => ({ pattern: "\\w{1,600}z" });

  test("patterns, in one file and over several", async () => {
    assertFails(await capped(...agents("process", 20_000, large)), /patterns together .* limit of 16 MiB/);
    const some = agents("process", 100, large);
    assert.equal((await capped(...some)).code, 1);
    assertFails(await capped(...some, ...some, ...some), /patterns together .* limit of 16 MiB/);
  });

  test("signals, and their matches", async () => {
    assertFails(await capped(...agents("env", 50_001, () => ({ name: "A" }))), /limit of 50,000 signals/);
    const many = Object.fromEntries(Array.from({ length: 20_000 }, (_, at) => [`A${at}`, "1"]));
    const replay = ["--replay", file("s.json", JSON.stringify({ env: many }))];
    const { json } = await capped(...agents("env", 20_000, () => ({ name: "A*" })), ...replay);
    assert.match(json.warnings.join(), /limit of 4,096/);
  });
});

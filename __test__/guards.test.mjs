// A guard fails closed: it holds where it could not look, and no option takes away what it finds.

import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { hasWasm } from "../scripts/release/packages.mjs";
import { file, line, needs, onlyOn, ROOT, run, script, under } from "./helpers.mjs";
import { WITHOUT_PROC } from "./preloads.mjs";

const LINUX = onlyOn("linux");
const WASM = LINUX.skip ? LINUX : needs(hasWasm(), "WebAssembly");
const ENGINES = { addon: [[], LINUX], WebAssembly: [["--no-addons"], WASM] };

/** What `LOOK` gives where the look failed, where there is no agent, and below Codex. */
const BLIND = [true, null, { id: "unknown", reason: "could-not-look" }];
const NOBODY = [false, null, null];
const CODEX = [true, "codex", null];

const LOOK = `const look = (options) => {
  const { agent, unsure } = api.detectAgent(options);
  return [api.mayBeAgent(options), agent?.id, unsure];
};`;
const printing = (expression) => `${LOOK} console.log(JSON.stringify(${expression}));`;
const program = (source) => file("main.cjs", `const api = require(${JSON.stringify(ROOT)}); ${source}`);

for (const [engine, [flags, options]] of Object.entries(ENGINES)) {
  const evaluate = async (expression, more) => (await script(printing(expression), { flags, ...more })).json;

  describe(`on the ${engine}`, options, () => {
    test("70 shells hide an agent, unless the depth is the caller's own choice", async () => {
      const calls = `[undefined, { strategies: api.createDefaultStrategies() }, { maxProcessDepth: 64 }, { maxProcessDepth: 99 }].map(look)`;
      const parents = ["codex", ...Array(70).fill("sh")];
      assert.deepEqual(await evaluate(calls, { parents }), [BLIND, BLIND, NOBODY, CODEX]);
    });

    test("a chain of exactly 64 is whole, from a snapshot or a reader", async () => {
      const calls = `[64, 65].flatMap((length) => [
        look({ snapshot: { ancestors: Array(length).fill({ name: "sh" }) } }),
        look({ env: {}, strategies: [new api.ProcessTreeDetectionStrategy({
          read: (pid) => ({ pid, ppid: pid === process.pid ? 1e6 + length : pid > 1e6 + 1 ? pid - 1 : 0, command: "sh" }),
        })] }),
      ])`;
      assert.deepEqual(await evaluate(calls), [NOBODY, NOBODY, BLIND, BLIND]);
    });

    test("descriptors that run out after a first call", async () => {
      const main = program(`const fs = require("node:fs"); ${LOOK}
        const [before, held] = [look(), []];
        try { for (;;) held.push(fs.openSync("/dev/null")); } catch {}
        const starved = look();
        for (const each of held) fs.closeSync(each);
        console.log(JSON.stringify([before, starved, look()]));`);
      const command = under(["codex"], [process.execPath, ...flags, main]);
      assert.deepEqual((await run(["sh", "-c", `ulimit -n 40; ${line(command)}`])).json, [
        CODEX,
        BLIND,
        CODEX,
      ]);
    });

    test("variables that cannot be listed or read", async () => {
      const calls = `[new Proxy({}, { ownKeys() { throw 1; } }), { get CLAUDECODE() { throw 1; } }, {}].map((env) => look({ env }))`;
      assert.deepEqual(await evaluate(calls), [BLIND, BLIND, NOBODY]);
    });

    test("a setting that reads no processes has not failed", async () => {
      const parents = ["codex"];
      const calls = "[{ includeProcessTree: false }, { env: {} }, { maxProcessDepth: 0 }].map(look)";
      assert.deepEqual(await evaluate(calls, { parents }), [NOBODY, NOBODY, NOBODY]);
      assert.deepEqual(await evaluate("look()", { parents, env: { DETECT_AGENT_PROCESSES: "off" } }), NOBODY);
    });

    test("agents and strategies only add to what a guard finds", async () => {
      const calls = `((agents, strategies) => [
        { agents }, { strategies }, { agents, strategies }, { agents: [] }, { strategies: [] },
        { agents: api.defaultAgents.map(({ id, name }) => ({ id, name })) },
        { strategies: [new api.ProcessTreeDetectionStrategy({ read() {} })] },
      ].map(api.mayBeAgent))([{ id: "mine", name: "Mine", env: [{ name: "MINE" }] }], [{ name: "s", detect: () => [] }])`;
      assert.deepEqual(await evaluate(calls, { parents: ["codex"] }), Array(7).fill(true));
      assert.deepEqual(await evaluate(calls, { env: { CODEX_CI: "1" } }), Array(7).fill(true));
      assert.deepEqual(await evaluate(calls, { parents: ["sh"] }), Array(7).fill(false));
      const gained = await evaluate(calls, { env: { MINE: "1" } });
      assert.deepEqual(gained, [true, false, true, false, false, false, false]);
    });
  });
}

test("WebAssembly that has no room for its memory", WASM, async () => {
  const command = under(
    ["codex"],
    [process.execPath, "--no-addons", program(printing("[look(), look({ env: {} })]"))],
  );
  const { json } = await run(["sh", "-c", `ulimit -v 1500000; ${line(command)}`]);
  // Node 22 and later can do without the address space, and then see the agent.
  assert.deepEqual(json, [json[0][1] ? CODEX : BLIND, NOBODY]);
});

test("a runtime with no engine by design has not failed", LINUX, async () => {
  const { json } = await script(printing("look()"), { flags: ["--no-addons", "--jitless"] });
  assert.deepEqual(json, NOBODY);
});

/** A program on a Mac whose addon is installed, and whose `dlopen` throws this. */
const onMac = (error, source) =>
  program(`${WITHOUT_PROC}
    const { existsSync } = fs;
    fs.existsSync = (path) => existsSync(path.replace("darwin-" + process.arch, "linux-" + process.arch + "-gnu"));
    process.dlopen = () => { throw ${error}; };
    ${source}`);

test("outside Linux, a blocked addon is a doubt, and one that is turned off is not", WASM, async () => {
  const calls = printing("[look(), look({ includeHints: false }), look({ includeProcessTree: false })]");
  const answers = async (error) => (await run([process.execPath, onMac(error, calls)])).json;
  assert.deepEqual(await answers('new Error("blocked")'), [BLIND, BLIND, NOBODY]);
  assert.deepEqual(await answers('{ code: "ERR_DLOPEN_DISABLED" }'), [NOBODY, NOBODY, NOBODY]);
});

for (const [engine, flags] of Object.entries({ WebAssembly: [], "variables alone": ["--jitless"] })) {
  describe(`with a blocked addon outside Linux, on ${engine}`, WASM, () => {
    /** What the guard says and forwards in a terminal, with this text around the command. */
    async function inTerminal([before, after], setUp = "") {
      const source = `${setUp};
        const answers = [api.mayBeAgent(), api.suspectedAgent()?.signal, api.forwardAgentEnv()];
        fs.writeFileSync("answers", JSON.stringify(answers));`;
      const command = line([process.execPath, ...flags, onMac('new Error("blocked")', source)]);
      const terminal = line(["script", "-qec", `${before} ${command} ${after}`, "/dev/null"]);
      return (await run(["sh", "-c", `${terminal} >/dev/null; cat answers`])).json;
    }
    const DOUBT = { DETECT_AGENT_UNSURE: "unknown:could-not-look" };

    test("a person with two terminals passes, and an agent on a pipe does not", async () => {
      assert.deepEqual(await inTerminal(["", ""]), [false, null, {}]);
      for (const pipes of [
        ["", "| cat"],
        ["true |", ""],
        ["true |", "| cat"],
      ])
        assert.deepEqual(await inTerminal(pipes), [true, "unread:processes", DOUBT], pipes.join(" "));
    });

    test("variables that cannot be read stay a doubt on two terminals", async () => {
      const setUp = "process.env = { get CLAUDECODE() { throw 1; } }";
      assert.deepEqual(await inTerminal(["", ""], setUp), [true, "unread:variables", DOUBT]);
    });
  });
}

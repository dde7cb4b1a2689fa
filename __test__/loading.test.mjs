// The addon and the files that load on first use: a failure to load passes with its cause, and never throws.

import assert from "node:assert/strict";
import { join } from "node:path";
import { describe, test } from "node:test";
import { pathToFileURL } from "node:url";
import { hasWasm } from "../scripts/release/packages.mjs";
import { addonName, hostSuffix } from "../scripts/release/platforms.mjs";
import { file, needs, POSIX, ROOT, run } from "./helpers.mjs";

const env = { CODEX_CI: "1" };
const WASM = needs(hasWasm(), "WebAssembly");
const FILES = ["detect.cjs", ...(process.getBuiltinModule ? ["detect.mjs"] : [])];

const PRELUDE = `import fs from "node:fs";
  const outcome = (call) => { try { return call() ?? null; } catch (error) { return String(error); } };
  const hasAddon = () => outcome(() => api.forgetCli({ stateDir: "state" })).forgotten === false;
  function withStub(name, stub, call) {
    const real = fs[name];
    fs[name] = stub;
    try { return outcome(call); } finally { fs[name] = real; }
  }`;

for (const name of FILES) {
  async function evaluate(body, { flags = [], before = [] } = {}) {
    const entry = JSON.stringify(pathToFileURL(join(ROOT, "dist", name)));
    const source = `import * as api from ${entry}; ${PRELUDE} console.log(JSON.stringify((() => { ${body} })()));`;
    const { json, stderr } = await run([...before, process.execPath, ...flags, file("main.mjs", source)], {
      env,
    });
    assert.equal(stderr, "");
    return json;
  }

  describe(name, () => {
    test("with no descriptor left, findAgent does not throw, and no error holds a path", POSIX, async () => {
      const [starved, later] = await evaluate(
        `const calls = [() => api.findAgent("codex")?.id, () => [...api.defaultAgents].length > 0];
        const held = [];
        try { for (;;) held.push(fs.openSync("/dev/null")); } catch {}
        const starved = calls.map(outcome);
        for (const each of held) fs.closeSync(each);
        return [starved, calls.map(outcome)];`,
        { before: ["sh", "-c", 'ulimit -n 40; exec "$@"', "sh"] },
      );
      assert.equal(starved[0], null);
      assert.match(starved[1], /^Error: the package could not be loaded: \w+$/);
      assert.deepEqual(later, ["codex", true]);
    });

    test("a test that mocks fs can detect, also with simple options", async () => {
      const ids = await evaluate(`const fail = () => { throw new Error("mocked"); };
        return withStub("readFileSync", fail, () => withStub("statSync", fail, () =>
          [undefined, { env: { CURSOR_AGENT: "1" } }].map((options) => api.detectAgent(options).agent?.id)));`);
      assert.deepEqual(ids, ["codex", "cursor"]);
    });

    test("a test that mocks fs can find an agent by name", async () => {
      const call =
        'withStub("readFileSync", () => { throw new Error("mocked"); }, () => api.findAgent("Codex"))';
      assert.deepEqual(await evaluate(`return ${call};`), { id: "codex", name: "Codex" });
    });

    for (const [engine, flags, options] of [
      ["the addon", [], {}],
      ["WebAssembly", ["--no-addons"], WASM],
    ]) {
      test(`a stub of readFileSync during the first calls is forgotten, on ${engine}`, options, async () => {
        const [stubbed, later] = await evaluate(
          `const calls = () => [api.mayBeAgent(), api.findAgent("codex")?.id, api.detectAgent({ snapshot: { env: { CURSOR_AGENT: "1" } } }).agent?.id];
          const stubbed = withStub("readFileSync", () => "{}", calls);
          withStub("readFileSync", () => "{}", () => api.defaultAgents[0]);
          return [stubbed, [...calls(), api.defaultAgents[0].id.length > 0]];`,
          { flags },
        );
        assert.equal(stubbed[0], true, stubbed);
        assert.deepEqual(later, [true, "codex", "cursor", true]);
      });
    }

    test("a stub of statSync during the first call does not lose the addon", async () => {
      const answers = await evaluate(`
        const id = withStub("statSync", () => ({ size: 10 }), () => api.detectAgent().agent.id);
        return [id, api.detectAgent().warnings?.filter((it) => it.includes("addon")) ?? [], hasAddon()];`);
      assert.deepEqual(answers, ["codex", [], true]);
    });
  });
}

test("the addon itself exports detectAgent and isRunningFromAgent", async () => {
  const source = `const addon = require(${JSON.stringify(join(ROOT, addonName(hostSuffix())))});
    const answers = () => [addon.detectAgent().agent?.id, addon.isRunningFromAgent()];
    const before = answers();
    process.env = {};
    console.log(JSON.stringify([before, answers()]));`;
  const { json } = await run([process.execPath, "-e", source], { env });
  assert.deepEqual(json, [
    ["codex", true],
    [null, false],
  ]);
});

test("a call without options goes to those exports, and makes no request", async () => {
  const source = `const { dlopen } = process;
    process.dlopen = (module, path) => {
      dlopen(module, path);
      module.exports = { ...module.exports, call: undefined };
    };
    const { detectAgent, isRunningFromAgent } = require(${JSON.stringify(ROOT)});
    const { agent, warnings = [] } = detectAgent();
    console.log(JSON.stringify([agent.id, isRunningFromAgent(), warnings.filter((it) => it.includes("engine"))]));`;
  assert.deepEqual((await run([process.execPath, "-e", source], { env })).json, ["codex", true, []]);
});

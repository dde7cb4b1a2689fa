// What a CLI's own tests use: the testing entry, and a stubbed `isTTY`.

import assert from "node:assert/strict";
import { cpSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";
import { describe, test } from "node:test";
import { BIN, file, folder, has, line, needs, POSIX, ROOT, run, under } from "./helpers.mjs";
import { project } from "./project.mjs";
import { withPrograms } from "./scenes.mjs";

const HOSTILE = {
  CLAUDECODE: "1",
  CLAUDE_CODE_SESSION_ID: "real",
  AGENT: "1",
  CURSOR_TRACE_ID: "t",
  CI: "true",
  TERM: "dumb",
};

const CHECKS = `
  const inChild = () => JSON.parse(spawnSync(...${JSON.stringify([BIN[0], [BIN[1], "--json"]])}).stdout);
  const answers = () => JSON.stringify([main.detectAgent(), entry.detectAgent(), inChild()]);
  const thrice = (answer) => JSON.stringify([answer, answer, answer]);
  const ask = (name) => [main[name](), entry[name]()].join();
  const state = () => JSON.stringify([Object.entries(process.env).sort(), process.stdin.isTTY, process.stdout.isTTY]);

  test("a person, an agent, and back", async () => {
    const before = state();
    const real = inChild().agent.id;
    const undoPerson = asPerson();
    assert.equal(answers(), thrice({ detected: false }));
    assert.equal(ask("canPrompt") + ask("mayBeAgent"), "true,truefalse,false");
    const terminal = readline.createInterface(process.stdin, process.stdout);
    undoPerson.type("yes\\r");
    assert.equal(await new Promise((resolve) => terminal.question("", resolve)), "yes");
    terminal.close();

    const undoAgent = asAgent("claude-code");
    const agent = { id: "claude-code", name: "Claude Code" };
    assert.equal(answers(), thrice({ detected: true, agent, confidence: { level: "high", score: 0.98, signals: 1 } }));
    assert.equal(ask("canPrompt") + ask("mayBeAgent"), "false,falsetrue,true");
    undoAgent[Symbol.dispose ?? Symbol.for("Symbol.dispose")]();

    assert.equal(answers(), thrice({ detected: false }));
    undoPerson();
    undoAgent();
    assert.equal(state(), before);
    assert.equal(inChild().agent.id, real);
  }, 120000);`;

const IMPORTS = {
  assert: "node:assert",
  readline: "node:readline",
  "{ spawnSync }": "node:child_process",
  "* as main": "agent-cli-detector",
  "* as entry": "agent-cli-detector/env",
  "{ asAgent, asPerson }": "agent-cli-detector/testing",
};
const asModule = (runner) =>
  Object.entries({ ...IMPORTS, "{ test }": runner })
    .map(([names, from]) => `import ${names} from "${from}";`)
    .join("\n");
const asScript = Object.entries(IMPORTS)
  .map(([names, from]) => `const ${names.replace("* as ", "")} = require("${from}");`)
  .join("\n");

describe("under an agent, in CI and without a terminal", POSIX, () => {
  for (const [runner, command, name, source, options] of [
    [
      "node:test",
      [process.execPath, "--test"],
      "a.test.mjs",
      asModule("node:test") + CHECKS.replace(", 120000", ""),
      {},
    ],
    ["Vitest", ["vitest", "run"], "a.test.mjs", asModule("vitest") + CHECKS, needs(has("vitest"), "vitest")],
    [
      "Vitest's threads",
      ["vitest", "run", "--pool=threads"],
      "a.test.mjs",
      asModule("vitest") + CHECKS,
      needs(has("vitest"), "vitest"),
    ],
    ["Jest", ["jest", "--no-watchman"], "a.test.js", asScript + CHECKS, needs(has("jest"), "jest")],
  ]) {
    test(`asPerson and asAgent hold under ${runner}`, options, async () => {
      const home = project();
      file(name, source, home);
      const PATH = [dirname(process.execPath), process.env.PATH].join(delimiter);
      const { code, stdout, stderr } = await run(under(["codex"], command), {
        home,
        // In a user namespace everyone is root, so Jest would share root's cache in /tmp.
        env: { ...HOSTILE, PATH, TMPDIR: folder() },
      });
      assert.equal(code, 0, stdout + stderr);
      assert.match(stdout + stderr, /1 passed|pass 1/);
    });
  }
});

// Vitest runs a linked package through its own loader. WebAssembly would hide an addon that is not found.
for (const entry of ["agent-cli-detector", "agent-cli-detector/testing"]) {
  test(`under Vitest, a linked ${entry} finds its addon`, POSIX, async () => {
    const home = project();
    const source = `import { expect, test, vi } from "vitest";
      import * as api from "${entry}";
      test("opens the addon", () => {
        const dlopen = vi.spyOn(process, "dlopen");
        (api.detectAgent ?? api.asPerson)();
        expect(dlopen).toHaveReturned();
      });`;
    file("a.test.mjs", source, home);
    const { code, stdout, stderr } = await run([join(ROOT, "node_modules", ".bin", "vitest"), "run"], {
      home,
    });
    assert.equal(code, 0, stdout + stderr);
    assert.match(stdout, /1 passed/);
  });
}

describe("a TypeScript CLI with a prompt, a guard and telemetry", POSIX, () => {
  /** Runs a development tool in a copy of the CLI's project. */
  function inProject(parents, [tool, ...args], env) {
    const home = project();
    cpSync(join(ROOT, "__test__", "fixtures", "cli"), home, { recursive: true });
    return run(under(parents, [join(ROOT, "node_modules", ".bin", tool), ...args]), { home, env });
  }

  test("compiles", async () => {
    const { code, stdout } = await inProject([], ["tsc"]);
    assert.equal(code, 0, stdout);
  });

  for (const [where, parents, env] of [
    ["from a plain shell", [], {}],
    ["under an agent", ["claude"], { ...HOSTILE, CLAUDE_CODE_ENTRYPOINT: "sdk-cli" }],
  ]) {
    test(`passes its tests ${where}`, async () => {
      const { code, stdout, stderr } = await inProject(parents, ["vitest", "run"], env);
      assert.equal(code, 0, stdout + stderr);
      assert.match(stdout, /11 passed/);
    });
  }
});

test("asPerson hides an agent's marker file", withPrograms("mount"), async () => {
  const home = project();
  const source = `const { mayBeAgent } = require("agent-cli-detector");
    const before = mayBeAgent();
    require("agent-cli-detector/testing").asPerson();
    console.log(JSON.stringify([before, mayBeAgent()]));`;
  const command = `mount -t tmpfs none /opt && : >/opt/.devin && exec ${line(["/proc/self/fd/3", "-e", source])}`;
  const { json } = await run(["sh", "-c", `exec 3<${line([process.execPath])}; ${command}`], { home });
  assert.deepEqual(json, [true, false]);
});

describe("canPrompt and the standard streams", withPrograms(), () => {
  const ASK = `const apis = ["", "/env"].map((path) => require("agent-cli-detector" + path));
    const report = (value) => require("fs").writeFileSync("answer", JSON.stringify(value));`;
  const STREAMS = {
    files: (command) => `${command} >out`,
    "/dev/null": (command) => `${command} </dev/null >/dev/null`,
    pipes: (command) => `true | ${command} | cat`,
    "a terminal": (command) => line(["script", "-qec", command, "/dev/null"]),
  };
  async function answerOf(source, redirect, env) {
    const home = project();
    const command = line([process.execPath, file("ask.cjs", ASK + source, home)]);
    return (await run(["sh", "-c", `${redirect(command)} >&2; cat answer`], { home, env })).json;
  }

  for (const [name, redirect] of Object.entries(STREAMS)) {
    test(`it honours a stubbed isTTY on ${name}`, async () => {
      const source = `const ask = (input, output) => {
          [process.stdin.isTTY, process.stdout.isTTY] = [input, output];
          return apis.map((api) => api.canPrompt());
        };
        report([ask(true, true), ask(false, true), ask(true, undefined)]);`;
      assert.deepEqual(await answerOf(source, (it) => `{ ${redirect(it)}; }`), [
        [true, true],
        [false, false],
        [false, false],
      ]);
    });

    test(`it opens no stream on ${name}`, async () => {
      const source = `const state = () => [process._getActiveHandles().length, process.moduleLoadList.filter((it) => /fs\\/(sync_write_)?stream/.test(it))];
        const before = state();
        const answers = apis.map((api) => api.canPrompt());
        report([answers, before, state()]);`;
      const [answers, before, after] = await answerOf(source, (it) => `{ ${redirect(it)}; }`);
      assert.deepEqual([answers, after], [Array(2).fill(name === "a terminal"), before]);
    });
  }

  test("the rules hear of the stream that the prompt will draw on", async () => {
    const source = "report(apis.map((api) => api.canPrompt({ output: process.stderr })));";
    const piped = (command) => line(["script", "-qec", `${command} | cat`, "/dev/null"]);
    const leftover = { CLAUDECODE: "1", CLAUDE_CODE_SESSION_ID: "s", CLAUDE_PID: "4000000" };
    const blind = source.replace(
      "{ output",
      "{ ...(api === apis[0] && { includeProcessTree: false }), output",
    );
    assert.deepEqual(await answerOf(blind, piped, leftover), [true, true]);
    assert.deepEqual(await answerOf(blind, piped, { ...leftover, CLAUDE_PID: "1" }), [false, false]);
  });
});

// The WebAssembly engine, which `--no-addons` selects, beside the addon.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdirSync, readdirSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { describe, test } from "node:test";
import { explainDetection } from "agent-cli-detector";
import { asExpectation, readCases } from "../scripts/corpus.mjs";
import { Consumer } from "../scripts/release/consumer.mjs";
import { hasWasm } from "../scripts/release/packages.mjs";
import { DECLARED } from "../scripts/release/uses.mjs";
import { ROOT } from "../scripts/shell.mjs";
import { onlyOn } from "./helpers.mjs";
import { WITHOUT_PROC } from "./preloads.mjs";

const skip = !hasWasm() && "built without WebAssembly";
const needsProc = onlyOn("linux");

const cases = readCases();

const ENTRY = join(ROOT, "dist", "detect.cjs");
const BIN = join(ROOT, "dist", "bin.cjs");
const WASM = ["--no-addons"];
const ADDON = [];

/** Writes a program that prints what `body` returns when it is given the package. */
function program(consumer, body) {
  consumer.write({
    "main.cjs": `console.log(JSON.stringify((${body})(require(${JSON.stringify(ENTRY)}))));`,
  });
  return "main.cjs";
}

function evaluate(flags, body, { consumer = new Consumer(), env = {} } = {}) {
  const { status, stdout, stderr } = consumer.node([...flags, program(consumer, body)], env);
  assert.equal(status, 0, stderr);
  return JSON.parse(stdout);
}

describe("the WebAssembly engine", { skip }, () => {
  test("passes the corpus with the addon's evidence", () => {
    const consumer = new Consumer();
    consumer.write({ "snapshots.json": JSON.stringify(cases.map(({ snapshot }) => snapshot)) });
    const results = evaluate(
      WASM,
      ({ explainDetection }) => require("./snapshots.json").map((snapshot) => explainDetection({ snapshot })),
      { consumer },
    );
    assert.ok(cases.length > 0);
    for (const [index, { name, snapshot, expect }] of cases.entries()) {
      assert.deepEqual({ name, ...asExpectation(results[index], expect) }, { name, ...expect });
      assert.deepEqual({ name, ...results[index] }, { name, ...explainDetection({ snapshot }) });
    }
  });

  test("agrees with the addon on 1,000 generated inputs", () => {
    const consumer = new Consumer();
    consumer.write({ "snapshots.json": JSON.stringify(cases.map(({ snapshot }) => snapshot)) });
    const body = (api) => {
      const snapshots = require("./snapshots.json");
      let seed = 1;
      const pick = (items) => {
        seed = (seed * 48_271) % 2_147_483_647;
        return items[seed % items.length];
      };
      const oddValues = ["", "0", "1", "é😀", "\ud800", "\\ud800", '"\0', "\ufeff1"];
      const mine = {
        id: "mine",
        name: "Mine",
        env: [{ name: "MINE", value: (text) => text.length === 1 }],
        process: [{ pattern: /^[bz]a?sh$/, role: "host" }],
      };
      return Array.from({ length: 1000 }, () => {
        const [first, second] = [pick(snapshots), pick(snapshots)];
        const odd = { [pick(["MINE", "AI_AGENT", "CODEX_THREAD_ID", "CI"])]: pick(oddValues) };
        const env = { ...first.env, ...pick([{}, second.env]), ...odd };
        const options = {
          ...pick([{ env }, { snapshot: { ...first, env } }, { snapshot: { ...second, env } }]),
          ...pick([{}, { includeHints: true }, { minConfidence: 0.9 }, { maxProcessDepth: pick([2, -1]) }]),
          ...pick([{}, {}, {}, { agents: [mine] }, { strategies: api.createDefaultStrategies() }]),
        };
        try {
          return pick([api.explainDetection, api.detectAgent, api.mayBeAgent, api.forwardAgentEnv])(options);
        } catch (error) {
          return String(error);
        }
      });
    };
    const [wasm, addon] = [WASM, ADDON].map((flags) => evaluate(flags, body, { consumer }));
    assert.ok(new Set(addon.map((result) => result.agent?.id)).size > 10);
    assert.doesNotMatch(JSON.stringify(addon), /engine failed/);
    assert.deepEqual(wasm, addon);
  });

  test("finds live ancestors, and their order, as the addon does", needsProc, () => {
    const consumer = new Consumer();
    const main = program(consumer, ({ explainDetection }) => explainDetection({ maxProcessDepth: 2 }));
    // The `exit` keeps a shell from replacing itself with its command.
    const parents = ["claude", "codex"].flatMap((name) => {
      symlinkSync("/bin/sh", join(consumer.folder, name));
      return [`./${name}`, "-c", '"$@"; exit', "sh"];
    });
    const [wasm, addon] = [WASM, ADDON].map((flags) =>
      JSON.parse(consumer.run([...parents, process.execPath, ...flags, main])),
    );
    assert.deepEqual([wasm.agent.id, wasm.outer.map(({ id }) => id)], ["codex", ["claude-code"]]);
    assert.notEqual(wasm.agent.instanceId, addon.agent.instanceId);
    assert.deepEqual(wasm, { ...addon, agent: { ...addon.agent, instanceId: wasm.agent.instanceId } });
  });

  test("finds files in the home folder as the addon does", () => {
    const consumer = new Consumer();
    mkdirSync(join(consumer.home, ".cursor"));
    const body = ({ explainDetection }) => explainDetection({ includeProcessTree: false });
    const wasm = evaluate(WASM, body, { consumer });
    assert.ok(wasm.evidence.some(({ signal }) => signal === "file:~/.cursor"));
    assert.deepEqual(wasm, evaluate(ADDON, body, { consumer }));
  });

  test("calls predicates, which may detect or throw in their turn", () => {
    const outcome = evaluate(WASM, ({ detectAgent }) => {
      const detectWith = (value) =>
        detectAgent({
          env: { MINE: "é😀" },
          agents: [{ id: "mine", name: "Mine", env: [{ name: "MINE", value }] }],
        });
      const mine = new Error("mine");
      let passedThrough = false;
      try {
        detectWith(() => {
          throw mine;
        });
      } catch (error) {
        passedThrough = error === mine;
      }
      const nested = detectWith(
        (text) => text === "é😀" && detectAgent({ env: { CURSOR_AGENT: "1" } }).detected,
      );
      return { passedThrough, nested: nested.agent?.id };
    });
    assert.deepEqual(outcome, { passedThrough: true, nested: "mine" });
  });

  const { path: replayed } = cases.find(({ expect }) => expect.agent);
  for (const [args, code, env] of [
    [["--json", "--no-process-tree"], 0, DECLARED],
    [["--no-process-tree"], 1, { DETECT_AGENT: "off" }],
    [["env", "--no-process-tree"], 0, DECLARED],
    [["list", "--json"], 0],
    [["--explain", "--replay", "case.json"], 0],
    [["--json", "--replay", "-"], 0],
    [["--no-such-flag"], 2],
  ]) {
    test(`detect-agent ${args.join(" ")} prints what it does on the addon`, () => {
      const consumer = new Consumer(env);
      const input = readFileSync(replayed);
      consumer.write({ "case.json": input });
      const [wasm, addon] = [WASM, ADDON].map((flags) => {
        const options = { cwd: consumer.folder, env: consumer.env, input, encoding: "utf8" };
        const { status, stdout, stderr } = spawnSync(process.execPath, [...flags, BIN, ...args], options);
        return { status, stdout, stderr };
      });
      assert.equal(wasm.status, code, wasm.stderr);
      assert.deepEqual(wasm, addon);
    });
  }

  test("the command names a file that it cannot read", () => {
    const { status, stderr } = new Consumer().node([...WASM, BIN, "--replay", "absent.json"]);
    assert.equal(status, 2);
    assert.match(stderr, /^detect-agent: .*absent\.json.*\n$/);
  });

  /** As on macOS and Windows. */
  function withoutProc(body, env) {
    const consumer = new Consumer();
    consumer.write({ "no-proc.cjs": WITHOUT_PROC });
    return evaluate([...WASM, "--require", "./no-proc.cjs"], body, { consumer, env });
  }

  test("without /proc, variables still detect and a warning names the ancestors", () => {
    const body = ({ detectAgent }) => [detectAgent({}), detectAgent({ includeProcessTree: false })];
    const [walked, unwalked] = withoutProc(body, DECLARED);
    assert.equal(walked.agent.id, DECLARED.AI_AGENT);
    assert.match(walked.warnings.join("\n"), /^ancestors were not read.*$/);
    assert.equal(unwalked.warnings, undefined);
  });

  const permission = ["--permission", "--experimental-permission"].find((flag) =>
    process.allowedNodeEnvironmentFlags.has(flag),
  );
  test("under Node's permission model, warnings name what was denied", { skip: !permission }, () => {
    const consumer = new Consumer();
    const readable = [ROOT, consumer.folder].map((folder) => `--allow-fs-read=${join(folder, "*")}`);
    const { agent, warnings } = evaluate([permission, ...readable], ({ detectAgent }) => detectAgent(), {
      consumer,
      env: DECLARED,
    });
    assert.equal(agent.id, DECLARED.AI_AGENT);
    assert.match(warnings.join(), /marker files were not checked/);
    assert.match(warnings.join(), /ancestors were not read/);
  });

  test("under Deno, it uses the variables that were granted, and touches nothing that would prompt", () => {
    const { result, touched } = evaluate(ADDON, ({ detectAgent }) => {
      const [env, touched] = [{ CLAUDECODE: "1", CLAUDE_PID: "7", DETECT_AGENT: "off" }, new Set()];
      const isGranted = ({ variable }) => ["CLAUDECODE", "CLAUDE_PID"].includes(variable);
      const querySync = (permission) => ({ state: isGranted(permission) ? "granted" : "prompt" });
      process.versions.deno = "2";
      globalThis.Deno = { permissions: { querySync } };
      process.dlopen = () => touched.add("dlopen");
      process.kill = () => touched.add("kill");
      process.env = new Proxy(env, {
        ownKeys: () => touched.add("all") && [],
        // Node itself reads its own settings.
        get: (_, name) => (name in env ? touched.add(name) && env[name] : undefined),
      });
      return { result: detectAgent(), touched: [...touched].sort() };
    });
    assert.deepEqual([result.agent.id, touched], ["claude-code", ["CLAUDECODE", "CLAUDE_PID"]]);
    assert.match(result.warnings.join(), /variables were not all read/);
  });

  test("fingerprinting is a clear error, and writes nothing", () => {
    const consumer = new Consumer({ DETECT_AGENT: "codex" });
    const messages = evaluate(
      WASM,
      ({ fingerprint, declareCli, forgetCli }) =>
        [fingerprint, () => declareCli("codex"), forgetCli].map((call) => {
          try {
            return call();
          } catch (error) {
            return error.message;
          }
        }),
      { consumer },
    );
    for (const message of messages) assert.match(message, /needs the native addon/);

    const { status, stdout, stderr } = consumer.node([...WASM, BIN, "fingerprint"]);
    assert.deepEqual([status, stdout], [2, ""]);
    assert.match(stderr, /^detect-agent: .*needs the native addon.*\n$/);
    assert.deepEqual(readdirSync(consumer.home), []);
  });
});

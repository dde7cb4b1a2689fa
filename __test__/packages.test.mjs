// A parent's installed package is read on every system, and a bad manifest does no harm.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { test } from "node:test";
import { hasWasm } from "../scripts/release/packages.mjs";
import { BIN, file, folder, needs, POSIX, ROOT, run } from "./helpers.mjs";

const WITH_SDK = JSON.stringify({ dependencies: { "@ai-sdk/private-name": "1" } });

/** Runs Node with `args` from a script in the folder `root`, and returns the JSON that it prints. */
async function below(root, args, setUp, env = {}) {
  const parent = folder();
  const source = `const { stdout } = require("child_process").spawnSync(process.execPath, ${JSON.stringify(args)});
    require("fs").writeSync(1, stdout);`;
  const script = file(`${root}/cli.js`, source, parent);
  // Node reads the nearest manifest itself, so the script has a good one of its own.
  setUp(join(parent, root, ".."));
  file("package.json", "{}", join(parent, root));
  return (await run([process.execPath, script], { env })).json;
}

const withManifest = (content) => (root) => file("package.json", content, root);
const GUARD = [BIN[1], "--no-agent", "--json"];
const INSTALLED = "node_modules/@zorp/cli/dist";

test("an installed package with a model SDK stops a guard, and a person's own project does not", async () => {
  const { reason, signal } = await below(INSTALLED, GUARD, withManifest(WITH_SDK));
  assert.deepEqual([reason, signal], ["model-sdk", "package:@ai-sdk/*"]);
  assert.equal(await below("app/dist", GUARD, withManifest(WITH_SDK)), null);
});

test("each way to read less leaves the manifest unread", async () => {
  const reasonWith = async (options, env) => {
    const source = `console.log(JSON.stringify(require(${JSON.stringify(ROOT)}).suspectedAgent(${options})?.reason ?? null))`;
    return below(INSTALLED, ["-e", source], withManifest(WITH_SDK), env);
  };
  assert.equal(await reasonWith(""), "model-sdk");
  assert.equal(await reasonWith('{ processes: "names" }'), null);
  assert.equal(await reasonWith("{ checkFilesystem: false }"), null);
  assert.equal(await reasonWith("", { DETECT_AGENT_FILES: "off" }), null);
});

test("a manifest that is missing, broken or over 1 MiB gives no doubt", async () => {
  for (const setUp of [
    () => {},
    withManifest(WITH_SDK.slice(0, -1)),
    withManifest(WITH_SDK.padEnd(2 ** 20 + 1)),
  ])
    assert.equal(await below(INSTALLED, GUARD, setUp), null);
  const atTheLimit = await below(INSTALLED, GUARD, withManifest(WITH_SDK.padEnd(2 ** 20)));
  assert.equal(atTheLimit.reason, "model-sdk");
});

for (const [engine, flags, options] of [
  ["the addon", [], POSIX],
  ["WebAssembly", ["--no-addons"], POSIX.skip ? POSIX : needs(hasWasm(), "WebAssembly")],
]) {
  test(`a pipe in the manifest's place does not hang ${engine}`, options, async () => {
    const withPipe = (root) => assert.equal(spawnSync("mkfifo", [join(root, "package.json")]).status, 0);
    assert.equal(await below(INSTALLED, [...flags, ...GUARD], withPipe), null);
  });
}

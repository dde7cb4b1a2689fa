// The packed tarballs, installed outside the checkout with scripts off and no network.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { cpSync, existsSync, readdirSync, readFileSync, rmSync, statSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { brotliCompressSync } from "node:zlib";
import { encode } from "../scripts/base91.mjs";
import { installPacked } from "../scripts/bundles/project.mjs";
import { Consumer } from "../scripts/release/consumer.mjs";
import { hasWasm, readManifest } from "../scripts/release/packages.mjs";
import { addonName, hostSuffix } from "../scripts/release/platforms.mjs";
import { checkCommand, checkLoading, checkTypes, DECLARED, toolPath } from "../scripts/release/uses.mjs";
import { ROOT } from "../scripts/shell.mjs";
import { onlyOn } from "./helpers.mjs";

const needsWasm = { skip: !hasWasm() && "built without WebAssembly" };

const { name: NAME, version: VERSION } = readManifest(ROOT);
const SUFFIX = hostSuffix();
const BUILT_ADDON = join(ROOT, addonName(SUFFIX));
const PACKAGE = `node_modules/${NAME}`;
const ADDON = `${PACKAGE}-${SUFFIX}/${addonName(SUFFIX)}`;
const BIN = `${PACKAGE}/dist/bin.cjs`;

const { release, project: installed } = installPacked();

/** A copy of the installed project, for a test to damage. */
function copyOfInstalled(files = {}) {
  const consumer = new Consumer();
  cpSync(installed.folder, consumer.folder, { recursive: true, verbatimSymlinks: true });
  consumer.write(files);
  return consumer;
}

test("require and import run on the addon", () => checkLoading(installed, NAME, "addon"));

test("npx runs the command", () => checkCommand(installed));

test("strict TypeScript compiles with node16 and bundler resolution", () => checkTypes(installed, NAME));

test("publint has no remark on the main tarball, and no warning on the one that napi makes", () => {
  for (const args of [[release.main], [release.platforms[SUFFIX], "--level=warning"]]) {
    const { status, stdout } = installed.node([toolPath("publint", "publint"), "run", ...args, "--strict"]);
    assert.equal(status, 0, stdout);
    assert.match(stdout, /All good/);
  }
});

test("arethetypeswrong finds no problem", {
  skip: process.version.startsWith("v18.") && "needs Node 20",
}, () => {
  const attw = toolPath("@arethetypeswrong/cli", "attw");
  const { status, stdout, stderr } = installed.node([attw, release.main, "--no-definitely-typed"]);
  assert.equal(status, 0, stdout + stderr);
  assert.match(stdout, /No problems found/);
});

test("the main package has no addon, script or required dependency", () => {
  const folder = join(installed.folder, PACKAGE);
  const { scripts, dependencies, optionalDependencies } = readManifest(folder);
  assert.deepEqual([scripts, dependencies], [undefined, undefined]);
  assert.deepEqual(optionalDependencies, { [`${NAME}-${SUFFIX}`]: VERSION });
  const files = readdirSync(folder, { recursive: true });
  assert.ok(files.includes("LICENSE"));
  assert.deepEqual(
    files.filter((file) => /\.(node|rs)$/.test(file)),
    [],
  );
});

test("a plain `npm pack` builds, and installing its tarball does not build again", () => {
  const checkout = new Consumer({ npm_config_ignore_scripts: "false" });
  checkout.write({
    "package.json": readFileSync(join(ROOT, "package.json")),
    "scripts/build.mjs": 'import fs from "node:fs"; fs.writeFileSync("built.node", "");',
  });
  checkout.run(["npm", "pack", "--silent"]);

  // The tarball has no scripts/, so a second build would fail.
  const consumer = new Consumer({ npm_config_ignore_scripts: "false" });
  consumer.run(["npm", "install", join(checkout.folder, `${NAME}-${VERSION}.tgz`)]);
  assert.ok(existsSync(join(consumer.folder, PACKAGE, "built.node")));
});

test("npm/ is what `napi create-npm-dirs` makes of the targets in package.json", () => {
  const made = new Consumer();
  made.write({ "package.json": readFileSync(join(ROOT, "package.json")) });
  assert.equal(made.node([toolPath("@napi-rs/cli", "napi"), "create-npm-dirs"]).status, 0);
  const [ours, napis] = [ROOT, made.folder].map((root) =>
    readdirSync(join(root, "npm")).map((suffix) => readManifest(join(root, "npm", suffix))),
  );
  assert.equal(napis.length, 8);
  assert.deepEqual(ours, napis);
});

test("no script that ships is minified, but for the WebAssembly", () => {
  const files = readdirSync(join(installed.folder, PACKAGE, "dist"));
  assert.ok(files.length > 2);
  for (const file of files) {
    const lines = readFileSync(join(installed.folder, PACKAGE, "dist", file), "utf8").split("\n");
    const long = lines.filter((line) => line.length > 700 && !/ "[#-~]+"[;,]$/.test(line));
    assert.deepEqual(long, [], file);
  }
});

test("a release under a scope finds its addon", () => {
  const name = "@someone/another-name";
  checkLoading(installPacked(name).project, name, "addon");
});

test("an addon that is not beside the package is found by resolution", () => {
  const consumer = copyOfInstalled();
  const [beside, nested] = [`${PACKAGE}-${SUFFIX}`, `${PACKAGE}/${PACKAGE}-${SUFFIX}`];
  cpSync(join(consumer.folder, beside), join(consumer.folder, nested), { recursive: true });
  rmSync(join(consumer.folder, beside), { recursive: true });
  checkLoading(consumer, NAME, "addon");
});

test("importing loads no addon, and nothing starts a process or makes a report", () => {
  installed.write({
    "watch.cjs": `const calls = [];
      const watch = (owner, name) => {
        const original = owner[name];
        owner[name] = function (...args) { calls.push(name); return original.apply(this, args); };
      };
      const processes = require("node:child_process");
      for (const name of ["spawnSync", "execSync", "execFileSync"]) watch(processes, name);
      watch(processes.ChildProcess.prototype, "spawn");
      for (const name of ["getReport", "writeReport"]) watch(process.report, name);
      watch(process, "dlopen");
      require("node:module").syncBuiltinESMExports();
      Promise.resolve(process.argv[2] === "import" ? import("${NAME}") : require("${NAME}")).then((detector) => {
        const importing = calls.splice(0);
        detector.detectAgent();
        console.log(JSON.stringify({ importing, detecting: [...new Set(calls)] }));
      });`,
  });
  for (const syntax of ["require", "import"]) {
    const { stdout, stderr } = installed.node(["watch.cjs", syntax]);
    assert.equal(stderr, "");
    assert.deepEqual(JSON.parse(stdout), { importing: [], detecting: ["dlopen"] });
  }
});

test("--omit=optional falls back to WebAssembly", needsWasm, () => {
  const consumer = copyOfInstalled();
  consumer.run(["npm", "ci", "--omit=optional"]);
  assert.ok(!existsSync(join(consumer.folder, ADDON)));
  checkLoading(consumer, NAME, "wasm");
  checkCommand(consumer);
});

test("--no-addons falls back to WebAssembly", needsWasm, () => {
  checkLoading(installed, NAME, "wasm", [process.execPath, "--no-addons"]);
});

/** The built addon with its processor changed to one that nothing here has. */
function foreignAddon() {
  const bytes = readFileSync(BUILT_ADDON);
  const offset = { win32: bytes.readUInt32LE(0x3c) + 4, darwin: 4 }[process.platform] ?? 18;
  bytes.writeUInt16LE(2, offset);
  return bytes;
}

const WARNINGS = `const { detectAgent, fingerprint } = require("${NAME}");
  let refusal;
  try { fingerprint(); } catch (error) { refusal = error.message; }
  console.log(JSON.stringify({ live: detectAgent().warnings, hermetic: detectAgent({ env: {} }), refusal }));`;

/** The reason must reach a live result, a refusal and the command, without the addon's path. */
function checkReason(consumer, reason) {
  checkLoading(consumer, NAME, "wasm");
  const { live, hermetic, refusal } = JSON.parse(consumer.node(["-e", WARNINGS]).stdout);
  assert.deepEqual(hermetic, { detected: false });
  for (const text of [live[0], refusal, consumer.node([BIN], DECLARED).stderr]) {
    assert.match(/the native addon did not load: (.+)/.exec(text)?.[1] ?? "", reason, text);
    if (process.platform !== "darwin") assert.ok(!text.includes(consumer.folder), text);
  }
}

for (const [kind, bytes, reasonOnLinux] of [
  ["an empty", "", /cut short/],
  ["a truncated", readFileSync(BUILT_ADDON).subarray(0, 200_000), /cut short/],
  ["a corrupt", readFileSync(BUILT_ADDON).fill("not a library\n"), /invalid ELF header/],
  ["a foreign", foreignAddon(), /cannot open shared object file/],
]) {
  test(`${kind} addon falls back to WebAssembly, with the reason`, needsWasm, () => {
    checkReason(copyOfInstalled({ [ADDON]: bytes }), SUFFIX.endsWith("gnu") ? reasonOnLinux : /\w/);
  });
}

test("an addon that has grown, as by a signature, still loads", onlyOn("linux"), () => {
  const signed = Buffer.concat([readFileSync(BUILT_ADDON), Buffer.alloc(9000)]);
  checkLoading(copyOfInstalled({ [ADDON]: signed }), NAME, "addon");
});

test("an addon that a packager has stripped still loads", onlyOn("linux"), () => {
  const consumer = copyOfInstalled();
  const path = join(consumer.folder, ADDON);
  execFileSync("strip", ["-R", ".comment", path]);
  assert.ok(statSync(path).size < statSync(BUILT_ADDON).size);
  checkLoading(consumer, NAME, "addon");
});

test(
  "an addon that is installed or mended while the program runs is found by the next call",
  needsWasm,
  () => {
    for (const damage of ["fs.rmSync(path)", 'fs.writeFileSync(path, Buffer.alloc(bytes.length, "x"))']) {
      const source = `const path = ${JSON.stringify(ADDON)}, bytes = fs.readFileSync(path);
      const { forgetCli } = require("${NAME}");
      const hasAddon = () => { try { return Boolean(forgetCli({ stateDir: "state" })); } catch { return false; } };
      ${damage};
      const before = hasAddon();
      fs.writeFileSync(path, bytes);
      console.log(JSON.stringify([before, hasAddon()]));`;
      assert.deepEqual(JSON.parse(copyOfInstalled().node(["-e", source]).stdout), [false, true]);
    }
  },
);

test("an addon from another release falls back to WebAssembly, and a warning says so", needsWasm, () => {
  const consumer = copyOfInstalled();
  for (const file of readdirSync(join(consumer.folder, PACKAGE, "dist"))) {
    const source = readFileSync(join(consumer.folder, PACKAGE, "dist", file), "utf8");
    consumer.write({ [`${PACKAGE}/dist/${file}`]: source.replaceAll(`"${VERSION}"`, '"99.0.0"') });
  }
  checkReason(consumer, /not from release 99\.0\.0/);
});

test(
  "an addon that the system blocks is tried once, since Windows shows a notice each time",
  needsWasm,
  () => {
    const source = `const tries = [];
    process.dlopen = (_, path) => {
      tries.push(path);
      throw new Error("An Application Control policy has blocked this file.\\r\\n" + path);
    };
    const { detectAgent } = require("${NAME}");
    detectAgent();
    console.log(JSON.stringify([detectAgent().warnings[0], tries.length - new Set(tries).size]));`;
    assert.deepEqual(JSON.parse(installed.node(["-e", source]).stdout), [
      "the native addon did not load: An Application Control policy has blocked this file. (the addon)",
      0,
    ]);
  },
);

const wasmFiles = (bytes) => {
  const source = `module.exports = "${bytes.length > 0 ? encode(brotliCompressSync(bytes)) : ""}";`;
  return Object.fromEntries(
    ["engine", "command"].map((name) => [`${PACKAGE}/dist/${name}-wasm.cjs`, source]),
  );
};

/** A module whose `call` traps. */
const TRAPPING = Buffer.concat([
  Buffer.from("0061736d010000000104016000000302010007080104", "hex"),
  Buffer.from("call"),
  Buffer.from("00000a05010300000b", "hex"),
]);

const ANSWERS = `({ canPrompt, detectAgent, explainDetection, forwardAgentEnv, isRunningFromAgent, mayBeAgent, userAgentToken }) =>
  console.log(JSON.stringify({
    result: detectAgent(),
    others: [isRunningFromAgent(), mayBeAgent(), canPrompt(), explainDetection().detected, forwardAgentEnv(), userAgentToken()],
    given: [{ env: {} }, { snapshot: { env: { CODEX_CI: "1" } } }, { minConfidence: 1 }, { includeHints: true }]
      .map((options) => detectAgent(options).agent?.id ?? null),
    off: detectAgent({ env: { CLAUDECODE: "1", DETECT_AGENT: "off" } }).detected,
  }))`;

for (const [fault, warning, { files = {}, flags = [] }] of [
  ["the WebAssembly engine was not built", /reinstall/, { files: wasmFiles(Buffer.of()) }],
  ["the WebAssembly engine is corrupt", /reinstall/, { files: wasmFiles(Buffer.from("\0asm\x01\0\0\0x")) }],
  ["the WebAssembly engine traps", /the engine failed: unreachable/, { files: wasmFiles(TRAPPING) }],
  ["the runtime has no WebAssembly", /compiles no WebAssembly/, { flags: ["--jitless"] }],
]) {
  test(`without an addon, where ${fault}, variables still detect and a warning says why`, () => {
    const consumer = copyOfInstalled(files);
    rmSync(join(consumer.folder, ADDON));
    for (const loading of [`Promise.resolve(require("${NAME}"))`, `import("${NAME}")`]) {
      const { stdout } = consumer.node([...flags, "-e", `${loading}.then(${ANSWERS})`], { CLAUDECODE: "1" });
      const { result, ...rest } = JSON.parse(stdout);
      assert.equal(result.agent.id, "claude-code");
      assert.match(result.warnings.join(), warning);
      assert.match(result.warnings.join(), /from variables alone$/);
      assert.deepEqual(rest, {
        others: [true, true, false, true, { AI_AGENT: "claude-code" }, "AI-Agent/claude-code"],
        given: [null, "codex", null, "claude-code"],
        off: false,
      });
      const unmarked = JSON.parse(consumer.node([...flags, "-e", `${loading}.then(${ANSWERS})`]).stdout);
      const expected = flags.includes("--jitless")
        ? [undefined, false, {}]
        : ["could-not-look", true, { DETECT_AGENT_UNSURE: "unknown:could-not-look" }];
      assert.deepEqual([unmarked.result.unsure?.reason, unmarked.others[1], unmarked.others[4]], expected);
    }
  });
}

test("without an engine, a caller who changes a result does not change the next one", () => {
  const consumer = copyOfInstalled(wasmFiles(Buffer.of()));
  rmSync(join(consumer.folder, ADDON));
  const source = `const { detectAgent } = require("${NAME}");
    detectAgent().unsure.reason = "changed";
    detectAgent().unsure.reason`;
  assert.equal(consumer.node(["-p", source]).stdout.trim(), "could-not-look");
});

test("where no other file opens, a warning says that nothing is known, and a guard holds", () => {
  const consumer = copyOfInstalled();
  for (const path of [ADDON, `${PACKAGE}/dist/on-demand.cjs`]) rmSync(join(consumer.folder, path));
  const { stdout } = consumer.node(["-e", `import("${NAME}").then(${ANSWERS})`], { CLAUDECODE: "1" });
  const { result, others } = JSON.parse(stdout);
  assert.match(result.warnings.join(), /could not be loaded: MODULE_NOT_FOUND; nothing was read$/);
  assert.deepEqual(result.unsure, { id: "unknown", reason: "could-not-look" });
  assert.deepEqual(others, [
    false,
    true,
    false,
    false,
    { DETECT_AGENT_UNSURE: "unknown:could-not-look" },
    null,
  ]);
  const signal = `require("${NAME}").suspectedAgent().signal`;
  assert.equal(consumer.node(["-p", signal]).stdout.trim(), "unread:variables");
});

test("without an engine, the command says how to mend it", () => {
  const consumer = copyOfInstalled(wasmFiles(Buffer.of()));
  rmSync(join(consumer.folder, ADDON));
  const { status, stdout, stderr } = consumer.node([BIN, "--json"], DECLARED);
  assert.deepEqual([status, stdout], [2, ""]);
  assert.match(stderr, /^detect-agent: .*reinstall.*\n$/);
});

test("a stubbed process.platform still finds the addon", () => {
  const other = process.platform === "win32" ? "linux" : "win32";
  installed.write({ "stub.cjs": `Object.defineProperty(process, "platform", { value: "${other}" });` });
  checkLoading(installed, NAME, "addon", [process.execPath, "--require", "./stub.cjs"]);
});

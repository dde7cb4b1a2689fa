// Runs the corpus, live walks and both commands of the release, on other runtimes and platforms.
// Usage: npm run release:runtimes [-- RUNTIME...]

/** @import { Launcher } from "./launchers.mjs" */

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { chmodSync, closeSync, copyFileSync, cpSync, mkdirSync, openSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { NO_SKIPS } from "../no-skips.mjs";
import { nodeNamedIn } from "../node-named.mjs";
import { ROOT } from "../shell.mjs";
import { Consumer } from "./consumer.mjs";
import { LAUNCHERS } from "./launchers.mjs";
import { readRelease } from "./packages.mjs";
import { standalonePath } from "./platforms.mjs";
import { runSteps } from "./steps.mjs";
import { checkProbeOutput, DECLARED, probeSource } from "./uses.mjs";

const { name, main, platforms } = readRelease();

const TEST_FILES = [
  ...["corpus", "chains.test.mjs", "helpers.mjs", "orphan.mjs"].map((entry) => `__test__/${entry}`),
  ...["corpus.mjs", "no-skips.mjs", "node-named.mjs"].map((entry) => `scripts/${entry}`),
];

const CORPUS = `import { isDeepStrictEqual } from "node:util";
  import { detectAgent, explainDetection } from "${name}";
  import { asExpectation, readCases } from "./scripts/corpus.mjs";
  const cases = readCases();
  const passes = ({ snapshot, expect }) => isDeepStrictEqual(asExpectation(detectAgent({ snapshot }), expect), expect);
  const { evidence, warnings = [] } = explainDetection({ maxProcessDepth: 1 });
  console.log(JSON.stringify({
    version: process.versions.bun ?? process.versions.deno ?? process.versions.node,
    platform: process.platform,
    total: cases.length,
    failed: cases.filter((item) => !passes(item)).map((item) => item.name),
    foundParent: evidence.some(({ signal }) => signal === "process:codex"),
    warnings,
  }));`;

const PARENT = `const [program, ...args] = process.argv.slice(2);
  const { status, signal, error } = require("node:child_process").spawnSync(program, args, { stdio: "inherit" });
  if (status === null) throw error ?? new Error(signal);
  process.exitCode = status;`;

/**
 * Unpacked by hand, since npm installs only this machine's platform.
 * @param {string[]} suffixes
 */
function install(suffixes) {
  const consumer = new Consumer();
  for (const [packageName, tarball] of [
    [name, main],
    ...suffixes.map((it) => [`${name}-${it}`, platforms[it]]),
  ]) {
    assert.ok(tarball, `${packageName} is not packed`);
    const folder = `node_modules/${packageName}`;
    mkdirSync(join(consumer.folder, folder), { recursive: true });
    // GNU tar would take a drive letter for a host.
    copyFileSync(tarball, join(consumer.folder, "package.tgz"));
    consumer.run(["tar", "-xzf", "package.tgz", "--strip-components=1", "-C", folder]);
  }
  for (const entry of TEST_FILES) {
    cpSync(join(ROOT, entry), join(consumer.folder, entry), { recursive: true });
  }
  consumer.write({
    "parent.cjs": PARENT,
    "run-corpus.mjs": CORPUS,
    "probe.cjs": probeSource(name, "require"),
    "probe.mjs": probeSource(name, "import"),
  });
  return consumer;
}

/**
 * Makes a Node that is named like an agent.
 * @type {(consumer: Consumer, launcher: Launcher) => string[]}
 */
function agentParent({ folder }, { command, emulator = [] }) {
  const parent = nodeNamedIn("codex", folder, command[0].endsWith(".exe") ? command[0] : process.execPath);
  return [...emulator, parent, "parent.cjs"];
}

/**
 * The output goes through files, since Node under wine cannot write to a pipe.
 * @type {(consumer: Consumer, command: string[], env: NodeJS.ProcessEnv) => string}
 */
function outputOf({ folder, env: base }, [program, ...args], env) {
  const paths = ["stdout", "stderr"].map((file) => join(folder, file));
  const descriptors = paths.map((path) => openSync(path, "w"));
  const { status } = spawnSync(program, args, {
    cwd: folder,
    env: { ...base, ...env },
    stdio: ["ignore", ...descriptors],
  });
  for (const descriptor of descriptors) closeSync(descriptor);
  const [stdout, stderr] = paths.map((path) => readFileSync(path, "utf8"));
  assert.equal(status, 0, `${args.at(-1)} ended with ${status}: ${stdout}${stderr}`);
  return stdout;
}

/** @type {(launcher: Launcher, engine: "addon" | "wasm") => { version: string, total: number }} */
function check(launcher, engine) {
  const consumer = install(engine === "addon" ? launcher.suffixes : []);
  const command = [...agentParent(consumer, launcher), ...launcher.command];
  /** @type {(args: string[], env?: NodeJS.ProcessEnv) => string} */
  const start = (args, env) => outputOf(consumer, [...command, ...args], { ...launcher.env, ...env });

  for (const file of ["probe.cjs", "probe.mjs"]) checkProbeOutput(start([file], DECLARED), engine);
  const verdict = JSON.parse(start([`node_modules/${name}/dist/bin.cjs`, "--json"], DECLARED));
  assert.equal(verdict.agent.id, DECLARED.AI_AGENT);

  const { version, platform, total, failed, foundParent, warnings } = JSON.parse(start(["run-corpus.mjs"]));
  assert.ok(total > 0);
  assert.deepEqual(failed, []);
  const canWalk = engine === "addon" || platform === "linux";
  assert.equal(foundParent, canWalk, `the walk on ${engine}: ${warnings}`);
  assert.match(warnings.join(), canWalk ? /^$/ : /ancestors were not read/);
  return { version, total };
}

/**
 * @type {(consumer: Consumer, launcher: Launcher) => string}
 */
function copyStandalone({ folder }, { standalone = "" }) {
  const path = join(folder, basename(standalonePath(standalone)));
  copyFileSync(standalonePath(standalone), path);
  // A workflow's artifact loses its mode.
  chmodSync(path, 0o755);
  return path;
}

/**
 * Runs the tests of real process chains on the installed package and on the standalone command.
 * @param {Launcher} launcher
 */
function checkChains(launcher) {
  const consumer = install(launcher.suffixes);
  const { command, emulator = [] } = launcher;
  const commands = {
    "installed package": [...command, join(consumer.folder, "node_modules", name, "dist", "bin.cjs")],
    "standalone binary": [copyStandalone(consumer, launcher)],
  };
  // Without `--test`, which would read the results through a pipe.
  const flags = NO_SKIPS.map((flag) => flag.replace(/file:.*/, "./scripts/no-skips.mjs"));
  const report = outputOf(consumer, [...emulator, ...command, ...flags, "__test__/chains.test.mjs"], {
    ...launcher.env,
    ProgramFiles: process.env.ProgramFiles,
    TESTED_COMMANDS: JSON.stringify(commands),
  });
  const passed = Number(/ pass (\d+)/.exec(report)?.[1]);
  assert.ok(passed > 0, report);
  return `${passed} tests of real chains`;
}

/** @param {Launcher} launcher */
function checkStandalone(launcher) {
  const consumer = new Consumer();
  const command = [...(launcher.starter ?? []), copyStandalone(consumer, launcher), "--json"];
  assert.equal(JSON.parse(outputOf(consumer, command, DECLARED)).agent.id, DECLARED.AI_AGENT);
  return "the standalone command";
}

/** @param {Launcher} launcher */
function checkAll(launcher) {
  check(launcher, "wasm");
  const { version, total } = check(launcher, "addon");
  const more = launcher.standalone && (launcher.buildsChains ? checkChains : checkStandalone)(launcher);
  return `${version}: ${total} cases on the addon and on WebAssembly; ${more ?? "the walk found its parent"}`;
}

/** With only one variable granted, Deno must detect by it, and ask for nothing more. */
function checkDenoPermissions() {
  const { suffixes, command, env } = LAUNCHERS.deno();
  const consumer = install(suffixes);
  const entries = [name, `${name}/env`];
  for (const entry of entries) {
    consumer.write({
      "granted.mjs": `import { detectAgent, mayBeAgent } from "${entry}";
        console.log(JSON.stringify({ ...detectAgent(), guard: mayBeAgent() }));`,
    });
    const limited = command.map((word) => word.replace("--allow-all", "--allow-env=CODEX_CI"));
    const printed = outputOf(consumer, [...limited, "granted.mjs"], { ...env, CODEX_CI: "1" });
    const { agent, warnings } = JSON.parse(printed);
    assert.equal(agent?.id, "codex", printed);
    assert.match(warnings.join(), /variables (were not all|could not be) read/);
    const denied = command.filter((word) => word !== "--allow-all");
    const { unsure, guard } = JSON.parse(
      outputOf(consumer, [...denied, "granted.mjs"], { ...env, CODEX_CI: "1" }),
    );
    assert.deepEqual([unsure?.reason, guard], ["could-not-look", true], entry);
  }
  return "both entries detect by the one variable that was granted, and with none a guard holds";
}

const steps = Object.entries(LAUNCHERS).map(([runtime, launcher]) => [runtime, () => checkAll(launcher())]);
await runSteps(
  { ...Object.fromEntries(steps), "deno-permissions": checkDenoPermissions },
  process.argv.slice(2),
);

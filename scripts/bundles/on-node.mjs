// Bundles and single executables for Node and Bun. Each check throws where something does not work.

/** @import { Bundler, Job } from "./bundlers.mjs" */
/** @import { Syntax } from "./project.mjs" */

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { copyFileSync } from "node:fs";
import { join } from "node:path";
import { nodeNamedIn } from "../node-named.mjs";
import { Consumer } from "../release/consumer.mjs";
import { DECLARED, loadStatement } from "../release/uses.mjs";
import { runBuild, withEsbuild } from "./bundlers.mjs";
import { addPlatformPackage, bundleCleanly, NAME, ship, writeEntry } from "./project.mjs";
import { runtime, toolFile } from "./tools.mjs";

/** @type {(syntax: Syntax, name?: string) => string} */
export const probe = (syntax, name = NAME) => `
  ${loadStatement(syntax, "{ createDefaultStrategies, defaultAgents, detectAgent, explainDetection, forgetCli }", name)}
  ${loadStatement(syntax, "{ detectAgent: detectFromVariables }", `${name}/env`)}
  const mine = { id: "mine", name: "Mine", env: [{ name: "MINE", value: /^y/ }, { name: "OURS", value: (it) => it === "y" }] };
  const agents = [...defaultAgents, mine];
  const strategy = { name: "own", detect: ({ agents }) => [{ agent: agents[0], strategy: "own", signal: "own" }] };
  const { evidence, warnings = [] } = explainDetection({ maxProcessDepth: 1 });
  let engine = "addon";
  try { forgetCli({ stateDir: "state" }); } catch { engine = "wasm"; }
  console.log(JSON.stringify({
    live: detectAgent().agent?.id,
    variables: detectFromVariables().agent?.id,
    listed: detectAgent({ env: { CURSOR_AGENT: "1" }, agents }).agent?.id,
    custom: detectAgent({ env: { MINE: "y", OURS: "y" }, agents }).confidence?.signals,
    strategy: detectAgent({ env: {}, strategies: [...createDefaultStrategies(), strategy] }).agent?.id === agents[0].id,
    sawParent: evidence.some(({ signal }) => signal === "process:codex"),
    warned: warnings.some((warning) => warning.includes("ancestors were not read")),
    engine,
  }));`;

/**
 * Runs a probe below a process that is named like an agent.
 * @param {Consumer} user
 * @param {string[]} command
 * @param {"addon" | "wasm"} engine
 */
export function checkProbe(user, command, engine) {
  const parent = nodeNamedIn("codex", user.folder);
  const start = `require("child_process").execFileSync(process.argv[1], process.argv.slice(2), { stdio: "inherit" })`;
  const printed = user.run([parent, "-e", start, ...command], { ...DECLARED, DO_NOT_TRACK: "1" });
  const sawParent = engine === "addon" || process.platform === "linux";
  assert.deepEqual(JSON.parse(printed), {
    live: DECLARED.AI_AGENT,
    variables: DECLARED.AI_AGENT,
    listed: "cursor",
    custom: 2,
    strategy: true,
    sawParent,
    warned: !sawParent,
    engine,
  });
}

/**
 * Away from `node_modules` a bundle runs on WebAssembly, and beside the platform package on the addon.
 * @param {Consumer} project
 * @param {Bundler} bundler
 * @param {{ syntax: Syntax, format: Job["format"], runtimes: string[], name?: string }} setting
 */
export async function checkBundle(project, bundler, { syntax, format, runtimes, name }) {
  const source = probe(syntax, name);
  const code = await bundleCleanly(project, bundler, { source, syntax, format, target: "node" });
  const { user, file } = ship(code, format);
  for (const each of runtimes) checkProbe(user, [each, file], "wasm");
  addPlatformPackage(project, user, name);
  for (const each of runtimes) checkProbe(user, [each, file], "addon");
}

/**
 * Some authors leave a bundler at its default target, the web, and run the result on Node.
 * @type {(project: Consumer, bundler: Bundler, syntax: Syntax) => Promise<void>}
 */
export async function checkWebBundleOnNode(project, bundler, syntax) {
  const job = /** @type {const} */ ({ source: probe(syntax), syntax, format: "esm", target: "browser" });
  const { user, file } = ship(await bundleCleanly(project, bundler, job), "esm");
  checkProbe(user, [runtime("node-24"), file], "wasm");
}

/**
 * It must find the addon beside itself, and not in the project where it was built.
 * @type {(project: Consumer, build: (file: string) => unknown) => Promise<void>}
 */
async function checkExecutable(project, build) {
  const user = new Consumer();
  const file = join(user.folder, "cli");
  await build(file);
  checkProbe(user, [file], "wasm");
  addPlatformPackage(project, user);
  checkProbe(user, [file], "addon");
}

/** @type {(project: Consumer, syntax: Syntax) => Promise<void>} */
export const checkBunExecutable = (project, syntax) =>
  checkExecutable(project, (file) => {
    const entry = writeEntry(project, probe(syntax), syntax);
    const command = [runtime("bun"), "build", entry, "--compile", `--outfile=${file}`];
    assert.deepEqual(runBuild(command, project.folder), []);
  });

/** @type {(project: Consumer, syntax: Syntax) => Promise<void>} */
export const checkNodeExecutable = (project, syntax) =>
  checkExecutable(project, async (file) => {
    const job = /** @type {const} */ ({ source: probe(syntax), syntax, format: "cjs", target: "node" });
    const [node, main] = [runtime("node-24"), join(project.folder, "bundle.cjs")];
    project.write({
      "bundle.cjs": await bundleCleanly(project, withEsbuild, job),
      "sea.json": JSON.stringify({ main, output: "blob", disableExperimentalSEAWarning: true }),
    });
    runBuild([node, "--experimental-sea-config", "sea.json"], project.folder);
    copyFileSync(node, file);
    const fuse = ["--sentinel-fuse", "NODE_SEA_FUSE_fce680ab2cc467b6e072b8b5df1996b2"];
    runBuild(
      [node, toolFile("postject/dist/cli.js"), file, "NODE_SEA_BLOB", "blob", ...fuse],
      project.folder,
    );
  });

/**
 * Node aborts where a snapshot holds an addon, and warns of some built-in modules.
 * @param {Consumer} project
 * @param {string} node
 * @param {string} [banner] Code to put in front of the bundle.
 */
export async function checkStartupSnapshot(project, node, banner = "") {
  const source = `import { startupSnapshot } from "node:v8";
    import { canPrompt, detectAgent, forgetCli, mayBeAgent, userAgentToken } from "${NAME}";
    const building = detectAgent();
    for (const call of [canPrompt, mayBeAgent, userAgentToken]) call({ minConfidence: "low" });
    startupSnapshot.setDeserializeMainFunction(() => {
      console.log(JSON.stringify({ building, running: detectAgent(), ...forgetCli({ stateDir: "state" }) }));
    });`;
  const job = /** @type {const} */ ({ source, syntax: "import", format: "cjs", target: "node" });
  const { user, file } = ship(banner + (await bundleCleanly(project, withEsbuild, job)), "cjs");
  addPlatformPackage(project, user);
  /** @type {(args: string[], AI_AGENT: string) => { status: number | null, stdout: string, stderr: string }} */
  const start = (args, AI_AGENT) =>
    spawnSync(node, ["--snapshot-blob", "blob", ...args], {
      cwd: user.folder,
      env: { ...user.env, AI_AGENT },
      encoding: "utf8",
    });
  const built = start(["--build-snapshot", file], "builder");
  assert.deepEqual([built.status, built.stderr], [0, ""]);
  const { stdout, stderr } = start([], "runner");
  assert.equal(stderr, "");
  const { building, running, forgotten } = JSON.parse(stdout);
  assert.match(building.warnings.join(), /start-up snapshot; this answer is from variables alone/);
  assert.deepEqual([building.agent.id, running.agent.id, forgotten], ["builder", "runner", false]);
}

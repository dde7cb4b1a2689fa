// Runs under wine what the Windows job runs: the Rust tests, the portable JavaScript tests, and the
// check of the process reader. It works on a copy of the checkout, with the Windows build.
// Usage: npm run test:wine [-- [rust] [javascript] [platform]]

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { cpSync, existsSync, openSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { cargoFor } from "./release/cross.mjs";
import { readManifest } from "./release/packages.mjs";
import { addonName, binaryPath, standalonePath } from "./release/platforms.mjs";
import { scratchFolder } from "./release/scratch.mjs";
import { runSteps } from "./release/steps.mjs";
import { setUpWine } from "./release/wine.mjs";
import { fail, output, ROOT, run } from "./shell.mjs";

const SUFFIX = "win32-x64-msvc";
const { wine, programs, env } = setUpWine();

/** @type {string | undefined} */
let checkout;

/** What a clone holds on Windows after a build. */
function copyCheckout() {
  run(process.execPath, ["scripts/build.mjs"]);
  run(process.execPath, ["scripts/release/binaries.mjs", SUFFIX]);

  const folder = scratchFolder("checkout");
  const files =
    output("git", ["ls-files", "--cached", "--others", "--exclude-standard"]) ?? fail("git failed.");
  for (const file of [...files.split("\n"), "dist"].filter((file) => existsSync(join(ROOT, file)))) {
    cpSync(join(ROOT, file), join(folder, file), { recursive: true });
  }
  const addon = join(folder, addonName(SUFFIX));
  cpSync(binaryPath(SUFFIX), addon);
  cpSync(standalonePath(SUFFIX), join(folder, "target", "debug", "detect-agent.exe"));
  run(process.execPath, ["scripts/bundle.mjs", readManifest(ROOT).name, join(folder, "dist"), addon]);
  // esbuild, rollup and TypeScript have a program for each system.
  run("npm", ["ci", "--os=win32", "--cpu=x64", "--ignore-scripts", "--loglevel=error"], { cwd: folder });
  return folder;
}

/**
 * The output goes through a file, since a program under wine cannot write to one of Linux's pipes.
 * @type {(command: string[], options: import("./shell.mjs").Options) => void}
 */
function runLogged([program, ...args], options) {
  const log = join(scratchFolder("log"), "output");
  const descriptor = openSync(log, "w");
  const { status } = spawnSync(program, args, { ...options, stdio: ["ignore", descriptor, descriptor] });
  process.stdout.write(readFileSync(log));
  assert.equal(status, 0, `Failed: ${args.join(" ")}`);
}

/** @param {string[]} args */
function runNode(...args) {
  checkout ??= copyCheckout();
  runLogged([wine, join(programs, "node.exe"), ...args], {
    cwd: checkout,
    env,
  });
}

function testRust() {
  const cargo = cargoFor(SUFFIX);
  const runner = `target.${cargo.target}.runner = ${JSON.stringify([wine])}`;
  const test = ["test", "--locked", "--quiet", ...cargo.flags, "--config", runner, "--", "--include-ignored"];
  runLogged([cargo.program, ...test], { cwd: ROOT, env: { ...cargo.env, ...env } });
}

await runSteps(
  {
    rust: testRust,
    javascript: () => runNode("scripts/test.mjs", "--no-build", "--no-skips"),
    platform: () => runNode("scripts/platform/run.mjs", "--no-build"),
  },
  process.argv.slice(2),
);

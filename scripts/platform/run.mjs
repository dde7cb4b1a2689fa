// Checks this machine's reader of processes on real chains, and writes their redacted snapshots as corpus cases.
// Usage: npm run platform [-- [--wine] [--no-build] FACT...]

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { copyFileSync, mkdirSync, openSync, readFileSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { addonName, binaryPath } from "../release/platforms.mjs";
import { runSteps } from "../release/steps.mjs";
import { setUpWine } from "../release/wine.mjs";
import { ROOT, run } from "../shell.mjs";
import { observe, scratchFile } from "./chains.mjs";
import { FACTS } from "./facts.mjs";

const CASES = join(ROOT, "target", "platform");
const WINE_SUFFIX = "win32-x64-msvc";

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { wine: { type: "boolean" }, "no-build": { type: "boolean" } },
});
if (!values["no-build"]) build();
if (values.wine) runUnderWine();
else await checkFacts();

function build() {
  run(process.execPath, ["scripts/build.mjs"]);
  if (!values.wine) return;
  run(process.execPath, ["scripts/release/binaries.mjs", WINE_SUFFIX]);
  copyFileSync(binaryPath(WINE_SUFFIX), join(ROOT, addonName(WINE_SUFFIX)));
}

function runUnderWine() {
  const { wine, programs, env } = setUpWine();
  // Node under wine cannot write to one of Linux's pipes.
  const log = scratchFile("log", "");
  const output = openSync(log, "w");
  const args = [join(programs, "node.exe"), "scripts/platform/run.mjs", "--no-build", ...positionals];
  process.exitCode = spawnSync(wine, args, { cwd: ROOT, env, stdio: ["ignore", output, output] }).status ?? 2;
  process.stdout.write(readFileSync(log));
}

async function checkFacts() {
  mkdirSync(CASES, { recursive: true });
  const applying = Object.entries(FACTS).filter(([, { applies = true }]) => applies);
  await runSteps(
    Object.fromEntries(applying.map(([name, fact]) => [name, () => check(name, fact)])),
    positionals,
  );
  const others = Object.keys(FACTS).filter((name) => FACTS[name].applies === false);
  console.log(`Not on this machine: ${others.join(", ")}\nThe snapshots are in ${CASES}`);
}

/** @type {(name: string, fact: import("./facts.mjs").Fact) => Promise<string>} */
async function check(name, { claim, chain, starter, agent, holds, isLiveOnly }) {
  /** @type {typeof import("../../index.js")} */
  const { detectAgent } = createRequire(import.meta.url)("agent-cli-detector");
  const seen = await observe(chain, starter);
  const { live, snapshot } = seen;
  const replayed = detectAgent({ snapshot });
  if (!isLiveOnly) {
    const corpusCase = { about: `${claim}.`, expect: { agent, sure: !replayed.unsure }, snapshot };
    writeFileSync(
      join(CASES, `${process.platform}-${name}.json`),
      `${JSON.stringify(corpusCase, null, 2)}\n`,
    );
  }
  const failure = `This does not hold: ${claim}.\n${JSON.stringify(seen)}`;
  assert.ok(!live.warnings && (holds?.(seen) ?? !holds), failure);
  for (const result of isLiveOnly ? [live] : [live, replayed])
    assert.equal(result.agent?.id ?? null, agent, failure);
  return claim;
}

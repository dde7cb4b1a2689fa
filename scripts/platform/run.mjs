// Checks this machine's reader of processes on real chains, and writes their redacted snapshots as corpus cases.
// Usage: npm run platform [-- [--no-build] FACT...]

import assert from "node:assert/strict";
import { mkdirSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { runSteps } from "../release/steps.mjs";
import { ROOT, run } from "../shell.mjs";
import { observe } from "./chains.mjs";
import { FACTS } from "./facts.mjs";

const CASES = join(ROOT, "target", "platform");

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { "no-build": { type: "boolean" } },
});
if (!values["no-build"]) run(process.execPath, ["scripts/build.mjs"]);
await checkFacts();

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
async function check(name, { claim, chain, starter, agent, holds, mayWarn, isLiveOnly }) {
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
  const unexpected = live.warnings?.find((warning) => !mayWarn?.test(warning));
  assert.ok(!unexpected && (holds?.(seen) ?? !holds), failure);
  for (const result of isLiveOnly ? [live] : [live, replayed])
    assert.equal(result.agent?.id ?? null, agent, failure);
  return claim;
}

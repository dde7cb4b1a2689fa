// GitHub's workflows, as far as their text shows. What they do is in npm scripts, which run anywhere.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { parse } from "yaml";
import { readManifest } from "../scripts/release/packages.mjs";
import { TARGETS } from "../scripts/release/targets.mjs";
import { has, needs, ROOT } from "./helpers.mjs";

const read = (path) => readFileSync(join(ROOT, path), "utf8");
const WORKFLOWS = readdirSync(join(ROOT, ".github/workflows")).map((name) => `.github/workflows/${name}`);

test("actionlint finds nothing", needs(has("actionlint"), "actionlint"), () => {
  const { status, stdout, stderr } = spawnSync("actionlint", WORKFLOWS, { cwd: ROOT, encoding: "utf8" });
  assert.equal(status, 0, stdout + stderr);
});

test("each job calls one npm script, and no step is longer than a line", () => {
  for (const path of WORKFLOWS) {
    const jobs = Object.entries(parse(read(path)).jobs).filter(([, { steps }]) => steps);
    for (const [job, { steps }] of jobs) {
      const commands = steps.flatMap(({ run }) => run ?? []);
      assert.equal(commands.filter((command) => command.startsWith("npm run ")).length, 1, job);
      for (const command of commands) assert.doesNotMatch(command, /\n/, job);
    }
  }
});

test("every npm script that a workflow or a contributor's page names exists", () => {
  const { scripts } = readManifest(ROOT);
  for (const path of [
    ...WORKFLOWS,
    "package.json",
    "CONTRIBUTING.md",
    "docs/releasing.md",
    "docs/platforms.md",
  ]) {
    for (const [, name] of read(path).matchAll(/npm run (?:--silent )?([\w:]+)/g)) {
      assert.ok(name in scripts, `${path} names ${name}`);
    }
  }
});

test("every platform in package.json is built", () => {
  const { include } = parse(read(".github/workflows/ci.yml")).jobs.binary.strategy.matrix;
  assert.deepEqual(Object.fromEntries(include.map(({ suffix, target }) => [suffix, target])), TARGETS);
});

// Runs the workflows' own steps for Linux x64, each job in a fresh clone of the last commit. Nothing is published.
// Usage: npm run release:workflows [-- [--workflows FOLDER] JOB...]

/** @import { Job } from "./runner/jobs.mjs" */

import { mkdirSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { basename, dirname, join, relative } from "node:path";
import { parseArgs } from "node:util";
import { fail, ROOT } from "../shell.mjs";
import { readManifest } from "./packages.mjs";
import { binaryPath, standalonePath } from "./platforms.mjs";
import { startRegistry } from "./registry.mjs";
import { readJobs } from "./runner/jobs.mjs";
import { runJob } from "./runner/machine.mjs";
import { runSteps } from "./steps.mjs";

const ARTIFACTS = join(ROOT, "target", "artifacts");

const { values, positionals: named } = parseArgs({
  allowPositionals: true,
  options: { workflows: { type: "string", default: join(ROOT, ".github", "workflows") } },
});
const files = readdirSync(values.workflows).sort();
const all = files.flatMap((file) => readJobs(join(values.workflows, file))).filter(({ runner }) => runner);
const ids = [...new Set(all.map(({ id }) => id))];
const unknown = named.find((id) => !ids.includes(id));
if (unknown) fail(`${unknown} is not a job; there are ${ids.join(", ")}.`);
const jobs = all.filter(({ id, isOnPush }) => (named.length > 0 ? named.includes(id) : isOnPush));

/** conda-forge, which stands in for rustup, has no Rust for musl. @param {Job} job */
const canRunHere = ({ runner, matrix }) => /^ubuntu-[\d.]+$/.test(runner) && !matrix.target?.endsWith("musl");

/**
 * In place of what another machine builds. The jobs that run here pack these files, and start none of them.
 * @param {string} suffix
 */
function uploadPlaceholders(suffix) {
  for (const path of [
    join(ARTIFACTS, `binary-${suffix}`, relative(join(ROOT, "npm"), binaryPath(suffix))),
    join(ARTIFACTS, `standalone-${suffix}`, basename(standalonePath(suffix))),
  ]) {
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, "A placeholder from the rehearsal.\n");
  }
}

/** @type {Set<string>} */
const failed = new Set();

/** @param {Job} job */
async function rehearse(job) {
  try {
    // A job without a runner calls a whole workflow, whose jobs have run by now.
    const missing = job.needs.find((id) => (ids.includes(id) ? failed.has(id) : failed.size > 0));
    if (missing) throw new Error(`It needs ${missing}, which failed.`);
    const env = {
      GITHUB_REF_NAME: `v${readManifest(ROOT).version}`,
      // npm gives provenance only on a real runner, so such a job publishes in a dry run, to loopback.
      ...(job.publishes && { npm_config_dry_run: "true", npm_config_registry: await startRegistry() }),
    };
    runJob(job, {
      repository: ROOT,
      artifacts: ARTIFACTS,
      vars: { PACKAGE_NAME: "@rehearsal/detector" },
      env,
    });
  } catch (error) {
    failed.add(job.id);
    throw error;
  }
}

// A job that is named takes the artifacts of the last run.
if (named.length === 0) rmSync(ARTIFACTS, { recursive: true, force: true });
for (const { name, matrix } of jobs.filter((job) => !canRunHere(job))) {
  console.log(`not run ${name}`);
  if (matrix.suffix) uploadPlaceholders(matrix.suffix);
}
await runSteps(Object.fromEntries(jobs.filter(canRunHere).map((job) => [job.name, () => rehearse(job)])), []);

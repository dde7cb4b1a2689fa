// The rehearsal of the workflows, on small workflows of the test's own.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { describe, test } from "node:test";
import { readJobs } from "../scripts/release/runner/jobs.mjs";
import { runJob } from "../scripts/release/runner/machine.mjs";
import { file, folder, onlyOn } from "./helpers.mjs";

const jobsOf = (jobs) => readJobs(file("ci.yml", JSON.stringify({ on: { push: {} }, jobs })));
const CHECKOUT = { uses: "actions/checkout@v6" };

/** Runs one job for each list of steps, on a repository that has a committed file and one that is not. */
function rehearse(...lists) {
  const repository = folder();
  const env = { PATH: process.env.PATH, HOME: repository };
  const git = (...args) =>
    execFileSync("git", ["-c", "user.name=a", "-c", "user.email=a@example.com", ...args], {
      cwd: repository,
      env,
    });
  file("committed", "", repository);
  git("init", "--quiet", "--initial-branch=main");
  git("add", ".");
  git("commit", "--quiet", "--message=A");
  file("node_modules/installed", "", repository);
  const setting = { repository, artifacts: join(folder(), "artifacts"), vars: {}, env: {} };
  for (const steps of lists) runJob(jobsOf({ job: { "runs-on": "ubuntu-24.04", steps } })[0], setting);
}

describe("a rehearsed job", onlyOn("linux"), () => {
  test("has the last commit, and nothing else of the checkout", () => {
    rehearse([CHECKOUT, { run: "test -e committed" }]);
    assert.throws(() => rehearse([CHECKOUT, { run: "test -e node_modules/installed" }]), /ended with 1/);
    assert.throws(() => rehearse([{ run: "test -e committed" }]), /ended with 1/);
  });

  test("gets another job's files only as an artifact, without their mode", () => {
    const build = [
      { run: "mkdir -p npm/a && touch npm/a/b.node npm/a/other && chmod +x npm/a/b.node" },
      { uses: "actions/upload-artifact@v7", with: { name: "binary-a", path: "npm/*/*.node" } },
    ];
    const inputs = { pattern: "binary-*", path: "here", "merge-multiple": true };
    const download = { uses: "actions/download-artifact@v8", with: inputs };
    rehearse(build, [download, { run: '[ "$(find . -type f ! -executable)" = ./here/a/b.node ]' }]);
    assert.throws(() => rehearse([download]), /No job has uploaded/);
  });

  test("runs only Linux's steps, and none that would change this machine", () => {
    rehearse([
      { run: "exit 1", if: "runner.os != 'Linux'" },
      { run: "sudo touch by-root; touch by-user", if: "runner.os == 'Linux'" },
      { run: "test ! -e by-root && test -e by-user" },
    ]);
  });

  test("fails on what the rehearsal does not know", () => {
    assert.throws(() => rehearse([{ uses: "other/action@v1" }]), /does not know the action/);
    assert.throws(() => rehearse([{ run: "true", if: "cancelled()" }]), /does not know the condition/);
    assert.throws(() => rehearse([{ run: `echo \${{ matrix.typo }}` }]), /no value for matrix.typo/);
  });
});

test("a matrix gives a job for each entry", () => {
  const matrix = { runner: ["a", "b"], node: [24], include: [{ runner: "a", node: 20 }] };
  const jobs = jobsOf({ test: { "runs-on": `\${{ matrix.runner }}`, strategy: { matrix } } });
  assert.deepEqual(
    jobs.map(({ name, runner }) => [name, runner]),
    [
      ["test a 24", "a"],
      ["test b 24", "b"],
      ["test a 20", "a"],
    ],
  );
});

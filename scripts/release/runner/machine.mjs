// Runs one job as a new Linux runner would: in an empty folder, with no tool of ours installed.

import { spawnSync } from "node:child_process";
import { existsSync, mkdirSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { scratchFolder } from "../scratch.mjs";
import { ACTIONS, provide } from "./actions.mjs";
import { applies, fill } from "./jobs.mjs";

const RUSTUP = fileURLToPath(new URL("rustup.mjs", import.meta.url));
/** The variables that reach a job: those that say where packages come from, and how cargo builds. */
const INHERITED = /^(HOME|LANG|CARGO_.*|PIP_.*|.*_PROXY|.*(SSL|_CA)_.*)$/i;

/** @param {string} text */
const quote = (text) => `'${text.replaceAll("'", "'\\''")}'`;

/**
 * Scripts in place of a runner's programs that would change this machine or reach GitHub.
 * @param {string} folder
 */
function standIns(folder) {
  const leaveOut = 'echo "Left out of the rehearsal: $(basename "$0") $*" >&2';
  const own = [`PATH=${process.env.PATH}`, `XDG_CACHE_HOME=${process.env.XDG_CACHE_HOME ?? ""}`];
  return {
    rustup: `exec env ${[...own, process.execPath, RUSTUP, join(folder, "rust")].map(quote).join(" ")} "$@"`,
    // With this flag it runs the project's own tests, which then run as the present user.
    sudo: `if [ "$1" = --preserve-env ]; then shift; exec "$@"; fi\n${leaveOut}`,
    docker: leaveOut,
    // No release exists yet.
    gh: `${leaveOut}\n[ "$2" != view ]`,
  };
}

/**
 * Has this machine's settings and downloads, but not its `bin`, where cargo would find another Rust's clippy.
 * @param {string} folder
 */
function cargoHome(folder) {
  const [home, real] = [join(folder, "cargo"), process.env.CARGO_HOME ?? join(homedir(), ".cargo")];
  mkdirSync(home);
  for (const name of ["config.toml", "registry"])
    if (existsSync(join(real, name))) symlinkSync(join(real, name), join(home, name));
  return home;
}

/**
 * Throws at the first step that fails.
 *
 * @param {import("./jobs.mjs").Job} job
 * @param {object} setting
 * @param {string} setting.repository
 * @param {string} setting.artifacts
 * @param {Record<string, string>} setting.vars The repository's variables.
 * @param {Record<string, string>} setting.env
 */
export function runJob(job, { repository, artifacts, vars, env }) {
  const folder = scratchFolder("job");
  const [workspace, bin, temp] = ["workspace", "bin", "temp"].map((name) => join(folder, name));
  for (const path of [workspace, bin, temp]) mkdirSync(path);
  provide(bin, "python3");
  for (const [name, script] of Object.entries(standIns(folder))) {
    writeFileSync(join(bin, name), `#!/bin/sh\n${script}\n`, { mode: 0o755 });
  }
  const runnerEnv = {
    ...Object.fromEntries(Object.entries(process.env).filter(([name]) => INHERITED.test(name))),
    PATH: [bin, join(folder, "rust/bin"), "/usr/sbin:/usr/bin:/sbin:/bin"].join(":"),
    XDG_CACHE_HOME: join(folder, "cache"),
    CARGO_HOME: cargoHome(folder),
    CI: "true",
    GITHUB_STEP_SUMMARY: join(temp, "summary"),
    ...env,
  };
  const github = { token: "none", repository: "rehearsal/detector" };
  const contexts = { matrix: job.matrix, vars, runner: { os: "Linux", temp }, github };
  /** @param {Record<string, string>} table */
  const filled = (table = {}) =>
    Object.fromEntries(Object.entries(table).map(([key, value]) => [key, fill(value, contexts)]));

  try {
    for (const step of job.steps.filter((step) => applies(step, contexts))) {
      const title = fill(step.name ?? step.uses ?? step.run, contexts);
      console.error(`[${job.name}] ${title}`);
      if (step.uses) {
        const action = ACTIONS[step.uses.split("@")[0]];
        if (!action) throw new Error(`The rehearsal does not know the action ${step.uses}.`);
        action(filled(step.with), { repository, workspace, bin, artifacts });
        continue;
      }
      const flags = step.shell === "bash" ? ["-eo", "pipefail"] : ["-e"];
      const { status } = spawnSync("bash", [...flags, "-c", fill(step.run, contexts)], {
        cwd: workspace,
        env: { ...runnerEnv, ...filled(job.env), ...filled(step.env) },
        stdio: ["ignore", 2, 2],
      });
      if (status !== 0) throw new Error(`This step ended with ${status}: ${title}`);
    }
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

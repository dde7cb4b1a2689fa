import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { messageOf } from "./command.mjs";
import { toCorpusCase } from "./corpus-case.mjs";
import { checkDraft } from "./drafts.mjs";
import { install } from "./install.mjs";
import { checkRegistry, checkReplay, expectationOf, findMistakes } from "./judge.mjs";
import { showDetail } from "./progress.mjs";
import { sourcesOf } from "./scenarios.mjs";
import { showsOwnSignals, signalsOf } from "./signals.mjs";
import { play, readTrial } from "./trial.mjs";
import { replayLeftOut } from "./unlisted.mjs";
import { replay, VIEWS } from "./views.mjs";

/** @typedef {import("./install.mjs").Source} Source */
/** @typedef {import("./scenarios.mjs").Run} Run */
/** @typedef {import("./trial.mjs").Trial} Trial */

/**
 * @typedef {object} Result
 * @property {Run} run
 * @property {"passed" | "failed" | "skipped"} status
 * @property {string[]} problems
 * @property {Trial} [trial] Absent where the probe did not run.
 */

/** Installs agents, plays scenarios with them and collects what the runs show. */
export class Lab {
  /** @type {Map<string, string>} By package name. */
  versions = new Map();
  /** @type {import("./baseline.mjs").Baseline} */
  signals = {};
  /** @type {Map<string, string>} By package name. */
  #prefixes = new Map();
  /** @type {Map<string, string>} Why a package is missing, by its name. */
  #failures = new Map();
  #places;
  #options;

  /**
   * @param {Omit<import("./trial.mjs").Places, "prefixOf"> & { folder: string }} places
   * @param {{ latest: boolean, keep?: boolean, unseen?: boolean, corpus?: string }} options
   */
  constructor(places, options) {
    this.#places = {
      ...places,
      prefixOf: (/** @type {Source} */ { name }) => this.#prefixes.get(name) ?? "",
    };
    this.#options = options;
  }

  /**
   * A failure is only shown: the scenarios that need the package will be skipped.
   *
   * @param {Source} source
   */
  install(source) {
    try {
      const { prefix, version } = install(source, this.#options);
      this.#prefixes.set(source.name, prefix);
      this.versions.set(source.name, version);
    } catch (error) {
      this.#failures.set(source.name, messageOf(error));
      showDetail(`${source.name}: ${messageOf(error)}`);
    }
  }

  /**
   * @param {import("./scenarios.mjs").Scenario} scenario
   * @param {Run[]} runs Those to judge.
   * @returns {Promise<Result[]>}
   */
  async play(scenario, runs = scenario.runs) {
    const missing = sourcesOf(scenario).find(({ name }) => this.#failures.has(name));
    if (missing) {
      const problems = [`${missing.name} is missing: ${this.#failures.get(missing.name)}`];
      return runs.map((run) => ({ run, status: "skipped", problems }));
    }

    const folder = join(this.#places.folder, "runs", scenario.name);
    const played = await play(scenario, folder, this.#places);
    const results = runs.map((run) => {
      try {
        rmSync(this.#recordingOf(run), { force: true });
        const trial = readTrial(run, played);
        writeJson(this.#recordingOf(run), { trial, versions: [...this.versions] });
        return this.#judge(run, trial);
      } catch (error) {
        return /** @type {Result} */ ({ run, status: "failed", problems: [messageOf(error)] });
      }
    });
    if (!this.#options.keep && results.every(({ status }) => status === "passed"))
      rmSync(folder, { recursive: true, force: true });
    return results;
  }

  /**
   * Asks the package about what the probe saw when the run was last played.
   *
   * @param {Run} run
   * @returns {Result}
   */
  replay(run) {
    const path = this.#recordingOf(run);
    if (!existsSync(path)) return { run, status: "skipped", problems: ["there is no recording of it"] };
    /** @type {{ trial: Trial, versions: [string, string][] }} */
    const { trial, versions } = JSON.parse(readFileSync(path, "utf8"));
    for (const [name, version] of versions) this.versions.set(name, version);
    const library = replay(this.package, VIEWS.linux(trial.record));
    const envEntry = replay(this.package, VIEWS["no-processes"](trial.record));
    const leftOut = replayLeftOut(this.package, { run, record: trial.record });
    const unlisted = { ...trial.record.unlisted, library: leftOut };
    const { suspected } = this.package.explainDetection({ snapshot: VIEWS.linux(trial.record) });
    const record = {
      ...trial.record,
      library,
      envEntry,
      unlisted,
      suspected,
      status: library.detected ? 0 : 1,
    };
    return this.#judge(run, { ...trial, record });
  }

  /** @returns {import("./scores.mjs").Package} */
  get package() {
    return createRequire(`${this.#places.consumer}/`)("agent-cli-detector");
  }

  /** @param {Run} run */
  #recordingOf({ name }) {
    return join(this.#places.folder, "recordings", `${name}.json`);
  }

  /**
   * @param {Run} run
   * @param {Trial} trial
   * @returns {Result}
   */
  #judge(run, trial) {
    this.#collect(run, trial);
    // No answer fails such a run, or there would be a reason to fit the rules to it.
    if (this.#options.unseen) return { run, trial, problems: [], status: "passed" };
    const registry = createRequire(`${this.#places.consumer}/`)("agent-cli-detector/agents.json");
    const problems = [
      ...findMistakes(run, trial),
      ...checkRegistry(run, trial, registry.agents),
      ...checkReplay(trial, this.package),
      ...checkDraft(trial, this.package),
    ];
    return { run, trial, problems, status: problems.length > 0 ? "failed" : "passed" };
  }

  /**
   * @param {Run} run
   * @param {Trial} trial
   */
  #collect(run, trial) {
    const { folder } = this.#places;
    if (run.subject && showsOwnSignals(run)) {
      const version = this.versions.get(run.subject.source.name) ?? "";
      this.signals[run.name] = { version, signals: signalsOf(trial) };
    }
    const expect = { agent: expectationOf(run, trial).agent };
    for (const [system, view] of Object.entries(VIEWS))
      writeJson(join(folder, "snapshots", system, `${run.name}.json`), {
        expect,
        snapshot: view(trial.record),
      });
    const { corpus } = this.#options;
    if (corpus && !run.undecidable)
      writeJson(
        join(corpus, `${run.name}.json`),
        toCorpusCase(run, trial, { folder, versions: this.versions }),
      );
  }
}

/** @type {(path: string, value: object) => void} */
function writeJson(path, value) {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, `${JSON.stringify(value, null, 2)}\n`);
}

import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { answerOf } from "../../compare/score.mjs";
import { messageOf } from "../command.mjs";
import { findMistakes } from "../judge.mjs";
import { showDetail } from "../progress.mjs";
import { readTrial } from "../trial.mjs";
import { replay } from "../views.mjs";
import { snapshotOf, toCorpusCase } from "./corpus-case.mjs";
import { installForWindows } from "./install.mjs";
import { play } from "./trial.mjs";

/** @typedef {import("../install.mjs").Source} Source */
/** @typedef {import("../lab.mjs").Result} Result */
/** @typedef {import("../scenarios.mjs").Run} Run */

/** Installs the agents' Windows builds, plays scenarios with them and judges the runs. */
export class WindowsLab {
  /** @type {Map<string, string>} By package name. */
  versions = new Map();
  /** @type {Map<string, string>} By package name. */
  #prefixes = new Map();
  #places;
  #options;

  /**
   * @param {{ folder: string, consumer: string, peers: string, emulator: string }} places
   * @param {{ keep?: boolean, corpus?: string }} options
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
   * @param {Source} source
   */
  async install(source) {
    try {
      this.#prefixes.set(source.name, await installForWindows(source));
      this.versions.set(source.name, source.version);
    } catch (error) {
      showDetail(`${source.name}: ${messageOf(error)}`);
    }
  }

  /**
   * @param {import("../scenarios.mjs").Scenario} scenario
   * @param {Run[]} runs Those to judge.
   * @returns {Promise<Result[]>}
   */
  async play(scenario, runs = scenario.runs) {
    const missing = scenario.jobs.find(({ agent }) => !this.#prefixes.has(agent.source.name));
    if (missing) {
      return runs.map((run) => ({
        run,
        status: "skipped",
        problems: [`${missing.agent.name} did not install`],
      }));
    }
    const folder = join(this.#places.folder, "runs", scenario.name);
    const played = await play(scenario, folder, this.#places);
    const results = runs.map((run) => this.#judge(run, played));
    if (!this.#options.keep && results.every(({ status }) => status === "passed"))
      rmSync(folder, { recursive: true, force: true });
    return results;
  }

  /** @returns {import("../scores.mjs").Package} */
  get package() {
    return createRequire(`${this.#places.consumer}/`)("agent-cli-detector");
  }

  /**
   * @param {Run} run
   * @param {import("../trial.mjs").Played} played
   * @returns {Result}
   */
  #judge(run, played) {
    try {
      const trial = readTrial(run, played);
      const problems = [...findMistakes(run, trial), ...this.#checkSnapshot(trial.record)];
      const { corpus } = this.#options;
      if (corpus) {
        mkdirSync(corpus, { recursive: true });
        writeFileSync(
          join(corpus, `${run.name}.json`),
          `${JSON.stringify(toCorpusCase(run, trial), null, 2)}\n`,
        );
      }
      return { run, trial, problems, status: problems.length > 0 ? "failed" : "passed" };
    } catch (error) {
      return { run, status: "failed", problems: [messageOf(error)] };
    }
  }

  /**
   * Variables alone answer most runs, so a reader that failed would go unseen.
   * @param {import("../inside/record.mjs").ProbeRecord} record
   */
  #checkSnapshot(record) {
    const snapshot = snapshotOf(record);
    const { warnings = [] } = /** @type {{ warnings?: string[] }} */ (record.library);
    const isReplayed = isDeepStrictEqual(answerOf(replay(this.package, snapshot)), answerOf(record.library));
    return [
      ...warnings.map((warning) => `the package warns: ${warning}`),
      ...(snapshot.ancestors?.length ? [] : ["no ancestor was read"]),
      ...(isReplayed ? [] : ["its snapshot gives another answer"]),
    ];
  }
}

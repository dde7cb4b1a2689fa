// The tables of figures. Every run in which the probe ran counts, whether or not anything can decide it.

import {
  answerOf,
  formatShares,
  foundAny,
  IS_TTY,
  isAgent,
  isPerson,
  isRight,
  isWrong,
  outcomeOf,
  SHARES,
  share,
  toOurId,
} from "../compare/score.mjs";
import { markdownTable } from "../markdown.mjs";
import { PEERS } from "../peers.mjs";
import { codeServer } from "./editor.mjs";
import { isInFixedSet } from "./fixed-set.mjs";
import { expectationOf } from "./judge.mjs";
import { EDITOR_PAIR } from "./scenarios.mjs";
import { appliesTo, replay, VIEWS } from "./views.mjs";

/** @typedef {import("./lab.mjs").Result} Result */
/** @typedef {import("../compare/score.mjs").Answer} Answer */
/** @typedef {import("../compare/score.mjs").Answered & { run: import("./scenarios.mjs").Run }} Scored */
/** @typedef {(record: import("./inside/record.mjs").ProbeRecord) => Answer | undefined} Ask Nothing where the run does not apply. */
/** @typedef {typeof import("../../index.js")} Package */

/** @type {Ask} */
export const askLibrary = ({ library }) => answerOf(library);

/**
 * @param {Result[]} results
 * @param {Ask} ask
 * @returns {Scored[]}
 */
export const score = (results, ask) =>
  results.flatMap(({ run, trial }) => {
    const answer = trial && ask(trial.record);
    return answer ? { run, expect: expectationOf(run, trial), ...answer } : [];
  });

/** @type {(all: Scored[], outcome: string) => string} */
const count = (all, outcome) => `${all.filter((one) => outcomeOf(one) === outcome).length}`;

/** @param {Scored[]} all */
export function formatOutcomes(all) {
  const present = ["right", "unsure", "wrong"].filter((outcome) => count(all, outcome) !== "0");
  return present.map((outcome) => `${count(all, outcome)} ${outcome}`).join(", ");
}

/** @type {Record<string, Ask>} */
const LIVE = { processes: askLibrary, "`env` entry": ({ envEntry }) => answerOf(envEntry) };

/**
 * This package as it ran, and as other systems would show the same runs.
 *
 * @param {Package} ours
 * @returns {Record<string, Ask>}
 */
export function viewsOf(ours) {
  /** @type {(view: keyof typeof VIEWS) => Ask} */
  const simulated = (view) => (record) =>
    appliesTo(view, record) ? answerOf(replay(ours, VIEWS[view](record))) : undefined;
  return { ...LIVE, "macOS, simulated": simulated("macos"), "Windows, simulated": simulated("windows") };
}

/**
 * What only this package can say: that it is unsure.
 *
 * @param {Result[]} results
 * @param {Package} ours
 */
export function formatDoubts(results, ours) {
  const rows = Object.entries(viewsOf(ours)).map(([view, ask]) => {
    const all = score(results, ask);
    const people = all.filter(isPerson);
    const sides = [
      all.filter(isAgent),
      people.filter(({ run }) => run.isOrdinary),
      people.filter(({ run }) => !run.isOrdinary),
    ];
    const fixedSet = all.filter(({ run }) => isInFixedSet(run));
    return [
      view,
      share(all.filter(isWrong), ({ run }) => run.undecidable),
      share(all.filter(isRight), ({ unsure }) => unsure),
      ...sides.map((side) => share(side, ({ mayBeAgent }) => mayBeAgent)),
      share(fixedSet, isWrong),
    ];
  });
  const head = [
    "Wrong answers that left no trace",
    "Right answers marked unsure",
    "Agents that a guard stops",
    "Ordinary people that it stops",
    "Other people that it stops",
    "Wrong and sure in the fixed set",
  ];
  return markdownTable([["Mode", ...head], ...rows]);
}

/**
 * @param {Result[]} results
 * @param {Package} ours
 * @param {Record<string, Ask>} views This package's rows, by mode.
 */
export function formatDetectors(results, ours, views = LIVE) {
  const first = results.find(({ trial }) => trial)?.trial?.record;
  /** @type {[string, string, Ask][]} */
  const detectors = Object.entries(views).map(([mode, ask]) => ["This package", mode, ask]);
  for (const [index, { name, mode }] of (first?.peers ?? []).entries()) {
    const release = `${name} ${PEERS[/** @type {keyof typeof PEERS} */ (name)]}`;
    detectors.push([release, mode, ({ peers }) => ({ answer: toOurId(peers[index].answer, ours) })]);
  }
  detectors.push([
    IS_TTY.name,
    IS_TTY.mode,
    ({ observation }) => ({ answer: IS_TTY.answer(observation.terminals.every(Boolean)) }),
  ]);

  /** @param {Scored} one */
  const isOutsideEditor = ({ run }) => run.pair !== EDITOR_PAIR && run.subject?.source !== codeServer;
  const rows = detectors.map(([name, mode, ask]) => {
    const all = score(results, ask);
    return [name, mode, ...formatShares(all), share(all.filter(isPerson).filter(isOutsideEditor), foundAny)];
  });
  return markdownTable([["Detector", "Mode", ...SHARES, "People taken, outside VS Code"], ...rows]);
}

/**
 * The price of sparing people where only variables and streams can be read.
 *
 * @param {Result[]} results
 */
export function formatGivenUp(results) {
  const noticed = results.filter(({ trial }) =>
    trial?.record.peers.some(({ mode, answer }) => mode === "no processes" && answer),
  );
  const lost = score(noticed, ({ envEntry }) => answerOf(envEntry)).filter(
    (one) => isAgent(one) && !foundAny(one),
  );
  return markdownTable([
    [
      "Agents that the `env` entry misses and another detector notices",
      "Ordinary",
      "Unsure",
      "`mayBeAgent()`",
    ],
    [
      lost,
      lost.filter(({ run }) => run.isOrdinary),
      lost.filter(({ unsure }) => unsure),
      lost.filter(({ mayBeAgent }) => mayBeAgent),
    ].map(({ length }) => `${length}`),
  ]);
}

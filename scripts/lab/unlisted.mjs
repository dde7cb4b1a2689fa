// How each detector does on an agent that it does not know: every run, with the run's agents left out of its list.

import { share } from "../compare/score.mjs";
import { markdownTable } from "../markdown.mjs";
import { PEERS } from "../peers.mjs";
import { isInFixedSet } from "./fixed-set.mjs";
import { agentIdsOf } from "./scenarios.mjs";
import { signsIn } from "./signs.mjs";
import { appliesTo, VIEWS } from "./views.mjs";

/** @typedef {import("./scenarios.mjs").Run} Run */
/** @typedef {import("./scores.mjs").Package} Package */
/** @typedef {import("./inside/record.mjs").Verdict} Verdict */
/** @typedef {{ run: Run, record: import("./inside/record.mjs").ProbeRecord }} Recorded */

/** @param {Run} run */
export const isDirect = ({ invocation, isOrdinary, way }) =>
  invocation === "shell" && (isOrdinary || way === "shell");

/** @type {Record<string, (run: Run) => unknown>} */
const COLUMNS = {
  "Shell tool, direct: the fixed set": (run) => isDirect(run) && isInFixedSet(run),
  "Shell tool, direct: later runs": (run) => isDirect(run) && !isInFixedSet(run),
  "Shell tool, every way": ({ invocation }) => invocation === "shell",
  "Hooks and MCP servers": ({ invocation }) => invocation && invocation !== "shell",
  "Ordinary people": ({ invocation, isOrdinary }) => !invocation && isOrdinary,
  "Other people": ({ invocation, isOrdinary }) => !invocation && !isOrdinary,
};

/**
 * Not `mayBeAgent()` itself, which always knows the whole registry.
 *
 * @param {Verdict} verdict
 */
export const isStopped = ({ detected, unsure }) => detected || unsure !== undefined;

/** @param {Verdict} verdict */
const reasonOf = ({ detected, unsure }) =>
  detected ? "detected" : unsure ? `unsure: ${unsure.reason}` : "no agent";

/** @type {(ours: Package, recorded: Recorded, view: keyof typeof VIEWS) => Parameters<typeof signsIn>[1]} */
const leftOut = (ours, { run, record }, view) => ({
  snapshot: VIEWS[view](record),
  agents: ours.defaultAgents.filter(({ id }) => !agentIdsOf(run).includes(id)),
});

/** @type {(ours: Package, recorded: Recorded, view?: keyof typeof VIEWS) => Verdict} */
export const replayLeftOut = (ours, recorded, view = "linux") =>
  ours.detectAgent(leftOut(ours, recorded, view));

/**
 * @param {import("./lab.mjs").Result[]} results
 * @param {Package} ours
 */
export function formatUnlisted(results, ours) {
  const all = results.flatMap(({ run, trial }) =>
    trial?.record.unlisted ? { run, record: trial.record } : [],
  );
  if (all.length === 0) return "";
  const tables = [formatStops(all, ours), formatSigns(all, ours), formatNames(all, ours)];
  return tables.map(markdownTable).join("\n\n");
}

/** @type {(all: Recorded[], ours: Package) => string[][]} */
function formatStops(all, ours) {
  /** @type {(name: string, stops: (one: Recorded) => unknown, runs?: Recorded[]) => string[]} */
  const row = (name, stops, runs = all) => [
    name,
    ...Object.values(COLUMNS).map((isIn) =>
      share(
        runs.filter(({ run }) => isIn(run)),
        stops,
      ),
    ),
  ];
  /** @type {(name: string, view: keyof typeof VIEWS) => string[]} */
  const simulated = (name, view) =>
    row(
      `This package: ${name}, simulated`,
      (one) => isStopped(replayLeftOut(ours, one, view)),
      all.filter(({ record }) => appliesTo(view, record)),
    );
  const peers = new Set(
    all[0].record.unlisted.peers.map(({ name }) => /** @type {keyof typeof PEERS} */ (name)),
  );
  return [
    ["A guard stops", ...Object.keys(COLUMNS)],
    row("This package", ({ record }) => isStopped(record.unlisted.library)),
    simulated("macOS", "macos"),
    simulated("Windows", "windows"),
    // In whichever of its modes stops the run.
    ...[...peers].map((peer) =>
      row(`${peer} ${PEERS[peer]}`, ({ record }) =>
        record.unlisted.peers.some(({ name, answer }) => name === peer && answer),
      ),
    ),
  ];
}

/** What each sign earns on the fixed set, and which people it costs. @type {(all: Recorded[], ours: Package) => string[][]} */
function formatSigns(all, ours) {
  /** @param {(run: Run) => unknown} isIn */
  const signsOf = (isIn) =>
    all.filter(({ run }) => isIn(run)).map((one) => signsIn(ours, leftOut(ours, one, "linux")));
  const direct = signsOf((run) => isDirect(run) && isInFixedSet(run));
  const [agents, people] = [true, false].map((isAgent) =>
    signsOf((run) => Boolean(run.invocation) === isAgent),
  );
  const rows = [...new Set([...agents, ...people].flat())].sort().map((sign) => {
    /** @param {string[]} signs */
    const has = (signs) => signs.includes(sign);
    /** @param {string[]} signs */
    const hasOnly = (signs) => has(signs) && signs.length === 1;
    return [sign, share(direct, has), share(direct, hasOnly), share(agents, hasOnly), share(people, has)];
  });
  const head = ["Direct runs of the fixed set that it stops", "That only it stops"];
  return [["Sign", ...head, "All agent runs that only it stops", "People that it stops"], ...rows];
}

/** @type {(all: Recorded[], ours: Package) => string[][]} */
function formatNames(all, ours) {
  const grouped = all.flatMap((one) => {
    const { run, record } = one;
    const reason = reasonOf(record.unlisted.library);
    const groups = [
      isStopped(record.unlisted.library) && `${run.invocation ? "Agents" : "People"}, ${reason}`,
      !isStopped(record.unlisted.library) && isDirect(run) && "Direct runs that pass",
      // The signs and the simulations come from the recording, so they are in doubt for these.
      reasonOf(replayLeftOut(ours, one)) !== reason && "The recording gives another answer",
    ];
    return groups.flatMap((group) => (group ? { group, name: run.name } : []));
  });
  const rows = [...new Set(grouped.map(({ group }) => group))].sort().map((title) => {
    const names = grouped.filter(({ group }) => group === title).map(({ name }) => name);
    return [title, `${names.length}`, names.join(", ")];
  });
  return [["With this package", "Runs", "Names"], ...rows];
}

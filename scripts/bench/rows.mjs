// What is compared with what, and the limits.

/** @import { Caller } from "./chains.mjs" */
/** @import { Timer } from "./statistics.mjs" */
/** @import { Runtime, Subject } from "./timers.mjs" */

import { BASELINE } from "./baseline.mjs";
import { BASELINE_FOLDER, OUR_FOLDER, OURS } from "./install.mjs";
import { firstCall, laterCall, standalone } from "./timers.mjs";

/**
 * @typedef {object} TimeRow
 * @property {string} measure
 * @property {string} against
 * @property {[ours: Timer, theirs: Timer][]} pairs One for each Node and module format.
 * @property {number} [limit] On the ratio.
 */

/** @typedef {{ measure: string, kb: number, limit?: number }} SizeRow */
/** @typedef {Awaited<ReturnType<typeof import("./bundles.mjs").makeBundles>>} Bundles */

/** @type {(folder: string) => Subject} */
const installedIn = (folder) => ({ folder, name: OURS, call: "m.detectAgent().detected", hasAddon: true });

/** @type {(nodes: string[], peers: string, bundles: Bundles) => TimeRow[]} */
export function timeRows(nodes, peers, bundles) {
  /** @type {(format: Runtime["format"]) => Runtime[]} */
  const runtimes = (format) => nodes.map((node) => ({ node, format }));
  const [modules, all] = [runtimes("mjs"), [...runtimes("mjs"), ...runtimes("cjs")]];
  const [ours, baseline] = [OUR_FOLDER, BASELINE_FOLDER].map(installedIn);
  /** @type {(name: string, call: string) => Subject} */
  const peer = (name, call) => ({ folder: peers, name, call });
  /** @type {(one: Subject, other: Subject, on: Runtime[], caller?: Caller) => TimeRow["pairs"]} */
  const compare = (one, other, on, caller = "person") =>
    on.map((runtime) => [firstCall(one, runtime, caller), firstCall(other, runtime, caller)]);
  /** @type {(measure: string, bundle: Subject, caller: Caller, limit?: number) => TimeRow} */
  const bundled = (measure, bundle, caller, limit) => ({
    measure,
    against: "std-env, bundled",
    pairs: compare(bundle, bundles.stdEnv, modules, caller),
    limit,
  });
  const walking = peer("am-i-vibing", "m.detectAgenticEnvironment({ checkProcesses: true }).isAgentic");
  const newest = modules.slice(-1);

  return [
    { measure: "Installed", against: BASELINE, pairs: compare(ours, baseline, all), limit: 1.2 },
    {
      measure: "Installed, under an agent",
      against: BASELINE,
      pairs: compare(ours, baseline, all, "agent"),
      limit: 1.25,
    },
    { measure: "Installed", against: "std-env", pairs: compare(ours, peer("std-env", "m.isAgent"), all) },
    {
      measure: "Installed",
      against: "am-i-vibing, reading processes",
      pairs: compare(ours, walking, newest),
    },
    bundled("The `env` entry, bundled", bundles.env, "person", 1.5),
    bundled("The `env` entry, bundled, under an agent", bundles.env, "agent", 4),
    bundled("A bundle with the addon", bundles.withAddon, "person", 6),
    bundled("A bundle with the addon, under an agent", bundles.withAddon, "agent", 6.75),
    bundled("A bundle without the addon", bundles.withoutAddon, "person"),
    {
      measure: "A later call",
      against: BASELINE,
      pairs: newest.map((it) => [laterCall(ours, it), laterCall(baseline, it)]),
    },
    {
      measure: "The standalone binary",
      against: BASELINE,
      pairs: [[standalone(OUR_FOLDER), standalone(BASELINE_FOLDER)]],
    },
  ];
}

/** @type {(bundles: Bundles) => SizeRow[]} */
export const sizeRows = ({ env, withAddon }) => [
  { measure: "The `env` entry, gzipped", kb: env.gzippedKb, limit: 10 },
  { measure: "The main entry, gzipped", kb: withAddon.gzippedKb },
];

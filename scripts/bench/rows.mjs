// What is compared with what, and the limits. A limit changes only in a commit of its own, with the reason.

/** @import { Caller } from "./chains.mjs" */
/** @import { Timer } from "./statistics.mjs" */
/** @import { Subject } from "./timers.mjs" */

import { makeBundles } from "./bundles.mjs";
import { OUR_FOLDER, OURS } from "./install.mjs";
import { DISTRIBUTIONS, makePythonParents } from "./python.mjs";
import { firstCall } from "./timers.mjs";

/**
 * @typedef {object} Row
 * @property {string} measure
 * @property {string} against
 * @property {[ours: Timer, theirs: Timer][]} pairs One for each Node.
 * @property {number} limit On the ratio.
 */

/** @type {(call: string, parent?: string[]) => Subject} */
const installed = (call, parent) => ({ folder: OUR_FOLDER, name: OURS, call, hasAddon: true, parent });

/** @type {(node20: string, node24: string, peers: string) => Promise<Row[]>} */
export async function makeRows(node20, node24, peers) {
  const [bundles, python] = [await makeBundles(peers), makePythonParents()];
  const both = [node20, node24];
  const plain = installed("m.detectAgent().detected");
  const withOption = installed('m.detectAgent({ minConfidence: "medium" }).detected');
  const reading = installed('m.detectAgent().unsure?.reason !== "model-sdk"', python.installed);
  const notReading = installed("m.detectAgent().unsure !== undefined", python.loose);

  /** @type {(against: string, other: Subject) => (measure: string, subject: Subject, nodes: string[], limit: number, caller?: Caller) => Row} */
  const comparing =
    (against, other) =>
    (measure, subject, nodes, limit, caller = "person") => ({
      measure,
      against,
      pairs: nodes.map((node) => [firstCall(subject, node, caller), firstCall(other, node, caller)]),
      limit,
    });
  const toStdEnv = comparing("std-env", { folder: peers, name: "std-env", call: "m.isAgent" });
  const toItsBundle = comparing("std-env, bundled", bundles.stdEnv);
  const toNoRead = comparing("A detection that reads none", notReading);

  return [
    toStdEnv("Installed, Node 20", plain, [node20], 1.5),
    toStdEnv("Installed, Node 24", plain, [node24], 1.35),
    toStdEnv("Installed, under an agent, Node 20", plain, [node20], 1.7, "agent"),
    toStdEnv("Installed, under an agent, Node 24", plain, [node24], 1.7, "agent"),
    toStdEnv("Installed, with an option, Node 20", withOption, [node20], 1.85),
    toItsBundle("A bundle with the addon", bundles.withAddon, both, 5),
    toItsBundle("The `env` entry, bundled", bundles.env, both, 1.75),
    toItsBundle("The `env` entry, bundled, under an agent", bundles.env, both, 4.3, "agent"),
    toNoRead(`Reading a package, among ${DISTRIBUTIONS} of Python's`, reading, both, 1.5),
  ];
}

import { share } from "../../compare/score.mjs";
import { markdownTable } from "../../markdown.mjs";
import { PEERS } from "../../peers.mjs";
import { formatFailures } from "../report.mjs";
import { replay, VIEWS } from "../views.mjs";

/** @typedef {import("../inside/record.mjs").ProbeRecord} ProbeRecord */

/**
 * Whether a guard stops each run, and why.
 *
 * @param {import("../lab.mjs").Result[]} results
 * @param {Map<string, string>} versions By package name.
 * @param {import("../scores.mjs").Package} ours
 */
export function formatUnseen(results, versions, ours) {
  const all = results.flatMap(({ run, trial }) => (trial ? { run, record: trial.record } : []));
  const rows = all.map(({ run, record: { library, suspected } }) => {
    const { name = "" } = run.subject?.source ?? {};
    const reason = suspected ? (suspected.reason ?? `taken for ${suspected.id}`) : "";
    const release = `${name} ${versions.get(name)}`;
    return [run.name, release, library.mayBeAgent ? "yes" : "no", reason, suspected?.signal ?? ""];
  });

  const peers = [
    ...new Set(all[0]?.record.peers.map(({ name }) => /** @type {keyof typeof PEERS} */ (name))),
  ];
  /** @type {Record<string, (record: ProbeRecord) => unknown>} */
  const detectors = {
    "This package": ({ library }) => library.mayBeAgent,
    "This package: `env` entry": ({ envEntry }) => envEntry.mayBeAgent,
    "This package: macOS, simulated": (record) => replay(ours, VIEWS.macos(record)).mayBeAgent,
    "This package: Windows, simulated": (record) => replay(ours, VIEWS.windows(record)).mayBeAgent,
  };
  // In whichever of its modes stops the run.
  for (const peer of peers)
    detectors[`${peer} ${PEERS[peer]}`] = (record) =>
      record.peers.some(({ name, answer }) => name === peer && answer);
  const totals = Object.entries(detectors).map(([name, stops]) => [
    name,
    share(all, ({ record }) => stops(record)),
  ]);

  return [
    markdownTable([["Detector", "Runs that a guard stops"], ...totals]),
    markdownTable([["Run", "Package", "A guard stops it", "Reason", "Signal"], ...rows]),
    formatFailures(results),
  ]
    .filter(Boolean)
    .join("\n\n");
}

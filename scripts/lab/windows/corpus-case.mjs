import { API_KEY } from "../definition.mjs";
import { expectationOf } from "../judge.mjs";

/** Wine's own, and those that describe the hardware. */
const OF_THE_MACHINE = /^(WINE|PROCESSOR_|NUMBER_OF_PROCESSORS$)/;
const CREDENTIAL = /(TOKEN|SECRET|PASSWORD|KEY|NONCE|AUTH)$/;

/**
 * The probe's own variables and streams, with the ancestors as `detect-agent snapshot` redacted them.
 *
 * @param {import("../inside/record.mjs").ProbeRecord} record
 * @returns {import("../views.mjs").Snapshot}
 */
export function snapshotOf({ snapshot, observation }) {
  const { ancestors = [], ...facts } = JSON.parse(snapshot);
  const [stdinTty, stdoutTty] = observation.terminals.map(Boolean);
  const variables = Object.entries(observation.env)
    .filter(([name]) => !OF_THE_MACHINE.test(name))
    .map(([name, value]) => [name, CREDENTIAL.test(name) ? API_KEY : value]);
  // The command that took the snapshot was the probe's child.
  return {
    ...facts,
    env: Object.fromEntries(variables.sort()),
    ancestors: ancestors.slice(1),
    stdinTty,
    stdoutTty,
  };
}

/**
 * An ordinary run must be sure. Any other keeps the doubt that it was answered with.
 *
 * @param {import("../scenarios.mjs").Run} run
 * @param {import("../trial.mjs").Trial} trial
 */
export function toCorpusCase(run, trial) {
  const { library } = trial.record;
  const releases = [run.subject, run.outer].flatMap((agent) =>
    agent ? `${agent.source.name}@${agent.source.version}` : [],
  );
  const expect = expectationOf(run, trial);
  const isOpposite = library.unsure && library.detected === (expect.agent === null);
  return {
    source: `${releases.join(" in ") || "No agent"} under wine, ${run.invocation ? "the agent's" : "a person's"} way "${run.way}"`,
    expect: { ...expect, sure: run.isOrdinary || !library.unsure, ...(isOpposite && { orUnsure: true }) },
    snapshot: snapshotOf(trial.record),
  };
}

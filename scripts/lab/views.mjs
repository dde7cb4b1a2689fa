// A run's snapshot as each system would show it. Only the first is measured: the others are simulations.

/** @typedef {import("./inside/record.mjs").ProbeRecord} ProbeRecord */
/** @typedef {import("../../index.js").Snapshot} Snapshot */

/** macOS comes with these, and hides their environments. */
const APPLES_PROGRAMS = /^(sh|bash|dash|env|script|expect|screen|vim|git|sudo|sshd)\b/;

/**
 * All that the probe saw. The package's own snapshot has the facts about sessions, terminals and pids, but
 * only the variables and arguments that it knew, so a later registry could not be tried on it alone.
 *
 * @param {ProbeRecord} record
 * @returns {Snapshot}
 */
function onLinux({ snapshot, observation }) {
  const { ancestors = [], ...facts } = JSON.parse(snapshot);
  // The command that took the snapshot was the probe's child, and wrote to a file instead of its stdout.
  const [_probe, ...reported] = ancestors;
  const [stdinTty, stdoutTty] = observation.terminals.map(Boolean);
  const fromSandbox = (observation.initEnv ?? [])
    .map((entry) => entry.split(/=(.*)/s))
    .filter(([name]) => facts.fromSandbox?.includes(name));
  return {
    ...facts,
    env: { ...observation.env, ...Object.fromEntries(fromSandbox) },
    ancestors: observation.ancestors.map(({ streams = [], ...seen }, index) => {
      const { startedWith, sharesTerminal, ...rest } = reported[index] ?? {};
      const hasProbesTerminal = observation.terminals.every((path) => path && streams.includes(path));
      return {
        ...rest,
        ...seen,
        startedWith: seen.startedWith
          ? [...new Set([...seen.startedWith, ...(startedWith ?? [])])]
          : startedWith,
        sharesTerminal: sharesTerminal === false ? hasProbesTerminal : sharesTerminal,
      };
    }),
    stdinTty,
    stdoutTty,
  };
}

/**
 * Only Linux has a sandbox's first process to read.
 *
 * @param {ProbeRecord} record
 * @returns {Snapshot}
 */
function elsewhere(record) {
  const { fromSandbox = [], env = {}, ...facts } = onLinux(record);
  return {
    ...facts,
    env: Object.fromEntries(Object.entries(env).filter(([name]) => !fromSandbox.includes(name))),
  };
}

/**
 * @param {ProbeRecord} record
 * @returns {Snapshot}
 */
function onMacOS(record) {
  const snapshot = elsewhere(record);
  const ancestors = snapshot.ancestors?.map(({ startedWith, ...process }) => {
    const isHidden = process.init || APPLES_PROGRAMS.test(process.name);
    return isHidden ? process : { ...process, startedWith };
  });
  return { ...snapshot, platform: "darwin", ancestors };
}

/**
 * Windows has no sessions, adopts no orphans, and knows a console only through the command's own streams.
 *
 * @param {ProbeRecord} record
 * @returns {Snapshot}
 */
function onWindows(record) {
  const snapshot = elsewhere(record);
  const hasConsole = snapshot.stdinTty && snapshot.stdoutTty;
  const ancestors = snapshot.ancestors
    ?.filter(({ init }) => !init)
    .map(({ child: _child, attached: _attached, sharesTerminal, ...process }) =>
      hasConsole ? { ...process, sharesTerminal } : process,
    );
  return { ...snapshot, platform: "win32", ancestors };
}

/**
 * @param {ProbeRecord} record
 * @returns {Snapshot}
 */
const withoutProcesses = (record) => ({ ...elsewhere(record), ancestors: undefined });

export const VIEWS = { linux: onLinux, macos: onMacOS, windows: onWindows, "no-processes": withoutProcesses };

/**
 * @param {typeof import("../../index.js")} ours
 * @param {Snapshot} snapshot
 * @returns {import("./inside/record.mjs").Verdict}
 */
export const replay = (ours, snapshot) => ({
  ...ours.detectAgent({ snapshot }),
  mayBeAgent: ours.mayBeAgent({ snapshot }),
});

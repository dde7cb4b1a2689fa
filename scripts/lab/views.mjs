// A run's snapshot as each system would show it. Only the first is measured: the others are simulations.

import { createRequire } from "node:module";
import { basename } from "node:path";
import { agents } from "./agents.mjs";
import { SCRIPTS } from "./inside/paths.mjs";

/** @typedef {import("./inside/record.mjs").ProbeRecord} ProbeRecord */
/** @typedef {import("../../index.js").Snapshot} Snapshot */
/** @typedef {import("../../index.js").SnapshotProcess} Process */

const programs = createRequire(import.meta.url)("../../src/registry/programs.json");

/** macOS comes with these, and hides their environments. */
const APPLES_PROGRAMS = /^(sh|bash|dash|env|script|expect|screen|vim|git|sudo|sshd)\b/;
/** The lab's programs that another system lacks, or that hardly anyone has there. */
const ABSENT = { macos: /^bwrap$/, windows: /^(bwrap|expect|screen|script|sudo|tmux|zellij)\b/ };
const SHELL = /^(ba|da|z)?sh$/;
/** What agents set on themselves, as the runs under wine show. Only Windows shows that of a process. */
const SET_ON_ITSELF = /^(AI_AGENT|COMMANDCODE_SCRATCHPAD|PI_CODING_AGENT)$/;

/** @type {Process} */
const LAUNCHD = { name: "launchd", exe: "/sbin/launchd", init: true, child: "plain" };
/** What lies above a person's shell. `login` is root's, and Terminal is Apple's. @type {Process[]} */
const TERMINAL_APP = [
  { name: "login", exe: "/usr/bin/login", child: "job" },
  {
    name: "Terminal",
    exe: "/System/Applications/Utilities/Terminal.app/Contents/MacOS/Terminal",
    child: "terminal",
  },
  LAUNCHD,
];

/** @param {Process} process */
const isConductor = ({ argv = [] }) => argv[1] === `${SCRIPTS}/conductor.mjs`;

/** On Linux an agent's sandbox is PID 1, and nothing above it is seen. @param {Process} process */
const isAgentsSandbox = ({ init, argv = [] }) => init && /sandbox$/.test(argv[0] ?? "");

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
  const processes = observation.ancestors.map((seen, index) => {
    const { name, exe, argv, script, streams = [] } = seen;
    const { startedWith, sharesTerminal, ...rest } = reported[index] ?? {};
    const hasProbesTerminal = observation.terminals.every((path) => path && streams.includes(path));
    return {
      ...rest,
      ...{ name, exe, argv, script },
      startedWith: seen.startedWith
        ? [...new Set([...seen.startedWith, ...(startedWith ?? [])])]
        : startedWith,
      sharesTerminal: sharesTerminal === false ? hasProbesTerminal : sharesTerminal,
      showsOutput: stdoutTty && seen.terminal ? seen.terminal === observation.terminals[1] : undefined,
      fullScreen: index === keepsTerminalFromProbe(observation) || undefined,
      modelSdk: modelSdkIn(seen.declares),
    };
  });
  return {
    ...facts,
    env: { ...observation.env, ...Object.fromEntries(fromSandbox) },
    addedBySelf: observation.addedBySelf?.length ? observation.addedBySelf : undefined,
    ancestors: processes.length > 0 ? processes : undefined,
    stdinTty,
    stdoutTty,
  };
}

/**
 * The index of the ancestor that fills a terminal, and reads the probe's output instead of showing it there.
 *
 * @param {ProbeRecord["observation"]} observation
 */
function keepsTerminalFromProbe({ ancestors, terminals, output, leadsSession }) {
  const nearest = ancestors.findIndex(({ terminal }) => terminal);
  const isCutOff = !terminals.some(Boolean) && (nearest > 0 || leadsSession) && output !== "/dev/null";
  return isCutOff && ancestors[nearest]?.isFullScreen ? nearest : undefined;
}

/**
 * A recording holds all that a package declares, so that a changed list of SDKs can be tried on it.
 *
 * @param {string[]} [declared]
 */
function modelSdkIn(declared = []) {
  /** @type {(name: string) => (glob: string) => boolean} */
  const fits = (name) => (glob) => new RegExp(`^${glob.replaceAll("*", ".*")}$`).test(name);
  return declared.flatMap((name) => programs.modelSdks?.names.find(fits(name)) ?? [])[0];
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
 * Here and on Windows, only the addon can read processes.
 * Terminal.app takes the place of the lab's terminal. From inside Seatbelt, the agent has only a name.
 *
 * @param {ProbeRecord} record
 * @returns {Snapshot}
 */
function onMacOS(record) {
  const { ancestors = [], ...snapshot } = elsewhere(record);
  if (record.observation.blocksAddons) return { ...snapshot, platform: "darwin", incomplete: true };
  const seen = upTo(ancestors, isConductor).flatMap((process) => {
    if (isConductor(process)) return TERMINAL_APP;
    if (isAgentsSandbox(process)) return [{ name: process.name, child: process.child }, LAUNCHD];
    if (process.init) return { ...LAUNCHD, child: process.child };
    return APPLES_PROGRAMS.test(process.name) ? { ...process, startedWith: undefined } : process;
  });
  return { ...snapshot, platform: "darwin", ancestors: seen };
}

/**
 * Windows has no sessions, and knows a console only through the command's own streams. It adopts no
 * orphan, so the chain ends at one. A sandbox is another user, to whom the agent has only a name.
 *
 * @param {ProbeRecord} record
 * @returns {Snapshot}
 */
function onWindows(record) {
  // Windows shows only a process's present variables, so it cannot tell which of them it added.
  const { ancestors = [], addedBySelf: _, ...snapshot } = elsewhere(record);
  if (record.observation.blocksAddons) return { ...snapshot, platform: "win32", incomplete: true };
  const hasConsole = snapshot.stdinTty && snapshot.stdoutTty;
  const ownVariables = Object.keys(snapshot.env ?? {}).filter((name) => SET_ON_ITSELF.test(name));
  /** @type {Process[]} */
  const seen = upTo(ancestors, isConductor).flatMap((process, index) => {
    if (isAgentsSandbox(process)) return [{ name: `${process.name}.exe` }];
    if (process.init) return [];
    if (isConductor(process)) return [{ name: "WindowsTerminal.exe", startedWith: [] }];
    const { startedWith, pidIn, sharesTerminal, showsOutput } = process;
    const modelSdk = process.modelSdk ?? modelSdkIn(record.observation.ancestors[index].declaresBehindTitle);
    const below = index === 0 ? ownVariables : (ancestors[index - 1].startedWith ?? []);
    const own = SHELL.test(basename(process.exe ?? ""))
      ? []
      : ownVariables.filter((name) => below.includes(name));
    return commandsOnWindows(process).map((command, at) => ({
      ...command,
      startedWith: at === 0 ? startedWith && [...new Set([...startedWith, ...own])] : startedWith,
      pidIn: at === 0 ? pidIn : undefined,
      sharesTerminal: hasConsole ? sharesTerminal : undefined,
      showsOutput,
      modelSdk: at === 0 ? modelSdk : undefined,
    }));
  });
  return { ...snapshot, platform: "win32", ancestors: seen };
}

/**
 * A title is no name there, npm's shims run the package's own file, and a Python command is an `.exe`
 * that starts Python.
 *
 * @param {Process} process
 * @returns {Process[]} Nearest first.
 */
function commandsOnWindows({ name, exe = name, argv = [], script }) {
  const program = basename(exe).replace(/^(python)[\d.]+$|\.exe$/, "$1");
  const file = `${exe.slice(0, -basename(exe).length)}${program}.exe`;
  const args = argv.slice(1);
  if (SHELL.test(program)) {
    const isInteractive = args.every((word) => word.startsWith("-") && !/^-\w*c/.test(word));
    return [started("pwsh.exe", isInteractive ? [] : ["-Command", "a command"])];
  }
  const hasTitle = /^(node|bun|python)$/.test(program) && !basename(argv[0] ?? "").startsWith(program);
  const path = script ?? (hasTitle ? scriptBehind(name, program) : undefined);
  const launcher = program === "python" && path?.replace(/\/bin\/([^/.]+)$/, "/Scripts/$1.exe");
  if (launcher && launcher !== path) return [started(file, [launcher]), started(launcher, [])];
  return [started(file, path ? [path] : args)];
}

/** On Windows `\usr\bin` would be Git Bash's folder. @type {(file: string, args: string[]) => Process} */
function started(file, args) {
  const [exe, ...words] = [file, ...args].map((word) =>
    word.replace(/^\/(usr\/)?/, "C:/").replaceAll("/", "\\"),
  );
  return { name: basename(file), exe, argv: [exe, ...words] };
}

/**
 * A title has overwritten the arguments on Linux. An agent's title starts with its command.
 * @type {(title: string, interpreter: string) => string}
 */
function scriptBehind(title, interpreter) {
  const command = title.split(/[ -]/)[0].toLowerCase();
  if (interpreter === "python") return `/bin/${command}`;
  const isTitleOf = (/** @type {import("./definition.mjs").Agent} */ { source, launch }) =>
    source.registry === "npm" && launch({ url: "", prefix: "" }).argv[0] === command;
  return `/node_modules/${agents.find(isTitleOf)?.source.name ?? "another-package"}/cli.js`;
}

/** @type {(chain: readonly Process[], isLast: (process: Process) => boolean) => Process[]} */
const upTo = (chain, isLast) => chain.slice(0, chain.findIndex(isLast) + 1 || undefined);

/**
 * @param {ProbeRecord} record
 * @returns {Snapshot}
 */
const withoutProcesses = (record) => ({
  ...elsewhere(record),
  ancestors: undefined,
  addedBySelf: undefined,
  incomplete: undefined,
});

export const VIEWS = { linux: onLinux, macos: onMacOS, windows: onWindows, "no-processes": withoutProcesses };

/**
 * A run that goes through a program that the system lacks is neither right nor wrong there.
 * @type {(view: string, record: ProbeRecord) => boolean}
 */
export function appliesTo(view, { observation }) {
  const absent = ABSENT[/** @type {keyof typeof ABSENT} */ (view)];
  return !observation.ancestors.some(({ name }) => absent?.test(name));
}

/**
 * @param {typeof import("../../index.js")} ours
 * @param {Snapshot} snapshot
 * @returns {import("./inside/record.mjs").Verdict}
 */
export const replay = (ours, snapshot) => ({
  ...ours.detectAgent({ snapshot }),
  mayBeAgent: ours.mayBeAgent({ snapshot }),
});

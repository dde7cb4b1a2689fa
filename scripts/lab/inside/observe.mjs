import { spawnSync } from "node:child_process";
import { existsSync, readFileSync, readlinkSync, realpathSync } from "node:fs";
import { basename, join } from "node:path";
import { isatty } from "node:tty";
import { declaredBy } from "./declared.mjs";

const INTERPRETER = /^(node|bun|python)/;
const PSEUDO_TERMINAL_MAJOR = 136;

/**
 * @typedef {object} Ancestor
 * @property {string} name
 * @property {string} [exe]
 * @property {string[]} argv
 * @property {string} [script] An interpreter's script, with links resolved.
 * @property {(string | undefined)[]} streams What its stdin, stdout and stderr are.
 * @property {string[]} [startedWith] The probe's variables that it started with, at their present values.
 * @property {string} [terminal] Its controlling terminal.
 * @property {boolean} [isFullScreen] It is in the foreground of that terminal, which it has on stdin and
 *   stdout and in raw mode.
 * @property {string[]} [declares] What its installed package depends on.
 * @property {string[]} [declaresBehindTitle] The same, where a title hides its script. Windows has no titles.
 */

/**
 * @typedef {object} Observation
 * @property {Record<string, string | undefined>} env
 * @property {string[]} [addedBySelf] The variables that the probe did not start with.
 * @property {Ancestor[]} ancestors Nearest first.
 * @property {boolean} [hasHiddenParent] The last of them has a parent that cannot be read.
 * @property {string[]} [initEnv] What PID 1 started with, as `NAME=value`.
 * @property {(string | null)[]} terminals The terminal that stdin is, if any, and that stdout is.
 * @property {string} [output] What stdout is.
 * @property {boolean} [leadsSession]
 * @property {boolean} [blocksAddons]
 */

/**
 * What this process sees, read without the detector's help.
 *
 * @returns {Observation}
 */
export function observe() {
  const ancestors = [];
  let pid = process.ppid;
  for (let status = statusOf(pid); status; status = statusOf(pid)) {
    ancestors.push(describe(pid, status));
    pid = status.parent;
  }
  const started = startedWith("self");
  return {
    env: { ...process.env },
    addedBySelf: started && Object.keys(process.env).filter((name) => !started.includes(name)),
    ancestors,
    hasHiddenParent: pid > 0,
    initEnv: ifReadable(() => readList("/proc/1/environ")),
    terminals: [0, 1].map((stream) => (isatty(stream) ? (streamOf("self", stream) ?? "unknown") : null)),
    output: streamOf("self", 1),
    leadsSession: statusOf("self")?.session === process.pid,
    blocksAddons: process.execArgv.some((flag) => ["--no-addons", "--permission"].includes(flag)),
  };
}

/** @param {number | "self"} pid */
function statusOf(pid) {
  const stat = ifReadable(() => readFileSync(`/proc/${pid}/stat`, "utf8"));
  if (!stat) return undefined;
  const [, parent, group, session, device, foreground] = stat
    .slice(stat.lastIndexOf(")") + 2)
    .split(" ")
    .map(Number);
  const terminal = device >> 8 === PSEUDO_TERMINAL_MAJOR ? `/dev/pts/${device & 0xff}` : undefined;
  return { parent, session, terminal, isInForeground: group === foreground };
}

/**
 * @param {number} pid
 * @param {{ terminal?: string, isInForeground: boolean }} status
 * @returns {Ancestor}
 */
function describe(pid, { terminal, isInForeground }) {
  const name = readFileSync(`/proc/${pid}/comm`, "utf8").trimEnd();
  const argv = readList(`/proc/${pid}/cmdline`);
  const exe = ifReadable(() => readlinkSync(`/proc/${pid}/exe`));
  const isInterpreter = INTERPRETER.test(basename(exe ?? ""));
  const argument = isInterpreter && argv.slice(1).find((arg) => !arg.startsWith("-"));
  const script = argument ? ifReadable(() => realpathSync(argument)) : undefined;
  const streams = [0, 1, 2].map((stream) => streamOf(pid, stream));
  const fillsTerminal = isInForeground && streams.slice(0, 2).every((path) => path && path === terminal);
  const module = isInterpreter && !script && argv.includes("-m") ? argv[argv.indexOf("-m") + 1] : undefined;
  const hasTitle = isInterpreter && !INTERPRETER.test(basename(argv[0] ?? ""));
  return {
    name,
    exe,
    argv,
    script,
    streams,
    startedWith: startedWith(pid),
    terminal,
    isFullScreen: fillsTerminal && isRaw(`${terminal}`),
    declares: ifReadable(() => (module ? declaredBy(argv[0], module) : declaredBy(`${script ?? exe}`))),
    declaresBehindTitle: hasTitle && !script ? ifReadable(() => declaredBy(commandOf(argv[0]))) : undefined,
  };
}

/** @param {number | "self"} pid */
function startedWith(pid) {
  const entries = ifReadable(() => readList(`/proc/${pid}/environ`));
  // A process that sets its title can overwrite this list.
  return entries?.some((entry) => entry.startsWith("PATH="))
    ? Object.keys(process.env).filter((variable) => entries.includes(`${variable}=${process.env[variable]}`))
    : undefined;
}

/** @type {(pid: number | "self", stream: number) => string | undefined} */
const streamOf = (pid, stream) => ifReadable(() => readlinkSync(`/proc/${pid}/fd/${stream}`));

/** @param {string} terminal */
function isRaw(terminal) {
  const { stdout } = spawnSync("/bin/stty", ["--all", "--file", terminal], { encoding: "utf8" });
  return /-isig\s+-icanon/.test(stdout);
}

/**
 * The installed command that a title starts with, such as `kimi` for "Kimi Code". Throws if there is none.
 *
 * @param {string} title
 */
function commandOf(title) {
  const names = [/ /, /[ -]/].map((end) => title.toLowerCase().split(end)[0]);
  const paths = names.flatMap((name) => `${process.env.PATH}`.split(":").map((folder) => join(folder, name)));
  return realpathSync(`${paths.find(existsSync)}`);
}

/**
 * Some agents and sandboxes make their process unreadable.
 *
 * @template T
 * @param {() => T} read
 */
function ifReadable(read) {
  try {
    return read();
  } catch {
    return undefined;
  }
}

/** @param {string} path */
function readList(path) {
  return readFileSync(path, "utf8").split("\0").filter(Boolean);
}

// Reads the system for the WebAssembly engine. `src/system/wasm.rs` asks the questions.

import { MARKER_FILES } from "../built.mjs";
import { attempt, builtIn, whenReady } from "../built-ins.mjs";
import { isRunning } from "../env/system.mjs";
import { ownEnv } from "../own-env.mjs";
import { isPermitted } from "../permissions.mjs";

const SWITCHES = ["DETECT_AGENT", "DETECT_AGENT_PROCESSES", "AGENTHINT_DISABLE"];

/**
 * An answer throws where it is not known.
 * @type {Record<string, (argument: string) => string | Uint8Array | undefined>}
 */
export const ANSWERS = {
  platform: () => process.platform,
  pid: () => String(process.pid),
  home() {
    const variable = process.platform === "win32" ? "USERPROFILE" : "HOME";
    return isPermitted({ name: "env", variable }) ? ownEnv()[variable] : undefined;
  },
  isTerminal: (descriptor) => String(builtIn("tty").isatty(Number(descriptor))),
  isRunning: (pid) => String(isRunning(pid)),
  exists: (path) => String(exists(path)),
  isFile: (path) => String(fileSystemFor(path).statSync(path).isFile()),
  readDir: (path) => fileSystemFor(path).readdirSync(path).join("\n"),
  readLink: (path) => fileSystemFor(path).readlinkSync(path),
  read(argument) {
    const space = argument.indexOf(" ");
    return readAtMost(argument.slice(space + 1), Number(argument.slice(0, space)));
  },
};

/**
 * Whether the env entry has this operation, and the engine would find nothing more to read than it does.
 * @param {string} operation
 */
export function hasOnlyVariables(operation) {
  if (process.platform === "linux" || !["detectAgent", "mayBeAgent", "canPrompt"].includes(operation))
    return false;
  /** @param {string} path */
  const isAbsent = (path) => !path.startsWith("~") && !exists(path);
  const hasNothingElse = () => ["/proc/self", ...MARKER_FILES].every(isAbsent);
  // The engine says what is denied, and knows what each switch turns off.
  const hasNoSwitch = () => SWITCHES.every((name) => !ownEnv()[name]);
  return isPermitted({ name: "env" }) && attempt(() => hasNothingElse() && hasNoSwitch());
}

/** @param {string} path */
function fileSystemFor(path) {
  if (!isPermitted({ name: "read", path }) || process.permission?.has("fs.read", path) === false) {
    throw new Error("the runtime denies it");
  }
  return builtIn("fs");
}

/** @param {string} path */
const exists = (path) => fileSystemFor(path).existsSync(path);

/** @type {(path: string, limit: number) => Uint8Array} */
function readAtMost(path, limit) {
  const fs = path === "-" ? builtIn("fs") : fileSystemFor(path);
  const descriptor = path === "-" ? 0 : fs.openSync(path, "r");
  try {
    const bytes = new Uint8Array(limit);
    let length = 0;
    for (let count = -1; count !== 0 && length < limit; length += count) {
      count = whenReady(() => fs.readSync(descriptor, bytes, length, limit - length, null));
    }
    return bytes.subarray(0, length);
  } finally {
    if (path !== "-") fs.closeSync(descriptor);
  }
}

// Reads the system for the WebAssembly engine. `src/system/wasm.rs` asks the questions.

import { builtIn, isPermitted, ownEnv, whenReady } from "../runtime.mjs";

/** Each function throws if it cannot answer. @type {Record<string, (argument: string) => string | Uint8Array>} */
export const ANSWERS = {
  platform: () => process.platform,
  pid: () => String(process.pid),
  variable,
  variableNames: () => Object.getOwnPropertyNames(permittedEnv()).join("\0"),
  isTerminal: (descriptor) => String(builtIn("tty").isatty(Number(descriptor))),
  signal,
  exists: (path) => String(fileSystemFor(path).existsSync(path)),
  device: (path) => String(fileSystemFor(path).statSync(path, { bigint: true }).dev),
  isFile: (path) => String(fileSystemFor(path).statSync(path).isFile()),
  readDir: (path) => fileSystemFor(path).readdirSync(path).join("\n"),
  readLink: (path) => fileSystemFor(path).readlinkSync(path),
  read(argument) {
    const space = argument.indexOf(" ");
    return readAtMost(argument.slice(space + 1), Number(argument.slice(0, space)));
  },
};

/** @param {string} [variable] Without one, it asks for all. */
function permittedEnv(variable) {
  if (!isPermitted({ name: "env", variable })) throw new Error("the runtime denies it");
  return ownEnv();
}

/** @param {string} name */
function variable(name) {
  const value = permittedEnv(name)[name];
  if (value === undefined) throw new Error("it is not set");
  return value;
}

/** Signal 0 is never delivered. It only shows whether the process exists, and is ours. @param {string} pid */
function signal(pid) {
  try {
    return isPermitted({ name: "run" }) && process.kill(Number(pid), 0) ? "sent" : "denied";
  } catch (error) {
    return String(Object(error).code);
  }
}

/** @param {string} path */
function fileSystemFor(path) {
  const isDenied = !isPermitted({ name: "read", path }) || process.permission?.has("fs.read", path) === false;
  if (isDenied) throw new Error("the runtime denies it");
  return builtIn("fs");
}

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

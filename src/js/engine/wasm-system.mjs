// Reads the system for the WebAssembly engine. `src/system/wasm.rs` asks the questions.

import { builtIn, isPermitted, ownEnv, whenReady } from "../runtime.mjs";

const DENIED = "the runtime denies it";

/** Each function throws if it cannot answer. @type {Record<string, (argument: string) => string | Uint8Array>} */
export const ANSWERS = {
  platform: () => process.platform,
  pid: () => String(process.pid),
  variable: (name) => permittedEnv(name)[name] ?? fail("it is not set"),
  variableNames: () => Object.getOwnPropertyNames(permittedEnv()).join("\0"),
  isTerminal: (descriptor) => String(builtIn("tty").isatty(Number(descriptor))),
  signal,
  exists: (path) => String(fileSystemFor(path).existsSync(path)),
  device: (path) => String(fileSystemFor(path).statSync(path, { bigint: true }).dev),
  isFile: (path) => String(fileSystemFor(path).statSync(path).isFile()),
  readDir: (path) => fileSystemFor(path).readdirSync(path).join("\n"),
  readLink: (path) => fileSystemFor(path).readlinkSync(path),
  read,
};

/** @type {(cause: string) => never} */
function fail(cause) {
  throw new Error(cause);
}

/** @param {string} [variable] Without one, it asks for all. */
const permittedEnv = (variable) => (isPermitted({ name: "env", variable }) ? ownEnv() : fail(DENIED));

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
  return isDenied ? fail(DENIED) : builtIn("fs");
}

/** @param {string} argument The most bytes to read, a space, and a path or `-` for stdin. */
function read(argument) {
  const [limit, path] = [Number.parseInt(argument, 10), argument.slice(argument.indexOf(" ") + 1)];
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

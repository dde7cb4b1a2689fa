// Finds an `isTTY` that a test has set on `process.stdin` or `process.stdout`.
// Reading those properties would open the stream and make it non-blocking, so that must have happened already.

/** @typedef {typeof import("../runtime.mjs").builtIn} BuiltIn */

/** What Node loads for a stream that is a file or `/dev/null`. */
const FILE_STREAMS = ["NativeModule internal/fs/streams", "NativeModule internal/fs/sync_write_stream"];

/**
 * Nothing where the stream has no `isTTY`, or is not open.
 * @param {number} descriptor 0 or 1.
 * @param {BuiltIn} builtIn
 */
export function stubbedTerminal(descriptor, builtIn) {
  try {
    const stream = openStream(descriptor, builtIn);
    return stream && "isTTY" in stream ? stream.isTTY === true : undefined;
  } catch {
    return undefined;
  }
}

/** @type {(descriptor: number, builtIn: BuiltIn) => { isTTY?: unknown } | undefined} */
function openStream(descriptor, builtIn) {
  /** @type {any} */
  const { process } = globalThis;
  const name = descriptor ? "stdout" : "stdin";
  const { value, get } = Object(Object.getOwnPropertyDescriptor(process, name));
  // A test runner's spy opens nothing, and in a worker the streams are no descriptors.
  if (value || get.mock || process.abort.disabled) return process[name];
  const socket = process
    ._getActiveHandles()
    .find((/** @type {{ fd?: number }} */ it) => it.fd === descriptor);
  if (socket) return socket;
  // A file has no handle to find, and no mode that Node's own getter could change.
  if (!/^getStd/.test(get.name) || !process.moduleLoadList.includes(FILE_STREAMS[descriptor]))
    return undefined;
  const status = builtIn("fs").fstatSync(descriptor);
  const isFile = status.isFile() || (status.isCharacterDevice() && !builtIn("tty").isatty(descriptor));
  return isFile ? process[name] : undefined;
}

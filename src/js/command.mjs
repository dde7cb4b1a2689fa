// `detect-agent`: runs the core's command, and writes what it returns.

import { ask, opened } from "./engine/choose.mjs";
import { builtIn, whenReady } from "./runtime.mjs";

try {
  /** @type {{ stdout: string, stderr: string, code: number }} */
  const { stdout, stderr, code } = ask({ runCommand: process.argv.slice(2) });
  write(1, stdout);
  write(2, stderr);
  process.exitCode = code;
} catch (error) {
  write(2, `detect-agent: ${/** @type {Error} */ (error).message}\n`);
  process.exitCode = 2;
}
if (opened.fault) write(2, `detect-agent: ${opened.fault}\n`);

/** @type {(descriptor: 1 | 2, text: string) => void} */
function write(descriptor, text) {
  const fs = builtIn("fs");
  const bytes = Buffer.from(text);
  try {
    const stream = process.platform === "win32" ? process[descriptor === 1 ? "stdout" : "stderr"] : undefined;
    if (stream?.isTTY) {
      // Only the stream turns UTF-8 and colours into what a Windows console shows.
      stream.write(text);
      return;
    }
    for (let written = 0; written < bytes.length; ) {
      written += whenReady(() => fs.writeSync(descriptor, bytes, written));
    }
  } catch (error) {
    const { code = "", message } = /** @type {NodeJS.ErrnoException} */ (error);
    const isClosed = ["EPIPE", "EOF", "EBADF"].includes(code);
    if (descriptor === 1 && !isClosed) throw new Error(`cannot write the output: ${message}`);
  }
}

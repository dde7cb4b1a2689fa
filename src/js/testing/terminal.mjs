// Makes the standard streams act as a terminal. They stay the same objects, because many libraries
// keep them from the time of their import.

/** @import { Change } from "./changes.mjs" */

import { emitKeypressEvents } from "node:readline";
import { Readable } from "node:stream";
import { WriteStream } from "node:tty";
import { changeProperties } from "./changes.mjs";

/** @returns {{ changes: Change[], keyboard: Readable }} What is pushed into `keyboard` arrives on stdin. */
export function pretendTerminal() {
  const streams = { stdin: open("stdin", 0), stdout: open("stdout", 1), stderr: open("stderr", 2) };
  const keyboard = new Readable({ read() {} });
  const changes = [
    ...changeProperties(streams.stdin, inputFrom(keyboard)),
    ...changeProperties(streams.stdout, screen()),
    ...changeProperties(streams.stderr, screen()),
    // `canPrompt()` looks at a stream's `isTTY` only if it is known to be open, as a plain property is.
    ...changeProperties(process, streams),
  ];
  return { changes, keyboard };
}

/**
 * Node makes a pipe non-blocking when it opens the stream, and `readFileSync(0)` would then throw.
 * @type {(name: "stdin" | "stdout" | "stderr", descriptor: number) => object}
 */
function open(name, descriptor) {
  /** @type {{ fd?: number }[]} */
  const handles = Object(process)._getActiveHandles?.() ?? [];
  const wasOpen = handles.some(({ fd }) => fd === descriptor);
  const stream = Object(process[name]);
  if (!wasOpen && !stream.isTTY) stream._handle?.setBlocking?.(true);
  return stream;
}

/** The size is fixed, so that a test draws the same in any window. */
function screen() {
  const drawing = ["clearLine", "clearScreenDown", "cursorTo", "moveCursor"];
  const names = [...drawing, "getColorDepth", "getWindowSize", "hasColors"];
  const methods = names.map((name) => [name, Reflect.get(WriteStream.prototype, name)]);
  return { isTTY: true, columns: 80, rows: 24, ...Object.fromEntries(methods) };
}

/**
 * The properties that make stdin read from `keyboard`. The real input is left unread, and the listeners
 * that a prompt adds are dropped with the keyboard.
 * @param {any} keyboard
 */
function inputFrom(keyboard) {
  /** @type {Record<PropertyKey, unknown>} */
  const input = {
    isTTY: true,
    isRaw: false,
    /** @param {boolean} isRaw */
    setRawMode(isRaw) {
      return Object.assign(this, { isRaw: Boolean(isRaw) });
    },
    [Symbol.asyncIterator]: () => keyboard[Symbol.asyncIterator](),
    ...noKeyDecoder(),
  };
  for (const key in keyboard) {
    if (typeof keyboard[key] !== "function" || key.startsWith("_")) continue;
    /** @param {unknown[]} args */
    input[key] = function (...args) {
      const result = keyboard[key](...args);
      return result === keyboard ? this : result;
    };
  }
  return input;
}

/** readline notes on a stream that it decodes its keys already. It has to start again for each keyboard. */
function noKeyDecoder() {
  const sample = { listenerCount: () => 0, on() {} };
  emitKeypressEvents(Object(sample));
  return Object.fromEntries(Object.getOwnPropertySymbols(sample).map((key) => [key, undefined]));
}

import { createRequire } from "node:module";
import { setTimeout } from "node:timers/promises";
import { EMULATOR } from "./paths.mjs";
import { until } from "./wait.mjs";

const load = createRequire(`${EMULATOR}/`);
const { spawn } = load("@lydell/node-pty");
const { Terminal } = load("@xterm/headless");

const SIZE = { cols: 200, rows: 50 };
/** Interfaces take keys that come faster for pasted text. */
const PAUSE_MS = 400;

/**
 * @typedef {object} Typing
 * @property {string} sees A pattern that the screen must show first.
 * @property {string[]} keys Sent one by one, with a pause before each.
 */

/** A terminal window with a shell in it. */
export class Window {
  #screen = new Terminal({ ...SIZE, allowProposedApi: true });
  #shell;

  /** @param {string[]} args The shell's. Without any it is interactive. */
  constructor(args = []) {
    this.#shell = spawn("/bin/bash", args, { ...SIZE, name: "xterm-256color" });
    this.#shell.onData((/** @type {string} */ data) => this.#screen.write(data));
    // The emulator answers questions about the cursor and the device.
    this.#screen.onData((/** @type {string} */ data) => this.#shell.write(data));
  }

  /**
   * @param {Typing[]} typings
   * @returns {Promise<boolean>} Whether the screen showed all that it should.
   */
  async type(typings) {
    for (const { sees, keys } of typings) {
      if (!(await until(() => new RegExp(sees, "m").test(this.text)))) return false;
      for (const key of keys) {
        await setTimeout(PAUSE_MS);
        this.#shell.write(key);
      }
    }
    return true;
  }

  /** With the lines that have scrolled away. */
  get text() {
    const buffer = this.#screen.buffer.active;
    const lines = Array.from({ length: buffer.length }, (_, y) => buffer.getLine(y).translateToString(true));
    return lines.join("\n").trimEnd();
  }

  close() {
    this.#shell.kill("SIGHUP");
  }
}

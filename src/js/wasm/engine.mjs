// Runs the core as WebAssembly, behind the addon's function names.

/** @import { Engine } from "../types.js" */

import { attempt, builtIn } from "../built-ins.mjs";
import { ANSWERS } from "./system.mjs";
import { valueTable } from "./values.mjs";

/**
 * @param {WebAssembly.Module} compiled
 * @returns {(name: string, args: unknown[]) => { reply: unknown, failure?: object }}
 */
function instantiate(compiled) {
  // jsdom has no TextEncoder, but Node's Buffer is there.
  const { Buffer } = builtIn("buffer");
  /** @type {Uint8Array} */
  let pending = new Uint8Array();
  const memory = () => /** @type {WebAssembly.Memory} */ (exports.memory).buffer;
  /** @type {(start: number, length: number) => string} */
  const decode = (start, length) => Buffer.from(memory(), start, length).toString();
  /** @type {(answer: string | Uint8Array) => number} */
  const announce = (answer) => {
    pending = typeof answer === "string" ? Buffer.from(answer) : answer;
    return pending.length;
  };
  const system = {
    /** @type {(question: number, questionLength: number, argument: number, argumentLength: number) => number} */
    ask(question, questionLength, argument, argumentLength) {
      try {
        return announce(ANSWERS[decode(question, questionLength)](decode(argument, argumentLength)) ?? "");
      } catch (error) {
        return ~announce(/** @type {Error} */ (error).message);
      }
    },
    /** @param {number} destination */
    collect: (destination) => new Uint8Array(memory()).set(pending, destination),
  };
  const { values, call } = valueTable(decode, announce);
  const { exports } = new WebAssembly.Instance(compiled, { system, values });
  return (name, args) => call(/** @type {(...handles: number[]) => number} */ (exports[name]), args);
}

/**
 * @param {() => string} load Gives the module compressed, in base64: as text in a script, a bundler takes it along unasked.
 * @returns {Engine | undefined}
 */
export function openWasm(load) {
  const compiled = attempt(() => {
    const compressed = builtIn("buffer").Buffer.from(load(), "base64");
    // One chunk holds it all.
    return new WebAssembly.Module(builtIn("zlib").brotliDecompressSync(compressed, { chunkSize: 2 ** 20 }));
  });
  if (!compiled) return undefined;
  /** @type {ReturnType<typeof instantiate> | undefined} */
  let idle;
  /** @type {(name: string) => (...args: unknown[]) => unknown} */
  const operation =
    (name) =>
    (...args) => {
      // A trap or a stopped script leaves an instance in an unknown state, so only one that returns is kept.
      const run = idle ?? instantiate(compiled);
      idle = undefined;
      const { reply, failure } = run(name, args);
      idle = run;
      if (failure) throw failure;
      return reply;
    };
  const names = WebAssembly.Module.exports(compiled).map(({ name }) => name);
  /** @type {object} */
  const engine = Object.fromEntries(names.map((name) => [name, operation(name)]));
  return /** @type {Engine} */ (engine);
}

/** Why `openWasm` gave nothing. */
export function whyNoWasm() {
  // Workers, `--jitless` and some security policies compile not even an empty module.
  return attempt(() => new WebAssembly.Module(Uint8Array.of(0, 0x61, 0x73, 0x6d, 1, 0, 0, 0)))
    ? "neither the native addon nor the WebAssembly engine could be loaded; reinstall the package with its optional dependencies, or in a checkout run `npm run build`"
    : "this runtime has no native addon and compiles no WebAssembly";
}

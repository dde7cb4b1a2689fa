// Runs the core as WebAssembly, with the same function `call` as the addon.

/** @import { Engine } from "../types.js" */

import { attempt, builtIn } from "../runtime.mjs";
import { whyNoEngine } from "./addon.mjs";
import * as base91 from "./base91.mjs";
import { ANSWERS } from "./wasm-system.mjs";

/** @type {(compiled: WebAssembly.Module) => Engine["call"]} */
function instantiate(compiled) {
  // jsdom has no TextEncoder, but Node's Buffer is there.
  const { Buffer } = builtIn("buffer");
  let pending = /** @type {Uint8Array} */ (new Uint8Array());
  let reply = "";
  const memory = () => /** @type {WebAssembly.Memory} */ (exports.memory).buffer;
  /** @type {(start: number, length: number) => string} */
  const decode = (start, length) => Buffer.from(memory(), start, length).toString();
  /** Holds bytes for the module to collect. @type {(answer: string | Uint8Array) => number} */
  const announce = (answer) => {
    pending = typeof answer === "string" ? Buffer.from(answer) : answer;
    return pending.length;
  };
  const system = {
    /** @type {(question: number, questionLength: number, argument: number, argumentLength: number) => number} */
    ask(question, questionLength, argument, argumentLength) {
      try {
        return announce(ANSWERS[decode(question, questionLength)](decode(argument, argumentLength)));
      } catch (error) {
        return ~announce(/** @type {Error} */ (error).message);
      }
    },
    /** @param {number} destination */
    collect: (destination) => new Uint8Array(memory()).set(pending, destination),
    /** @type {(start: number, length: number) => void} */
    reply(start, length) {
      reply = decode(start, length);
    },
  };
  const { exports } = new WebAssembly.Instance(compiled, { system });
  return (request) => {
    /** @type {CallableFunction} */ (exports.call)(announce(request));
    return reply;
  };
}

/** An error for a runtime that cannot have an engine, so that nothing is broken. @param {string} message */
const unsupported = (message) => Object.assign(new Error(message), { isExpected: true });

/** @param {() => string} load Gives the module compressed and in base 91. Being text, it needs no bundler setting. */
function compile(load) {
  const obstacle = whyNoEngine();
  if (obstacle) throw unsupported(obstacle);
  try {
    const compressed = base91.decode(load(), builtIn("buffer").Buffer);
    // With one chunk that holds the whole module, zlib copies nothing.
    return new WebAssembly.Module(builtIn("zlib").brotliDecompressSync(compressed, { chunkSize: 2 ** 20 }));
  } catch {
    // Workers, `--jitless` and some security policies cannot compile even an empty module.
    if (!attempt(() => new WebAssembly.Module(Uint8Array.of(0, 0x61, 0x73, 0x6d, 1, 0, 0, 0))))
      throw unsupported("this runtime has no native addon and compiles no WebAssembly");
    throw new Error(
      "neither the native addon nor the WebAssembly engine could be loaded; reinstall the package with its optional dependencies, or in a checkout run `npm run build`",
    );
  }
}

/** @type {(load: () => string) => Engine} */
export function openWasm(load) {
  const compiled = compile(load);
  /** @type {Engine["call"] | undefined} */
  let idle;
  return {
    call(request) {
      // A trap or a stopped script leaves an instance in an unknown state, so only one that returns is kept.
      const run = idle ?? instantiate(compiled);
      idle = undefined;
      const reply = run(request);
      idle = run;
      return reply;
    },
  };
}

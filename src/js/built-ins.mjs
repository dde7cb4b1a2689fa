// Node's built-in modules, reached in ways that survive bundling.

import { bundledNodeModule, FORMAT } from "./built.mjs";

/** @typedef {Pick<typeof import("node:module"), "createRequire">} NodeModule */
/**
 * @typedef {{
 *   buffer: typeof import("node:buffer"), fs: typeof import("node:fs"), module: NodeModule,
 *   path: typeof import("node:path"), tty: typeof import("node:tty"), url: typeof import("node:url"),
 *   zlib: typeof import("node:zlib"), "node:sea": typeof import("node:sea"),
 * }} BuiltIns
 */

/** @returns {NodeModule} */
function nodeModule() {
  try {
    // Inside `try`, a bundler for the web lets it pass.
    if (FORMAT === "commonjs") return require("node:module");
  } catch {
    // A bundle that is an ES module has no `require`.
  }
  return bundledNodeModule() ?? process.mainModule?.require("module");
}

/** @type {<Name extends keyof BuiltIns>(name: Name) => BuiltIns[Name]} */
export const builtIn = (name) =>
  /** @type {any} */ (process.getBuiltinModule?.(name) ?? nodeModule().createRequire(process.execPath)(name));

/**
 * Repeats a read or write while a non-blocking descriptor is not ready.
 * @param {() => number} transfer
 */
export function whenReady(transfer) {
  for (;;) {
    try {
      return transfer();
    } catch (error) {
      if (/** @type {NodeJS.ErrnoException} */ (error).code !== "EAGAIN") throw error;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 2);
    }
  }
}

/**
 * What an action returns, or nothing where it throws.
 * @type {<T>(action: () => T) => T | undefined}
 */
export function attempt(action) {
  try {
    return action();
  } catch {
    return undefined;
  }
}

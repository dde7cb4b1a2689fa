// What the runtime offers, reached in ways that survive bundling and never make Deno prompt.

/** @import { BuiltIns } from "./types.js" */

import { bundledNodeModule, FORMAT } from "./built.mjs";

/** In a build for the web, Vite replaces `process.env` with `{}` unless `process` is a local name. */
export function ownEnv() {
  const { process } = globalThis;
  return process?.env;
}

/**
 * Deno stops and prompts for what it has not been granted, so everything that needs a permission asks here first.
 * @param {{ name: string, path?: string, variable?: string }} permission
 */
export function isPermitted(permission) {
  return !process.versions?.deno || globalThis.Deno?.permissions.querySync(permission).state === "granted";
}

/** @type {<Name extends keyof BuiltIns>(name: Name) => BuiltIns[Name]} */
export function builtIn(name) {
  return /** @type {any} */ (process.getBuiltinModule?.(name) ?? requireBuiltIn(name));
}

/** @type {NodeJS.Require | undefined} */
let nodeRequire;

/** Before Node 20.16, only `node:module` leads to the other built-in modules. @param {string} name */
function requireBuiltIn(name) {
  const { emitWarning } = process;
  // A program that runs from a start-up snapshot warns of `node:module`, although it works by then.
  Reflect.set(process, "emitWarning", () => {});
  try {
    nodeRequire ??= nodeModule().createRequire(process.execPath);
    return nodeRequire(name);
  } finally {
    Reflect.set(process, "emitWarning", emitWarning);
  }
}

/** @returns {BuiltIns["module"]} */
function nodeModule() {
  try {
    // Inside `try`, a bundler for the web accepts this `require`.
    if (FORMAT === "commonjs") return require("node:module");
  } catch {
    // A bundle that is an ES module has no `require`.
  }
  return bundledNodeModule() ?? process.mainModule?.require("module");
}

/** Repeats a read or write while a non-blocking descriptor is not ready. @param {() => number} transfer */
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

/** What an action returns, or `undefined` if it throws. @type {<T>(action: () => T) => T | undefined} */
export function attempt(action) {
  try {
    return action();
  } catch {
    return undefined;
  }
}

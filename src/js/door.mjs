// The one place that chooses who answers: the addon, else WebAssembly, else the variables alone.
// Rare cases have functions of their own, since V8 compiles a function only when it is first called.

/** @import * as Api from "../../index.js" */
/** @import { Detecting, Engine, Hooks, Opened, Operation } from "./types.js" */

import { openInstalled } from "./addon.mjs";
import { builtIn } from "./built-ins.mjs";
import { ownEnv } from "./own-env.mjs";
import { loadCustom, loadEngineWasm, loadFallbacks, ownFolder } from "./parts.mjs";
import { isPermitted } from "./permissions.mjs";

/** In the core's words. */
const NO_ANCESTORS = "ancestors were not read: without the native addon that takes a readable /proc";

/** Our own failure, which detection reports as a warning. */
export class EngineError extends Error {}

/** @type {Opened} */
let opened = { isPassing: true };
/** @type {Engine | undefined} */
let wasm;

/** Why the addon did not load although it is there: one warning, or none. */
export const addonWarnings = () => (opened.fault ? [`the native addon did not load: ${opened.fault}`] : []);

/** @type {<Part>(load: () => Part) => Part} */
export function part(load) {
  try {
    return load();
  } catch (error) {
    throw new EngineError(`the package could not be loaded: ${Object(error).code}`);
  }
}

/** Node aborts when it saves an addon in a start-up snapshot. The flags come first, since `v8` is slow to load. */
function refuseStartupSnapshot() {
  const hasFlag = ["snapshot", "-sea"].some((word) => `${process.execArgv}`.includes(word));
  if (hasFlag && builtIn("v8").startupSnapshot?.isBuildingSnapshot())
    throw new EngineError("no engine runs while Node builds a start-up snapshot");
}

/** It throws where no engine may run. */
function findAddon() {
  if (!opened.isPassing) return opened.addon;
  // Both engines need Node's interfaces, which Bun and Deno have too.
  if (!globalThis.process?.versions?.node) throw new EngineError("this runtime is not Node");
  if (process.execArgv?.length) refuseStartupSnapshot();
  if (process.versions.deno && !isPermitted({ name: "ffi" })) return undefined;
  const folder = ownFolder();
  const failures = new Map();
  opened = (folder && openInstalled(folder, failures)) || part(loadFallbacks).searchAddon(folder, failures);
  return opened.addon;
}

/** @param {() => string} load */
function findWasm(load) {
  wasm ??= part(loadFallbacks).openWasm(load);
  if (!wasm) throw new EngineError(part(loadFallbacks).whyNoWasm());
  return wasm;
}

/** @type {Hooks["matcher"]} */
const matcher = (signal, key) => part(loadCustom).matcher(signal, key);

/** Deno would prompt for a variable that it has not granted. */
function grantedProcess() {
  if (isPermitted({ name: "env" })) return process;
  return { env: part(loadFallbacks).grantedVariables() };
}

/**
 * Carries one call to an engine and back.
 * @param {Operation} operation
 * @param {unknown[]} args
 * @param {Hooks} [hooks]
 * @param {() => string} [loadWasm] The module that serves without the addon.
 * @returns {any}
 */
export function ask(operation, args, hooks, loadWasm = loadEngineWasm) {
  const engine = findAddon() ?? findWasm(loadWasm);
  let reply;
  try {
    reply = engine[operation](
      ...args,
      // The caller's realm. Jest has one for each test file, and they share the addon.
      { process: process.versions.deno ? grantedProcess() : process, JSON },
      // Without a prototype, no hook can come from what someone has added to `Object.prototype`.
      { __proto__: null, matcher, ...hooks },
    );
  } catch (failure) {
    throw errorFor(Object(failure));
  }
  if (reply === undefined) throw new EngineError("the engine failed: it gave no answer");
  return reply;
}

/**
 * The errors are made anew, so that they belong to the caller's realm.
 * @param {{ code?: string, message: string, cause?: unknown }} failure
 */
function errorFor({ code, message, cause }) {
  if (code === "Thrown") return cause;
  if (code === "InvalidArg") return new TypeError(message);
  if (code === "Refused") return new Error([message, ...addonWarnings()].join("; "));
  return new EngineError(`the engine failed: ${message}`);
}

/**
 * Like `ask`, but where no engine can answer, the variables do.
 * @param {Detecting} operation
 * @param {Api.DetectAgentOptions | undefined} options
 * @param {(options: Api.DetectAgentOptions) => Hooks | undefined} hooksFor
 * @returns {any}
 */
export function detect(operation, options, hooksFor) {
  try {
    if (findAddon()) return ask(operation, [options], options && hooksFor(options));
    return withoutAddon(operation, options, hooksFor);
  } catch (error) {
    if (!(error instanceof EngineError)) throw error;
    return withoutEngine(operation, options, error.message);
  }
}

/** @type {typeof detect} */
function withoutAddon(operation, options, hooksFor) {
  // Without /proc, as on macOS and Windows, compiling WebAssembly would take 10 ms to tell no more.
  if (options === undefined && part(loadFallbacks).hasOnlyVariables(operation)) {
    return part(loadFallbacks).fromVariables(operation, options, [...addonWarnings(), NO_ANCESTORS]);
  }
  const reply = ask(operation, [options], options && hooksFor(options));
  return opened.fault ? withAddonWarning(reply, options) : reply;
}

/** @type {(reply: any, options: Api.DetectAgentOptions | undefined) => unknown} */
function withAddonWarning(reply, { env = ownEnv(), snapshot } = {}) {
  // A call with a hand-made input gives the same result on every machine.
  if (snapshot || env !== ownEnv() || reply?.detected === undefined) return reply;
  return { ...reply, warnings: [...addonWarnings(), ...(reply.warnings ?? [])] };
}

/** @type {(operation: Detecting, options: Api.DetectAgentOptions | undefined, cause: string) => unknown} */
function withoutEngine(operation, options, cause) {
  let fallbacks;
  try {
    fallbacks = loadFallbacks();
  } catch {
    // Descriptors have run out, so not even the rules for variables can be loaded.
    const result = { detected: false, warnings: [`${cause}; nothing was read`] };
    return {
      detectAgent: result,
      explainDetection: { ...result, evidence: [] },
      isRunningFromAgent: false,
      // A guard that cannot look must not let a command pass.
      mayBeAgent: true,
      canPrompt: false,
      forwardAgentEnv: {},
      userAgentToken: undefined,
    }[operation];
  }
  const warnings = [...addonWarnings(), `${cause}; this answer is from variables alone`];
  return fallbacks.fromVariables(operation, options, warnings);
}

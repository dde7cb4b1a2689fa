// The one place that chooses who answers: the addon, else WebAssembly, else the variables alone.
// Rare cases have functions of their own, since V8 compiles a function only when it is first called.

/** @import { Detecting, Engine, Given, Opened, Operation, Reply } from "./types.js" */

import { openInstalled } from "./addon.mjs";
import { NO_OPTIONS } from "./options.mjs";
import { loadCustom, loadEngineWasm, loadFallbacks, ownFolder } from "./parts.mjs";
import { isPermitted } from "./permissions.mjs";
import { exchange, toJson } from "./route.mjs";

/** In the core's words. */
const NO_ANCESTORS = "ancestors were not read: without the native addon that takes a readable /proc";

/**
 * Our own failures, which detection reports as warnings, and whether each is by design.
 * Unlike `instanceof`, a look-up runs none of the caller's code, whatever that has thrown.
 * @type {WeakMap<any, boolean>}
 */
const engineErrors = /* @__PURE__ */ new WeakMap();

/** @param {unknown} thrown */
export const isEngineError = (thrown) => engineErrors.has(thrown);

/** @param {string} message */
function engineError(message, isByDesign = false) {
  const error = new Error(message);
  engineErrors.set(error, isByDesign);
  return error;
}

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
    throw engineError(`the package could not be loaded: ${Object(error).code}`);
  }
}

/** Node aborts when it saves an addon in a start-up snapshot. Asking `v8` would load modules that it warns of. */
function refuseStartupSnapshot() {
  if (process.execArgv.some((flag) => /^--(build.snapshot|build.sea|experimental.sea.config)/.test(flag)))
    throw engineError("no engine runs while Node builds a start-up snapshot", true);
}

/** It throws where no engine may run. */
function findAddon() {
  if (!opened.isPassing) return opened.addon;
  // Both engines need Node's interfaces, which Bun and Deno have too.
  if (!globalThis.process?.versions?.node) throw engineError("this runtime is not Node", true);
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
  if (wasm) return wasm;
  if (!part(loadFallbacks).compilesWasm())
    throw engineError("this runtime has no native addon and compiles no WebAssembly", true);
  throw engineError(
    "neither the native addon nor the WebAssembly engine could be loaded; reinstall the package with its optional dependencies, or in a checkout run `npm run build`",
  );
}

/** Sorts a call's options by how they reach the core. @param {Given} given */
function inputOf(given) {
  const { env, snapshot, agents, strategies, evidence, ancestors, input, output, ...options } = given;
  if (!snapshot && !agents && !evidence) return { env, options, data: { ancestors }, tests: [] };
  return { env, options, ...part(loadCustom).ownData(given, toJson) };
}

/** @param {Reply} reply */
function errorFor({ kind, value }) {
  if (kind === "wrong") return new TypeError(`${value}`);
  if (kind === "refused") return new Error([value, ...addonWarnings()].join("; "));
  return engineError(`the engine failed: ${value}`);
}

/**
 * An operation's result, from whichever engine there is.
 * @param {Operation} operation
 * @param {Given} [given]
 * @param {() => string} [loadWasm] The module that serves without the addon.
 * @returns {any}
 */
export function ask(operation, given = NO_OPTIONS, loadWasm = loadEngineWasm) {
  const input = given === NO_OPTIONS ? { env: undefined, options: {}, data: {}, tests: [] } : inputOf(given);
  const reply = exchange(findAddon() ?? findWasm(loadWasm), operation, input);
  if (reply.kind !== "result") throw errorFor(reply);
  return reply.value;
}

/**
 * Like `ask`, but where no engine can answer, the variables do.
 * @param {Detecting} operation
 * @param {Given} given
 * @param {(given: Given) => Given} withEvidence Runs the strategies, which need an engine too.
 * @returns {any}
 */
export function detect(operation, given, withEvidence) {
  try {
    return findAddon() ? ask(operation, withEvidence(given)) : withoutAddon(operation, given, withEvidence);
  } catch (error) {
    if (!engineErrors.has(error)) throw error;
    return withoutEngine(operation, given, /** @type {Error} */ (error));
  }
}

/** @type {typeof detect} */
function withoutAddon(operation, given, withEvidence) {
  const fallbacks = part(loadFallbacks);
  // On macOS and Windows, compiling WebAssembly would take 10 ms to tell no more.
  const isPlain = Object.keys(given).every((name) => name.endsWith("IsTerminal"));
  const result =
    isPlain && fallbacks.hasOnlyVariables(operation)
      ? fallbacks.fromVariables(operation, given, [NO_ANCESTORS])
      : ask(operation, withEvidence(given));
  return opened.fault ? fallbacks.afterAddonFailed(operation, given, result, addonWarnings()) : result;
}

/** @type {(operation: Detecting, given: Given, error: Error) => unknown} */
function withoutEngine(operation, given, error) {
  let fallbacks;
  try {
    fallbacks = loadFallbacks();
  } catch {
    // Descriptors have run out, so not even the rules for variables can be loaded.
    const unsure = { id: "unknown", reason: "could-not-look" };
    const result = { detected: false, unsure, warnings: [`${error.message}; nothing was read`] };
    return {
      detectAgent: result,
      explainDetection: { ...result, evidence: [] },
      mayBeAgent: true,
      canPrompt: false,
      forwardAgentEnv: { DETECT_AGENT_UNSURE: "unknown:could-not-look" },
      userAgentToken: undefined,
    }[operation];
  }
  const warnings = [...addonWarnings(), `${error.message}; this answer is from variables alone`];
  const result = fallbacks.fromVariables(operation, given, warnings);
  const isByDesign = engineErrors.get(error) && !opened.fault;
  return isByDesign ? result : fallbacks.afterEngineFailed(operation, given, result);
}

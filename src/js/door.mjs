// The one place that chooses who answers: the addon, else WebAssembly, else the variables alone.

/** @import * as Api from "../../index.js" */
/** @import { Search } from "./addon.mjs" */
/** @import { Detecting, Engine, Hooks, Operation, Realm } from "./types.js" */

import { openAddon } from "./addon.mjs";
import { attempt, builtIn, isPermitted } from "./built-ins.mjs";
import { loadCustom, loadEngineWasm, loadFallbacks } from "./parts.mjs";

const NO_ENGINE =
  "neither the native addon nor the WebAssembly engine could be loaded; reinstall the package with its optional dependencies, or in a checkout run `npm run build`";
/** In the core's words. */
const NO_ANCESTORS = "ancestors were not read: without the native addon that takes a readable /proc";

/** Our own failure, which detection reports as a warning. */
export class EngineError extends Error {}

/** @type {Search} */
let search = { isPassing: true };
/** @type {Engine | undefined} */
let wasm;

/** Why the addon did not load although it is there, as a warning. */
export const addonWarning = () => search.fault && `the native addon did not load: ${search.fault}`;

/** Node aborts when it saves an addon in a start-up snapshot. The flags come first, since `v8` is slow to load. */
const isBuildingSnapshot = () =>
  process.execArgv?.some((flag) => flag.includes("snapshot") || flag.includes("sea")) &&
  attempt(() => builtIn("v8").startupSnapshot.isBuildingSnapshot());

/** It throws where no engine may run. Both need Node's interfaces, which Bun and Deno have too. */
function findAddon() {
  if (search.addon) return search.addon;
  if (!globalThis.process?.versions?.node) throw new EngineError("this runtime is not Node");
  if (isBuildingSnapshot()) throw new EngineError("no engine runs while Node builds a start-up snapshot");
  if (search.isPassing) search = openAddon();
  return search.addon;
}

/** @type {<Part>(load: () => Part) => Part} */
export function part(load) {
  try {
    return load();
  } catch (error) {
    throw new EngineError(`the package could not be loaded: ${Object(error).code}`);
  }
}

/** @param {() => string} load */
function findWasm(load) {
  wasm ??= part(loadFallbacks).openWasm(load);
  if (wasm) return wasm;
  throw new EngineError(
    part(loadFallbacks).canCompile()
      ? NO_ENGINE
      : "this runtime has no native addon and compiles no WebAssembly",
  );
}

/** @returns {Realm} */
function ownRealm() {
  if (isPermitted({ name: "env" })) return { process, JSON };
  return { process: { env: part(loadFallbacks).ownEnvironment(["HOME", "USERPROFILE"]) }, JSON };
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
  const realm = ownRealm();
  /** @type {Hooks["matcher"]} */
  const matcher = (signal, key) => part(loadCustom).matcher(signal, key);
  let reply;
  try {
    // Without a prototype, no hook can come from what someone has added to `Object.prototype`.
    reply = engine[operation](...args, realm, { __proto__: null, matcher, ...hooks });
  } catch (error) {
    // The errors are made anew, so that they belong to the caller's realm.
    const { code, message, cause } = Object(error);
    if (code === "Thrown") throw cause;
    if (code === "InvalidArg") throw new TypeError(message);
    if (code === "Refused") throw new Error(search.fault ? `${message} (${addonWarning()})` : message);
    throw new EngineError(`the engine failed: ${message}`);
  }
  if (reply === undefined) throw new EngineError("the engine failed: it gave no answer");
  return reply;
}

/**
 * Like `ask`, but where no engine can answer, the variables do.
 * @param {Detecting} operation
 * @param {Api.DetectAgentOptions | undefined} options
 * @param {(options: Api.DetectAgentOptions | undefined) => Hooks | undefined} makeHooks
 * @returns {any}
 */
export function detect(operation, options, makeHooks) {
  try {
    // Without /proc, as on macOS and Windows, compiling WebAssembly would take 10 ms to tell no more.
    if (!findAddon() && options === undefined && part(loadFallbacks).hasOnlyVariables(operation)) {
      return fromVariables(operation, options, NO_ANCESTORS);
    }
    const reply = ask(operation, [options], makeHooks(options));
    // A call with a hand-made input gives the same result on every machine.
    const isLive = search.fault && !options?.snapshot && (options?.env ?? process.env) === process.env;
    return isLive && "detected" in Object(reply) ? withWarnings(reply, addonWarning()) : reply;
  } catch (error) {
    if (!(error instanceof EngineError)) throw error;
    // Where descriptors have run out, not even the rules for variables can be loaded.
    const outcome = attempt(loadFallbacks) ? "this answer is from variables alone" : "nothing was read";
    return fromVariables(operation, options, `${error.message}; ${outcome}`);
  }
}

/** @type {(result: Api.DetectionResult, ...warnings: (string | undefined)[]) => Api.DetectionResult} */
const withWarnings = (result, ...warnings) => ({
  ...result,
  warnings: [...warnings, ...(result.warnings ?? [])].filter((warning) => warning !== undefined),
});

/** @type {(operation: Detecting, options: Api.DetectAgentOptions | undefined, warning: string) => unknown} */
function fromVariables(operation, options, warning) {
  const { snapshot, env = snapshot && (snapshot.env ?? {}), minConfidence } = options ?? {};
  const variables = attempt(loadFallbacks)?.variables;
  if (operation === "canPrompt") return !snapshot && !!variables?.canPrompt({ env, minConfidence });
  const result = variables?.detectAgent({ env, minConfidence }) ?? { detected: false };
  if (operation === "isRunningFromAgent") return result.detected;
  if (operation === "forwardAgentEnv") return result.agent ? { AI_AGENT: result.agent.id } : {};
  if (operation === "userAgentToken") return result.agent && `AI-Agent/${result.agent.id}`;
  const warned = withWarnings(result, addonWarning(), warning);
  return operation === "explainDetection" ? { ...warned, evidence: [] } : warned;
}

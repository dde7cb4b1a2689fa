// The one place that chooses who answers: the addon, else WebAssembly, else the variables alone.
// An engine that has opened is kept. A failure is not, so the next call tries again.

/** @import { Detection, Engine, Opened, Operation, Options } from "../types.js" */

import { loadCode, loadWasm, ownFolder } from "../on-demand/load.mjs";
import { NO_OPTIONS } from "../options.mjs";
import { attempt, isPermitted, ownEnv } from "../runtime.mjs";
import { openInstalled } from "./addon.mjs";
import { engineError, isEngineError } from "./error.mjs";
import { answerFromNothing } from "./no-answer.mjs";
import { parse, request } from "./request.mjs";

/** The result of the last attempt to open the addon. @type {Opened} */
let opened = {};
/** @type {Engine | undefined} */
let wasm;

/** Why no engine may run at present, if so. */
function whyNoEngine() {
  // Both engines need Node's interfaces, which Bun and Deno have too.
  if (!globalThis.process?.versions?.node) return "this runtime is not Node";
  // Node aborts when it saves an addon in a snapshot. Asking `v8` would load modules that it warns of.
  if (process.execArgv?.some((flag) => /^--(build.snapshot|build.sea|experimental.sea.config)/.test(flag)))
    return "no engine runs while Node builds a start-up snapshot";
}

export function findAddon() {
  if (opened.addon || whyNoEngine() || !isPermitted({ name: "ffi" })) return opened.addon;
  const folder = ownFolder();
  /** @type {Record<string, Opened>} */
  const tried = {};
  // After a fault only the search runs, because it knows which files the system has blocked.
  const installed = folder && !opened.fault && openInstalled(folder, tried);
  opened = installed || (attempt(() => loadCode().searchAddon(folder, tried)) ?? {});
  return opened.addon;
}

/** @param {() => string} load Gives the module. The command has a larger one than the library. */
export function findWasm(load = loadWasm) {
  const obstacle = whyNoEngine();
  if (obstacle) throw engineError(obstacle, true);
  wasm ??= loadCode().openWasm(load);
  if (wasm) return wasm;
  if (!loadCode().compilesWasm())
    throw engineError("this runtime has no native addon and compiles no WebAssembly", true);
  throw engineError(
    "neither the native addon nor the WebAssembly engine could be loaded; reinstall the package with its optional dependencies, or in a checkout run `npm run build`",
  );
}

/** Why the addon did not load although it is there: one warning, or none. */
export const addonWarnings = () => (opened.fault ? [`the native addon did not load: ${opened.fault}`] : []);

/**
 * An operation's result. It throws if no engine can answer.
 * @type {(operation: Operation, options?: Options, engine?: Engine) => any}
 */
export function ask(operation, options = NO_OPTIONS, engine = findAddon() ?? findWasm()) {
  const { kind, value } = request(engine, operation, options, Boolean(opened.fault));
  if (kind === "result") return value;
  if (kind === "wrong") throw new TypeError(`${value}`);
  if (kind === "refused") throw new Error([value, ...addonWarnings()].join("; "));
  throw engineError(`the engine failed: ${value}`);
}

/** Runs the caller's strategies, if any, and adds what they find to the options. @param {Options} options */
export const withEvidence = (options) =>
  options.strategies ? loadCode().runStrategies(options, ask) : options;

/**
 * Like `ask`, but if no engine can answer, the variables do.
 * @type {(operation: Detection, options: Options) => any}
 */
export function detect(operation, options) {
  const addon = findAddon();
  const direct = options === NO_OPTIONS && addon?.[operation];
  try {
    if (direct && isPermitted({ name: "env" })) return direct(ownEnv(), parse);
  } catch {
    // Fall back to a request, which will fail in the same way and report that as a warning.
  }
  return detectByRequest(operation, options, addon);
}

/** @type {(operation: Detection, options: Options, addon?: Engine) => any} */
function detectByRequest(operation, options, addon) {
  try {
    const engine = addon ?? findWasm();
    const result = ask(operation, withEvidence(options), engine);
    // With a snapshot or an `env` of its own, a call gives the same result on every machine.
    const isLive = !options.snapshot && (options.env ?? ownEnv()) === ownEnv();
    if (!opened.fault || !isLive || result?.detected === undefined) return result;
    return { ...result, warnings: [...addonWarnings(), ...(result.warnings ?? [])] };
  } catch (error) {
    if (!isEngineError(error)) throw error;
    const code = attempt(loadCode);
    if (!code) return answerFromNothing(operation, error.message);
    const warnings = [...addonWarnings(), `${error.message}; this answer is from variables alone`];
    return code.answerFromVariables(operation, options, warnings, !error.isExpected || Boolean(opened.fault));
  }
}

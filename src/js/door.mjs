// The one place that chooses who answers: the addon, else WebAssembly, else the variables alone.
// Rare cases have functions of their own, since V8 compiles a function only when it is first called.

/** @import { Detecting, Engine, Given, Opened, Operation } from "./types.js" */

import { openInstalled } from "./addon.mjs";
import { builtIn } from "./built-ins.mjs";
import { ownEnv } from "./own-env.mjs";
import { loadCustom, loadEngineWasm, loadFallbacks, ownFolder } from "./parts.mjs";
import { isPermitted } from "./permissions.mjs";
import { EngineError, exchange } from "./route.mjs";

/** In the core's words. */
const NO_ANCESTORS = "ancestors were not read: without the native addon that takes a readable /proc";
const COULD_NOT_LOOK = { id: "unknown", reason: "could-not-look" };

/** No engine runs here by design, so nothing has failed. */
class NoEngine extends EngineError {}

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
    throw new NoEngine("no engine runs while Node builds a start-up snapshot");
}

/** It throws where no engine may run. */
function findAddon() {
  if (!opened.isPassing) return opened.addon;
  // Both engines need Node's interfaces, which Bun and Deno have too.
  if (!globalThis.process?.versions?.node) throw new NoEngine("this runtime is not Node");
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
    throw new NoEngine("this runtime has no native addon and compiles no WebAssembly");
  throw new EngineError(
    "neither the native addon nor the WebAssembly engine could be loaded; reinstall the package with its optional dependencies, or in a checkout run `npm run build`",
  );
}

/**
 * An operation's result, from whichever engine there is.
 * @param {Operation} operation
 * @param {Given} [given]
 * @param {() => string} [loadWasm] The module that serves without the addon.
 * @returns {any}
 */
export function ask(operation, given = Object.create(null), loadWasm = loadEngineWasm) {
  const engine = findAddon() ?? findWasm(loadWasm);
  const own = given.snapshot || given.agents || given.evidence ? part(loadCustom).ownData(given) : undefined;
  const [kind, value] = exchange(engine, operation, given, own);
  if (kind === "result") return value;
  if (kind === "wrong") throw new TypeError(value);
  if (kind === "refused") throw new Error([value, ...addonWarnings()].join("; "));
  throw new EngineError(`the engine failed: ${value}`);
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
    if (!EngineError.is(error)) throw error;
    return withoutEngine(operation, given, error);
  }
}

/** Such a call gives the same result on every machine. @param {Given} given */
const isHandMade = ({ snapshot, env = ownEnv() }) => Boolean(snapshot) || env !== ownEnv();

/** @type {typeof detect} */
function withoutAddon(operation, given, withEvidence) {
  const fallbacks = part(loadFallbacks);
  // On macOS and Windows, compiling WebAssembly would take 10 ms to tell no more.
  const result =
    Object.keys(given).length === 0 && fallbacks.hasOnlyVariables(operation)
      ? fallbacks.fromVariables(operation, given, [NO_ANCESTORS])
      : ask(operation, withEvidence(given));
  if (!opened.fault || isHandMade(given)) return result;
  // Outside Linux, only the addon could have read the ancestors.
  const hasMissedThem = process.platform !== "linux" && given.includeProcessTree !== false;
  const told = hasMissedThem ? afterFailedLook(operation, result) : result;
  if (told?.detected === undefined) return told;
  return { ...told, warnings: [...addonWarnings(), ...(told.warnings ?? [])] };
}

/** @type {(operation: Detecting, given: Given, error: EngineError) => unknown} */
function withoutEngine(operation, given, error) {
  let fallbacks;
  try {
    fallbacks = loadFallbacks();
  } catch {
    // Descriptors have run out, so not even the rules for variables can be loaded.
    const result = { detected: false, warnings: [`${error.message}; nothing was read`] };
    /** @type {Partial<Record<Detecting, unknown>>} */
    const results = { detectAgent: result, explainDetection: { ...result, evidence: [] } };
    return afterFailedLook(operation, { ...results, canPrompt: false, forwardAgentEnv: {} }[operation]);
  }
  const warnings = [...addonWarnings(), `${error.message}; this answer is from variables alone`];
  const result = fallbacks.fromVariables(operation, given, warnings);
  // With hand-made variables and nothing else, an engine would have found no more.
  const { snapshot, agents, strategies, pid, includeProcessTree, parentProcessName } = given;
  const hasMore = snapshot || agents || strategies || pid || includeProcessTree || parentProcessName;
  const hasFailed = !(error instanceof NoEngine) || opened.fault;
  return hasFailed && (hasMore || !isHandMade(given)) ? afterFailedLook(operation, result) : result;
}

/**
 * A guard that could not look must not let a command pass, and "no agent" is then no sure answer.
 * @type {(operation: Detecting, result: any) => any}
 */
function afterFailedLook(operation, result) {
  if (operation === "mayBeAgent") return true;
  return result?.detected === false && !result.unsure ? { ...result, unsure: { ...COULD_NOT_LOOK } } : result;
}

// The package's entry. `index.d.ts` documents it.

/** @import * as Api from "../../index.js" */

import { AGENT_COUNT, FORMAT } from "./built.mjs";
import { attempt } from "./built-ins.mjs";
import { ask, detect, EngineError, part } from "./door.mjs";
import { lazyArray } from "./lazy-array.mjs";
import { loadCustom } from "./parts.mjs";

/** @type {typeof Api.defaultAgents | undefined} */
let agents;

function builtInAgents() {
  agents ??= lazyArray(AGENT_COUNT, () => loadCustom().readAgents());
  return agents;
}

// The array takes 0.3 ms to set up. CommonJS can put that off with a getter, and a bundler drops it if unused.
export const defaultAgents = FORMAT === "commonjs" ? [] : /* @__PURE__ */ builtInAgents();
if (FORMAT === "commonjs") {
  // Rollup assigns the export after this, which the setter ignores. Node's ES module loader would drop
  // a name that `Object.defineProperty` gives a getter.
  Reflect.defineProperty(exports, "defaultAgents", {
    enumerable: true,
    configurable: true,
    get: builtInAgents,
    set() {},
  });
}

/** @param {Api.DetectAgentOptions} options */
function hooksFor(options) {
  // That is `undefined`, unless someone has added the key to every object.
  if (options.strategies === Object({}).strategies) return undefined;
  return part(loadCustom).runStrategies(options, builtInAgents(), ask);
}

/** A strategy outside a detection has nowhere to put a warning, and finds nothing. @type {typeof ask} */
function askAlone(operation, args, hooks) {
  try {
    return ask(operation, args, hooks);
  } catch (error) {
    if (error instanceof EngineError) return [];
    throw error;
  }
}

/** @type {typeof Api.detectAgent} */
export const detectAgent = (options) => detect("detectAgent", options, hooksFor);
/** @type {typeof Api.isRunningFromAgent} */
export const isRunningFromAgent = (options) => detect("isRunningFromAgent", options, hooksFor);
/** @type {typeof Api.mayBeAgent} */
export const mayBeAgent = (options) => detect("mayBeAgent", options, hooksFor);
/** @type {typeof Api.canPrompt} */
export const canPrompt = (options) => detect("canPrompt", options, hooksFor);
/** @type {typeof Api.explainDetection} */
export const explainDetection = (options) => detect("explainDetection", options, hooksFor);
/** @type {typeof Api.forwardAgentEnv} */
export const forwardAgentEnv = (options) => detect("forwardAgentEnv", options, hooksFor);
/** @type {typeof Api.userAgentToken} */
export const userAgentToken = (options) => detect("userAgentToken", options, hooksFor) ?? undefined;
/** @type {typeof Api.agentEnvNames} */
export const agentEnvNames = () => ask("agentEnvNames", []);
/** @type {typeof Api.fingerprint} */
export const fingerprint = (options) => ask("fingerprint", [options], options && hooksFor(options));
/** @type {typeof Api.declareCli} */
export const declareCli = (id, options) => ask("declareCli", [id, options]);
/** @type {typeof Api.forgetCli} */
export const forgetCli = (options) => ask("forgetCli", [options]);
/** @type {typeof Api.normalizeTier} */
export const normalizeTier = (id) => ask("normalizeTier", [id ?? ""]);
/** @type {typeof Api.capabilitiesOf} */
export const capabilitiesOf = (id) => ask("capabilitiesOf", [id ?? ""]);

export class PsProcessReader {
  /** @param {number} pid */
  read(pid) {
    // Without an engine, no process can be read.
    return attempt(() => ask("readProcess", [pid])) ?? undefined;
  }
}

export class EnvironmentDetectionStrategy {
  name = "environment";

  /** @param {Api.DetectionContext} context */
  detect(context) {
    return part(loadCustom).gatherEnvironment(context, askAlone);
  }
}

export class ProcessTreeDetectionStrategy {
  name = "process-tree";

  /** @param {Api.ProcessReader} [reader] */
  constructor(reader = new PsProcessReader()) {
    this.reader = reader;
  }

  /** @param {Api.DetectionContext} context */
  detect(context) {
    return part(loadCustom).gatherProcesses(context, this.reader, askAlone);
  }
}

// A mark on the method, not `instanceof`: it holds across the ESM and CommonJS copies of this file,
// and a subclass that overrides the method loses it.
Object.assign(PsProcessReader.prototype.read, { [Symbol.for("agent-cli-detector.native-reader")]: true });

/** @param {boolean} [includeProcessTree] */
export function createDefaultStrategies(includeProcessTree = true) {
  return [
    new EnvironmentDetectionStrategy(),
    ...(includeProcessTree ? [new ProcessTreeDetectionStrategy()] : []),
  ];
}

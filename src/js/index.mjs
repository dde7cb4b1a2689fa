// The package's entry. `index.d.ts` documents it.

/** @import * as Api from "../../index.js" */
/** @import { Detecting, Given } from "./types.js" */

import { AGENT_COUNT, FORMAT } from "./built.mjs";
import { attempt, builtIn } from "./built-ins.mjs";
import { ask, detect, isEngineError, part } from "./door.mjs";
import { stubbedTerminal } from "./env/stubs.mjs";
import { lazyArray } from "./lazy-array.mjs";
import { isPid, readId, readOptions } from "./options.mjs";
import { loadCustom, loadFallbacks } from "./parts.mjs";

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

/** @param {Given} given */
const withEvidence = (given) =>
  given.strategies ? part(loadCustom).runStrategies(given, builtInAgents(), ask) : given;

/** @type {(operation: Detecting, options: unknown) => any} */
const detection = (operation, options) => detect(operation, readOptions(options, "detection"), withEvidence);

/** Where a test has changed a stream's `isTTY`, the core must hear of it. @param {Given} given */
function withStubs(given) {
  if (given.snapshot) return given;
  const [inputIsTerminal, outputIsTerminal] = [0, 1].map((fd) => stubbedTerminal(fd, () => builtIn("fs")));
  if (inputIsTerminal === undefined && outputIsTerminal === undefined) return given;
  return Object.assign(Object.create(null), { inputIsTerminal, outputIsTerminal }, given);
}

/** @type {(action: unknown, given: Given) => any} */
function askState(action, given) {
  const { stateDir, auditLog, session, forceRedetect, reason } = given;
  return ask({ state: { action, stateDir, auditLog, session, forceRedetect, reason } }, given);
}

/** A strategy outside a detection has nowhere to put a warning, and finds nothing. @type {typeof ask} */
function askAlone(operation, given) {
  try {
    return ask(operation, given);
  } catch (error) {
    if (isEngineError(error)) return [];
    throw error;
  }
}

/** @type {typeof Api.detectAgent} */
export const detectAgent = (options) => detection("detectAgent", options);
/** @type {typeof Api.isRunningFromAgent} */
export const isRunningFromAgent = (options) => detectAgent(options).detected;
/** @type {typeof Api.canPrompt} */
export const canPrompt = (options) =>
  detect("canPrompt", withStubs(readOptions(options, "detection", "prompt")), withEvidence);
/** @type {typeof Api.explainDetection} */
export const explainDetection = (options) => detection("explainDetection", options);
/** @type {typeof Api.forwardAgentEnv} */
export const forwardAgentEnv = (options) => detection("forwardAgentEnv", options);
/** @type {typeof Api.userAgentToken} */
export const userAgentToken = (options) =>
  detect("userAgentToken", readOptions(options, "detection", "token"), withEvidence) ?? undefined;
/** @type {typeof Api.findAgent} */
export const findAgent = (text) => part(loadFallbacks).findAgent(text);
/** @type {typeof Api.agentEnvNames} */
export const agentEnvNames = () => ask("agentEnvNames");
/** @type {typeof Api.fingerprint} */
export const fingerprint = (options) =>
  askState("fingerprint", withEvidence(readOptions(options, "detection", "state", "fingerprint")));
/** @type {typeof Api.declareCli} */
export const declareCli = (id, options) =>
  askState({ declare: readId(id) }, readOptions(options, "state", "declaration"));
/** @type {typeof Api.forgetCli} */
export const forgetCli = (options) => askState("forget", readOptions(options, "state"));
/** @type {typeof Api.normalizeTier} */
export const normalizeTier = (id) => ask({ normalizeTier: readId(id ?? "") });
/** @type {typeof Api.capabilitiesOf} */
export const capabilitiesOf = (id) => ask({ capabilitiesOf: readId(id ?? "") });

/** @type {typeof Api.mayBeAgent} */
export function mayBeAgent(options) {
  const given = readOptions(options, "detection");
  if (detect("mayBeAgent", given, withEvidence)) return true;
  // A guard only gains from strategies, so it also looks without them.
  return given.strategies ? detect("mayBeAgent", given, (same) => same) : false;
}

export class PsProcessReader {
  /** @param {number} pid */
  read(pid) {
    // Without an engine, no process can be read.
    return isPid(pid) ? (attempt(() => ask({ readProcess: pid })) ?? undefined) : undefined;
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

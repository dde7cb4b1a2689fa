// The package's entry. `index.d.ts` documents it.
// Each export checks its options, and passes them to `engine/choose.mjs`.

/** @import * as Api from "../../index.js" */
/** @import { Options } from "./types.js" */

import { lazyAgents } from "./default-agents.mjs";
import { ask, detect, withEvidence } from "./engine/choose.mjs";
import { isEngineError } from "./engine/error.mjs";
import { stubbedTerminal } from "./env/stubs.mjs";
import { loadCode } from "./on-demand/load.mjs";
import {
  declarationChecks,
  detectionChecks,
  fingerprintChecks,
  isPid,
  promptChecks,
  readId,
  readOptions,
  stateChecks,
  tokenChecks,
} from "./options.mjs";
import { attempt, builtIn } from "./runtime.mjs";

export const defaultAgents = /* @__PURE__ */ lazyAgents();

/** @param {Api.DetectAgentOptions} [options] */
export const detectAgent = (options) => detect("detectAgent", readOptions(options, detectionChecks));
/** @type {typeof Api.isRunningFromAgent} */
export const isRunningFromAgent = (options) =>
  detect("isRunningFromAgent", readOptions(options, detectionChecks));
/** @type {typeof Api.mayBeAgent} */
export const mayBeAgent = (options) => guard("mayBeAgent", options);
/** @type {typeof Api.suspectedAgent} */
export const suspectedAgent = (options) => guard("suspectedAgent", options) ?? undefined;

/**
 * The caller's strategies only add to what a guard finds, so it also looks without them.
 * @type {(operation: "mayBeAgent" | "suspectedAgent", given: unknown) => any}
 */
function guard(operation, given) {
  const options = readOptions(given, detectionChecks);
  const found = detect(operation, options);
  if (found || !options.strategies) return found;
  return detect(operation, Object.assign(options, { strategies: undefined }));
}

/** @type {typeof Api.canPrompt} */
export function canPrompt(given) {
  const options = readOptions(given, detectionChecks, promptChecks);
  // The core asks the system, unless the caller gave a stream or a test has set `isTTY` on a standard one.
  const [inputIsTerminal, outputIsTerminal] = [options.input, options.output].map((stream, descriptor) => {
    if (stream) return stream.isTTY === true;
    return options.snapshot ? undefined : stubbedTerminal(descriptor, () => builtIn("fs"));
  });
  return detect(
    "canPrompt",
    Object.assign(Object.create(null), options, { inputIsTerminal, outputIsTerminal }),
  );
}

/** @param {Api.DetectAgentOptions} [options] */
export const explainDetection = (options) =>
  detect("explainDetection", readOptions(options, detectionChecks));
/** @type {typeof Api.forwardAgentEnv} */
export const forwardAgentEnv = (options) => detect("forwardAgentEnv", readOptions(options, detectionChecks));
/** @type {typeof Api.userAgentToken} */
export const userAgentToken = (options) =>
  detect("userAgentToken", readOptions(options, detectionChecks, tokenChecks)) ?? undefined;

/** @type {typeof Api.findAgent} */
export function findAgent(text) {
  const code = attempt(loadCode);
  if (code) return code.findAgent(text);
  // Under a mock of `fs`, or with no descriptor left, the addon can still answer.
  return attempt(() => ask({ findAgent: text })) ?? undefined;
}

/** @type {typeof Api.agentEnvNames} */
export const agentEnvNames = () => ask("agentEnvNames");

/** @type {(action: unknown, options: Options) => any} */
function askState(action, options) {
  const { stateDir, auditLog, session, forceRedetect, reason } = options;
  return ask({ state: { action, stateDir, auditLog, session, forceRedetect, reason } }, options);
}

/** @type {typeof Api.fingerprint} */
export const fingerprint = (options) =>
  askState("fingerprint", withEvidence(readOptions(options, fingerprintChecks)));
/** @type {typeof Api.declareCli} */
export const declareCli = (id, options) =>
  askState({ declare: readId(id) }, readOptions(options, declarationChecks));
/** @type {typeof Api.forgetCli} */
export const forgetCli = (options) => askState("forget", readOptions(options, stateChecks));
/** @type {typeof Api.normalizeTier} */
export const normalizeTier = (id) => ask({ normalizeTier: readId(id ?? "") });
/** @type {typeof Api.capabilitiesOf} */
export const capabilitiesOf = (id) => ask({ capabilitiesOf: readId(id ?? "") });

/** A strategy that is called outside a detection has nowhere to put a warning, and finds nothing. @type {typeof ask} */
function askOrFindNothing(operation, options) {
  try {
    return ask(operation, options);
  } catch (error) {
    if (isEngineError(error)) return [];
    throw error;
  }
}

export class PsProcessReader {
  /** @param {number} pid */
  read(pid) {
    // Without an engine, no process can be read.
    return isPid(pid) ? (attempt(() => ask({ readProcess: pid })) ?? undefined) : undefined;
  }
}

// A mark on the method, not `instanceof`: it holds across the ESM and CommonJS copies of this file,
// and a subclass that overrides the method loses it.
Object.assign(PsProcessReader.prototype.read, { [Symbol.for("agent-cli-detector.native-reader")]: true });

export class EnvironmentDetectionStrategy {
  name = "environment";

  /** @param {Api.DetectionContext} context */
  detect(context) {
    return attempt(loadCode)?.gatherEnvironment(context, askOrFindNothing) ?? [];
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
    return attempt(loadCode)?.gatherProcesses(context, this.reader, askOrFindNothing) ?? [];
  }
}

/** @param {boolean} [includeProcessTree] */
export function createDefaultStrategies(includeProcessTree = true) {
  const environment = new EnvironmentDetectionStrategy();
  return includeProcessTree ? [environment, new ProcessTreeDetectionStrategy()] : [environment];
}

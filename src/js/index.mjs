// The package's entry. `index.d.ts` documents it, and `engine/choose.mjs` finds who answers.

/** @import * as Api from "../../index.js" */

import { answer, ask, detect, replyTo } from "./engine/choose.mjs";
import { stubbedTerminal } from "./env/stubs.mjs";
import { loadCode } from "./on-demand/load.mjs";
import { detectionChecks, isPid, promptChecks, readOptions, tokenChecks } from "./options.mjs";
import { attempt, builtIn } from "./runtime.mjs";

export { defaultAgents } from "./default-agents.mjs";
export { capabilitiesOf, declareCli, fingerprint, forgetCli, normalizeTier } from "./fingerprint.mjs";

/** @param {Api.DetectAgentOptions} [options] */
export const detectAgent = (options) => detect("detectAgent", options);
/** @type {typeof Api.isRunningFromAgent} */
export const isRunningFromAgent = (options) => detect("isRunningFromAgent", options);
/** @type {typeof Api.mayBeAgent} */
export const mayBeAgent = (options) => detect("mayBeAgent", options);
/** @type {typeof Api.suspectedAgent} */
export const suspectedAgent = (options) => detect("suspectedAgent", options);
/** @param {Api.DetectAgentOptions} [options] */
export const explainDetection = (options) => detect("explainDetection", options);
/** @type {typeof Api.forwardAgentEnv} */
export const forwardAgentEnv = (options) => detect("forwardAgentEnv", options);
/** @type {typeof Api.userAgentToken} */
export const userAgentToken = (options) => detect("userAgentToken", options, tokenChecks);
/** @type {typeof Api.agentEnvNames} */
export const agentEnvNames = () => ask("agentEnvNames");

/** @type {typeof Api.canPrompt} */
export function canPrompt(given) {
  const options = readOptions(given, detectionChecks, promptChecks);
  // The core asks the system, unless the caller gave a stream or a test has set `isTTY` on a standard one.
  const [inputIsTerminal, outputIsTerminal] = [options.input, options.output].map((stream, descriptor) => {
    if (stream) return stream.isTTY === true;
    return options.snapshot ? undefined : stubbedTerminal(descriptor, builtIn);
  });
  return answer("canPrompt", { __proto__: null, ...options, inputIsTerminal, outputIsTerminal });
}

/** @type {typeof Api.findAgent} */
export function findAgent(text) {
  const code = attempt(loadCode);
  // Under a mock of `fs`, or with no descriptor left, the addon can still answer.
  return code ? code.findAgent(text) : attempt(() => ask({ findAgent: text }));
}

export class PsProcessReader {
  /** @param {number} pid */
  read(pid) {
    // Without an engine, no process can be read.
    return isPid(pid) ? attempt(() => ask({ readProcess: pid })) : undefined;
  }
}

// A mark on the method, not `instanceof`: it holds across the ESM and CommonJS copies of this file,
// and a subclass that overrides the method loses it.
Object(PsProcessReader.prototype.read)[Symbol.for("agent-cli-detector.native-reader")] = true;

export class EnvironmentDetectionStrategy {
  name = "environment";

  /** @param {Api.DetectionContext} context */
  detect(context) {
    return attempt(loadCode)?.gatherEnvironment(context, replyTo) ?? [];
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
    return attempt(loadCode)?.gatherProcesses(context, this.reader, replyTo) ?? [];
  }
}

/** @param {boolean} [includeProcessTree] */
export function createDefaultStrategies(includeProcessTree = true) {
  const environment = new EnvironmentDetectionStrategy();
  return includeProcessTree ? [environment, new ProcessTreeDetectionStrategy()] : [environment];
}

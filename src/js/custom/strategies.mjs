// Runs the caller's strategies. Built-in, wrapped and custom ones take the same route: each returns
// evidence, and the engine judges it all together.

/** @import * as Api from "../../../index.js" */
/** @import { Hooks, Operation } from "../types.js" */
/** @typedef {(operation: Operation, args: unknown[], hooks: Hooks) => Api.DetectionEvidence[]} Ask */
/** @typedef {{ options: Api.DetectAgentOptions, context: Api.DetectionContext, hooks: Hooks, ask: Ask }} Run */

import { ownEnv } from "../own-env.mjs";

const NATIVE_READER = Symbol.for("agent-cli-detector.native-reader");
const DEFAULT_DEPTH = 64;

/**
 * The detection whose strategies are running. A context has no room for its snapshot and other options,
 * so a built-in strategy finds them here, however it was wrapped and whichever entry it is from.
 * @type {Run | undefined}
 */
let current;

/**
 * @param {Api.DetectAgentOptions} options
 * @param {readonly Api.AgentDefinition[]} defaultAgents
 * @param {Ask} ask
 * @returns {Hooks} What the engine needs to judge the strategies' evidence.
 */
export function runStrategies(options, defaultAgents, ask) {
  const { strategies } = options;
  if (!Array.isArray(strategies) || !Array.from(strategies).every((it) => typeof it?.detect === "function"))
    throw new TypeError("strategies: expected an array of objects with a detect method");

  const { snapshot, env = ownEnv(), pid = process.pid, maxProcessDepth = DEFAULT_DEPTH } = options;
  const agents = options.agents ?? defaultAgents;
  const context = { env: snapshot ? (snapshot.env ?? {}) : env, pid, agents, maxProcessDepth };
  const outer = current;
  /** @type {Run} */
  const run = { options, context, hooks: {}, ask };
  current = run;
  try {
    const evidence = strategies.map((strategy) => strategy.detect({ ...context }));
    return { ...run.hooks, evidence };
  } finally {
    current = outer;
  }
}

/**
 * The running detection's options, with whatever a wrapper has changed in the context.
 * @param {Api.DetectionContext} context
 * @returns {Api.DetectAgentOptions}
 */
function optionsFor({ env, pid, agents, maxProcessDepth }) {
  if (!current) return { env, pid, agents, maxProcessDepth };
  const { options, context: given } = current;
  const { snapshot, processes, parentProcessName, checkFilesystem } = options;
  return {
    env: snapshot ? undefined : env,
    snapshot: snapshot && env !== given.env ? { ...snapshot, env } : snapshot,
    pid: pid === given.pid ? options.pid : pid,
    agents: agents === given.agents ? options.agents : agents,
    includeProcessTree: options.includeProcessTree ?? options.experimentalProcessTree,
    maxProcessDepth,
    processes,
    parentProcessName,
    checkFilesystem,
  };
}

/** @type {(context: Api.DetectionContext, askAlone: Ask) => Api.DetectionEvidence[]} */
export function gatherEnvironment(context, askAlone) {
  const options = { ...optionsFor(context), includeProcessTree: false };
  const found = (current?.ask ?? askAlone)("gatherEnvironment", [options], {});
  return found.map((item) => ({ ...item, strategy: "environment" }));
}

/** @type {(context: Api.DetectionContext, reader: Api.ProcessReader, askAlone: Ask) => Api.DetectionEvidence[]} */
export function gatherProcesses(context, reader, askAlone) {
  const options = optionsFor(context);
  const read = readFunction(reader);
  if (current) current.hooks = { read, walk: { pid: options.pid, maxProcessDepth: options.maxProcessDepth } };
  const found = (current?.ask ?? askAlone)("gatherProcesses", [options], { read });
  return found.map((item) => ({ ...item, strategy: "process-tree" }));
}

/**
 * Asks the caller's reader once for each process, though the engine walks twice.
 * @param {Api.ProcessReader} reader
 * @returns {Hooks["read"]} Nothing for the native reader, since the engine reads more by itself.
 */
function readFunction(reader) {
  if (typeof reader?.read !== "function")
    throw new TypeError("reader: expected an object with a read method");
  if (NATIVE_READER in reader.read) return undefined;
  /** @type {Map<number, Api.ProcessInfo | undefined>} */
  const answers = new Map();
  return (pid) => {
    if (!answers.has(pid)) answers.set(pid, reader.read(pid) ?? undefined);
    const info = answers.get(pid);
    if (info !== undefined && typeof info.command !== "string")
      throw new TypeError("reader.read(): expected { pid, ppid, command } or undefined");
    return info;
  };
}

// Runs the caller's strategies. Built-in, wrapped and custom ones take the same route: each returns
// evidence, and the engine judges it all together.

/** @import * as Api from "../../../index.js" */
/** @import { Given, Operation } from "../types.js" */
/** @typedef {(operation: Operation, given: Given) => Api.DetectionEvidence[]} Ask */
/** @typedef {{ given: Given, context: Api.DetectionContext, ask: Ask, walk: Given }} Run */

import { isPid, readOptions } from "../options.mjs";
import { ownEnv } from "../own-env.mjs";

const NATIVE_READER = Symbol.for("agent-cli-detector.native-reader");
const DEFAULT_DEPTH = 64;
const MAX_DEPTH = 1024;

/**
 * The detection whose strategies are running. A context has no room for its snapshot and other options,
 * so a built-in strategy finds them here, however it was wrapped and whichever entry it is from.
 * @type {Run | undefined}
 */
let current;

/**
 * @param {Given} given
 * @param {readonly Api.AgentDefinition[]} defaultAgents
 * @param {Ask} ask
 * @returns {Given} The options with which the engine judges the strategies' evidence.
 */
export function runStrategies(given, defaultAgents, ask) {
  const { snapshot, env = ownEnv(), pid = process.pid, maxProcessDepth = DEFAULT_DEPTH } = given;
  const listed = given.agents ?? defaultAgents;
  const agents = Array.isArray(listed) ? listed : Object(listed).agents;
  const context = { env: snapshot ? (snapshot.env ?? {}) : env, pid, agents, maxProcessDepth };
  const outer = current;
  // The rules must look at the chain that a strategy walked, and at none if none did.
  /** @type {Run} */
  const run = { given, context, ask, walk: { includeProcessTree: false, parentProcessName: undefined } };
  current = run;
  try {
    const evidence = given.strategies?.map((strategy) => strategy.detect({ ...context }));
    return Object.assign(Object.create(null), given, run.walk, { evidence });
  } finally {
    current = outer;
  }
}

/**
 * The running detection's options, with whatever a wrapper has changed in the context.
 * @type {(context: Api.DetectionContext) => Given}
 */
function optionsFor({ env, pid, agents, maxProcessDepth }) {
  const options = readOptions({ env, pid, agents, maxProcessDepth }, "detection");
  if (!current) return options;
  const { given, context } = current;
  const { snapshot, includeProcessTree, processes, parentProcessName, checkFilesystem } = given;
  return Object.assign(options, {
    snapshot: snapshot && env !== context.env ? { ...snapshot, env } : snapshot,
    pid: pid === context.pid ? given.pid : pid,
    agents: agents === context.agents ? given.agents : agents,
    maxProcessDepth: (maxProcessDepth === context.maxProcessDepth ? given : options).maxProcessDepth,
    includeProcessTree,
    processes,
    parentProcessName,
    checkFilesystem,
  });
}

/** @type {(context: Api.DetectionContext, askAlone: Ask) => Api.DetectionEvidence[]} */
export function gatherEnvironment(context, askAlone) {
  const options = Object.assign(optionsFor(context), { includeProcessTree: false });
  const found = (current?.ask ?? askAlone)("gatherEnvironment", options);
  return found.map((item) => ({ ...item, strategy: "environment" }));
}

/** @type {(context: Api.DetectionContext, reader: Api.ProcessReader, askAlone: Ask) => Api.DetectionEvidence[]} */
export function gatherProcesses(context, reader, askAlone) {
  if (typeof reader?.read !== "function")
    throw new TypeError("reader: expected an object with a read method");
  const options = optionsFor(context);
  // In place of the native reader the engine walks, since it reads more than a name.
  if (!(NATIVE_READER in reader.read) && !options.snapshot && options.includeProcessTree !== false)
    options.ancestors = commandsFrom(reader, options);
  const { pid, maxProcessDepth, ancestors } = options;
  if (current) current.walk = { pid, maxProcessDepth, ancestors };
  const found = (current?.ask ?? askAlone)("gatherProcesses", options);
  return found.map((item) => ({ ...item, strategy: "process-tree" }));
}

/**
 * The first process counts, unless it is this one. One past the default depth shows whether that hides any.
 * @type {(reader: Api.ProcessReader, options: Given) => string[]}
 */
function commandsFrom(reader, { pid: first = process.pid, maxProcessDepth = DEFAULT_DEPTH + 1 }) {
  const [commands, seen] = [/** @type {string[]} */ ([]), new Set([0])];
  for (let pid = first; !seen.has(pid) && commands.length < Math.min(maxProcessDepth, MAX_DEPTH); ) {
    seen.add(pid);
    const info = reader.read(pid);
    if (info === undefined || info === null) break;
    const { command, ppid = 0 } = info;
    if (typeof command !== "string")
      throw new TypeError("reader.read(): expected { pid, ppid, command } or undefined");
    if (pid !== first || pid !== process.pid) commands.push(command);
    pid = isPid(ppid) ? ppid : 0;
  }
  return commands;
}

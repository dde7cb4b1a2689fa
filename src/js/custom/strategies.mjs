// Runs the caller's strategies. Built-in, wrapped and custom ones take the same route: each returns
// evidence, and the engine judges it all together.

/** @import * as Api from "../../../index.js" */
/** @import { Operation, Options, Reply, Run, Send } from "../types.js" */

import { detectionChecks, isPid, NO_OPTIONS, readOptions } from "../options.mjs";
import { ownEnv } from "../runtime.mjs";
import { parseAgents } from "./parse-agents.mjs";

const NATIVE_READER = Symbol.for("agent-cli-detector.native-reader");
const DEFAULT_DEPTH = 64;
const MAX_DEPTH = 1024;

/**
 * The detection whose strategies are running. A context has no room for its snapshot and other options,
 * so a built-in strategy finds them here, however it was wrapped and whichever entry it is from.
 * @type {Run | undefined}
 */
let current;
/** The engine supplies them, so that a bundle needs no copy of the registry. @type {Api.AgentDefinition[] | undefined} */
let builtInAgents;

/** @type {(operation: Operation, given: Options, send: Send) => Reply} */
export function runStrategies(operation, given, send) {
  const { snapshot, env = ownEnv(), pid = process.pid, maxProcessDepth = DEFAULT_DEPTH } = given;
  if (!given.agents && !builtInAgents) {
    const reply = send("agentsJson", NO_OPTIONS);
    if (reply.kind !== "result") return reply;
    builtInAgents = parseAgents(reply.value);
  }
  const listed = given.agents ?? builtInAgents;
  const agents = Array.isArray(listed) ? listed : Object(listed).agents;
  const context = { env: snapshot ? (snapshot.env ?? {}) : env, pid, agents, maxProcessDepth };
  // The rules must judge the ancestors that a strategy read. If no strategy reads any, they get none.
  const walk = { includeProcessTree: false, parentProcessName: undefined };
  const [outer, run] = [current, /** @type {Run} */ ({ given, context, walk, failure: undefined })];
  let evidence;
  try {
    current = run;
    evidence = given.strategies?.map((strategy) => strategy.detect({ ...context }));
  } finally {
    current = outer;
  }
  const reply = run.failure ?? send(operation, { __proto__: null, ...given, ...run.walk, evidence });
  // Strategies only add to what a guard finds, so it also looks without them.
  const isGuard = operation === "mayBeAgent" || operation === "suspectedAgent";
  return isGuard && !reply.value ? send(operation, given) : reply;
}

/**
 * The running detection's options, with whatever a wrapper has changed in the context.
 * @type {(context: Api.DetectionContext) => Options}
 */
function optionsFor({ env, pid, agents, maxProcessDepth }) {
  const options = readOptions({ env, pid, agents, maxProcessDepth }, detectionChecks);
  if (!current) return options;
  const { given, context } = current;
  const { snapshot, includeProcessTree, processes, parentProcessName, checkFilesystem } = given;
  const unchangeable = { includeProcessTree, processes, parentProcessName, checkFilesystem };
  return Object.assign(options, unchangeable, {
    snapshot: snapshot && env !== context.env ? { ...snapshot, env } : snapshot,
    pid: pid === context.pid ? given.pid : pid,
    agents: agents === context.agents ? given.agents : agents,
    maxProcessDepth: (maxProcessDepth === context.maxProcessDepth ? given : options).maxProcessDepth,
  });
}

/**
 * If the engine fails, so does the running detection. Outside one there is nowhere to say so, and nothing is found.
 * @type {(reply: Reply, strategy: string) => Api.DetectionEvidence[]}
 */
function evidenceIn(reply, strategy) {
  if (reply.kind === "result")
    return reply.value.map((/** @type {object} */ item) => ({ ...item, strategy }));
  if (current) current.failure = reply;
  return [];
}

/** @type {(context: Api.DetectionContext, send: Send) => Api.DetectionEvidence[]} */
export function gatherEnvironment(context, send) {
  const options = Object.assign(optionsFor(context), { includeProcessTree: false });
  return evidenceIn(send("gatherEnvironment", options), "environment");
}

/** @type {(context: Api.DetectionContext, reader: Api.ProcessReader, send: Send) => Api.DetectionEvidence[]} */
export function gatherProcesses(context, reader, send) {
  if (typeof reader?.read !== "function")
    throw new TypeError("reader: expected an object with a read method");
  const options = optionsFor(context);
  // With the native reader, the engine walks the ancestors itself, because it reads more than their names.
  if (!(NATIVE_READER in reader.read) && !options.snapshot && options.includeProcessTree !== false)
    options.ancestors = commandsFrom(reader, options);
  const { pid, maxProcessDepth, ancestors } = options;
  if (current) current.walk = { pid, maxProcessDepth, ancestors };
  return evidenceIn(send("gatherProcesses", options), "process-tree");
}

/**
 * The commands of a process and its ancestors, without this process itself. By default it reads one more
 * than the usual depth, so that the core can tell whether the chain goes on.
 * @type {(reader: Api.ProcessReader, options: Options) => string[]}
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

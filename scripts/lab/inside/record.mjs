import { spawnSync } from "node:child_process";
import { closeSync, existsSync, openSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { observe } from "./observe.mjs";
import { CONSUMER, PLAN, RECORDS, recordOf } from "./paths.mjs";
import { askPeers, askPeersWithout } from "./peers.mjs";
import { tagOf } from "./tag.mjs";

/** Their shell tools try `learn`. Each is named as its process is, or `learn` would take this probe for it. */
const LEARNED = ["command-code", "crush", "kon", "mastracode", "pi", "tau", "wcgw"];

/**
 * @typedef {object} Verdict What `detectAgent()` returned, with `mayBeAgent()` beside it.
 * @property {boolean} detected
 * @property {{ id: string, sessionId?: string, sandboxed?: boolean, invocation?: string, model?: string }} [agent]
 * @property {readonly { id: string }[]} [outer]
 * @property {readonly string[]} [ambiguous]
 * @property {{ id: string, reason: string }} [unsure]
 * @property {boolean} [mayBeAgent]
 * @property {string} [error] What it threw.
 */

/**
 * @typedef {object} ProbeRecord
 * @property {import("./observe.mjs").Observation} observation
 * @property {Verdict} library
 * @property {Verdict} envEntry
 * @property {number | null} status Of `detect-agent --quiet`.
 * @property {string} snapshot What `detect-agent snapshot` printed.
 * @property {import("./peers.mjs").Answer[]} peers
 * @property {{ library: Verdict, peers: import("./peers.mjs").Answer[] }} unlisted The answers with the run's
 *   agents left out of each detector's list.
 * @property {import("../../../index.js").SuspectedAgent} [suspected] Why a guard stops.
 * @property {string} [draft] What `detect-agent learn` printed.
 * @property {string} [mcpClient] The name that the agent gave its MCP server.
 */

/**
 * Asks the installed package, as a library and as a program, then the other detectors, and saves the answers.
 *
 * @param {string} tag
 * @param {string} [mcpClient]
 */
export async function writeRecord(tag, mcpClient) {
  /** @type {import("./conductor.mjs").Plan} */
  const { runs, agentsOf } = JSON.parse(readFileSync(PLAN, "utf8"));
  const run = runs.find((name) => tagOf(name) === tag);
  if (!run) throw new Error(`the plan has no run with the tag ${tag}`);
  // A hook may fire more than once.
  if (existsSync(recordOf(run))) return;
  const learned = LEARNED.find((id) => run === `${id}-shell`);
  /** @type {ProbeRecord} */
  const record = {
    observation: observe(),
    library: ask("agent-cli-detector"),
    envEntry: ask("agent-cli-detector/env"),
    suspected: createRequire(`${CONSUMER}/`)("agent-cli-detector").explainDetection().suspected,
    status: runCommand(["--quiet"], "inherit"),
    snapshot: outputOf("snapshot"),
    peers: await askPeers(),
    unlisted: await askWithout(agentsOf[run]),
    draft: learned && outputOf("learn", "--id", learned),
    mcpClient,
  };
  // The conductor takes the file's existence to mean that it is complete.
  const draft = `${RECORDS}/${tag}-${process.pid}.draft`;
  writeFileSync(draft, JSON.stringify(record, null, 2));
  renameSync(draft, recordOf(run));
}

/**
 * @param {string} entry
 * @returns {Verdict}
 */
function ask(entry) {
  try {
    const { detectAgent, mayBeAgent } = createRequire(`${CONSUMER}/`)(entry);
    return { ...detectAgent(), mayBeAgent: mayBeAgent() };
  } catch (error) {
    return { detected: false, error: String(error) };
  }
}

/**
 * Asked live and not by replay: where no listed agent is found, detection reads more than a snapshot then holds.
 *
 * @param {string[]} ids
 */
async function askWithout(ids) {
  /** @type {typeof import("../../../index.js")} */
  const { detectAgent, defaultAgents } = createRequire(`${CONSUMER}/`)("agent-cli-detector");
  /** @param {string} name Ours, or another detector's. */
  const isLeftOut = (name) => ids.includes(detectAgent({ env: { AI_AGENT: name } }).agent?.id ?? name);
  return {
    library: detectAgent({ agents: defaultAgents.filter(({ id }) => !ids.includes(id)) }),
    peers: await askPeersWithout(isLeftOut),
  };
}

/**
 * @param {string[]} args
 * @param {import("node:child_process").StdioOptions} stdio
 */
function runCommand(args, stdio) {
  // Not through the `#!` line: a cleared environment has no PATH to find Node on.
  const program = `${CONSUMER}/node_modules/.bin/detect-agent`;
  // It works under the same restrictions as the library.
  const flags = process.execArgv.filter((flag) => /^--(no-addons|permission|allow-)/.test(flag));
  return spawnSync(process.execPath, [...flags, program, ...args], { stdio }).status;
}

/** @param {string[]} args */
function outputOf(...args) {
  // A file, because Node's pipes are socket pairs, which Codex's sandbox restricts.
  const path = `${RECORDS}/${process.pid}.output`;
  const file = openSync(path, "w");
  runCommand(args, [0, file, 2]);
  closeSync(file);
  return readFileSync(path, "utf8");
}

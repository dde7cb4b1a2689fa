// Puts each detector behind one call, in each mode that could be its best.

import { createRequire } from "node:module";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { installPeers, PEERS } from "../peers.mjs";
import { answerOf, toOurId } from "./score.mjs";
import { staged } from "./stage.mjs";

/** @typedef {import("../corpus.mjs").Snapshot} Snapshot */
/** @typedef {import("../corpus.mjs").Ancestor} Ancestor */
/** @typedef {string | null | undefined} Id An agent's id, or nothing for no agent. */

/**
 * @template [Answer=import("./score.mjs").Answer]
 * @typedef {object} Detector
 * @property {string} name
 * @property {string} mode
 * @property {(snapshot: Snapshot) => Answer | Promise<Answer>} detect
 */

const require = createRequire(import.meta.url);
const ours = require("agent-cli-detector");
const envEntry = require("agent-cli-detector/env");

/** @returns {Promise<Detector[]>} This package first. All answer with this package's ids. */
export async function loadDetectors() {
  const peers = await loadPeers();
  return [
    {
      name: "This package",
      mode: "processes",
      detect: (snapshot) => answerOf(ours.detectAgent({ snapshot })),
    },
    {
      name: "This package",
      mode: "no processes",
      detect: (snapshot) => answerOf(ours.detectAgent({ snapshot: { ...snapshot, ancestors: undefined } })),
    },
    {
      name: "This package, `env` entry",
      mode: "no processes",
      detect: async (snapshot) => answerOf(await staged(snapshot, envEntry.detectAgent)),
    },
    ...peers.map((peer) => ({
      ...peer,
      detect: async (/** @type {Snapshot} */ snapshot) => ({
        answer: toOurId(await peer.detect(snapshot), ours),
      }),
    })),
  ];
}

/** @returns {Promise<Detector<Id>[]>} */
async function loadPeers() {
  const modules = join(installPeers(), "node_modules");
  /**
   * @param {keyof typeof PEERS} name
   * @param {string} entry
   */
  const load = async (name, entry) => ({
    name: `${name} ${PEERS[name]}`,
    api: await import(pathToFileURL(join(modules, name, entry)).href),
  });
  const namesake = await load("agent-cli-detector", "dist/index.js");
  const hint = await load("agenthint", "dist/index.js");
  const vibing = await load("am-i-vibing", "dist/index.mjs");
  const vercel = await load("@vercel/detect-agent", "dist/index.js");
  const stdEnv = await load("std-env", "dist/index.mjs");

  return [
    ...bothModes(namesake.name, (snapshot, ancestors) => {
      const strategies = [
        new namesake.api.EnvironmentDetectionStrategy(),
        new namesake.api.ProcessTreeDetectionStrategy(processReader(snapshot, ancestors)),
      ];
      const options = { env: snapshot.env, pid: FIRST_PID, maxProcessDepth: 64, strategies };
      return namesake.api.detectAgent(options).agent?.id;
    }),
    ...bothModes(hint.name, (snapshot, [parent]) => {
      const result = hint.api.detectAgent({
        env: snapshot.env,
        checkParentProcess: parent !== undefined,
        parentProcessName: parent && psName(snapshot, parent),
        fileExists: (/** @type {string} */ path) => snapshot.files?.includes(path) ?? false,
        stdinIsTTY: snapshot.stdinTty ?? false,
        stdoutIsTTY: snapshot.stdoutTty ?? false,
      });
      return result.agent;
    }),
    ...bothModes(vibing.name, ({ env }, ancestors) => {
      const processAncestry = ancestors.map(({ name, argv }) => ({
        command: argv?.join(" ") ?? name,
      }));
      const result = vibing.api.detectAgenticEnvironment({ env, processAncestry });
      // Its other types mean a place where people type too.
      return result.type === "agent" ? result.id : null;
    }),
    {
      name: vercel.name,
      mode: "no processes",
      detect: async (snapshot) => (await staged(snapshot, vercel.api.determineAgent)).agent?.name,
    },
    {
      name: stdEnv.name,
      mode: "no processes",
      detect: async (snapshot) => (await staged(snapshot, stdEnv.api.detectAgent)).name,
    },
  ];
}

/**
 * Processes find more agents and also more people, so neither mode is plainly a peer's best.
 * @param {string} name
 * @param {(snapshot: Snapshot, ancestors: Ancestor[]) => Id} detect
 * @returns {Detector<Id>[]}
 */
function bothModes(name, detect) {
  return [
    { name, mode: "processes", detect: (snapshot) => detect(snapshot, snapshot.ancestors ?? []) },
    { name, mode: "no processes", detect: (snapshot) => detect(snapshot, []) },
  ];
}

/** Ancestors are numbered upwards from here, clear of the PID 1 at which a walk stops. */
const FIRST_PID = 100;

/**
 * @param {Snapshot} snapshot
 * @param {Ancestor[]} ancestors
 */
function processReader(snapshot, ancestors) {
  return {
    /** @param {number} pid */
    read(pid) {
      const ancestor = ancestors[pid - FIRST_PID];
      return ancestor && { pid, ppid: pid + 1, command: psName(snapshot, ancestor) };
    },
  };
}

/**
 * What `ps -o comm=` prints. Windows has no `ps`; peers get the bare name there all the same.
 * @param {Snapshot} snapshot
 * @param {Ancestor} ancestor
 */
function psName({ platform }, { name, argv }) {
  return platform === "darwin" ? (argv?.[0] ?? name) : name.replace(/\.exe$/i, "");
}

// Asks the other detectors about the live process.
import { PEERS } from "./paths.mjs";

/** @typedef {{ name: string, mode: string, answer: string | null }} Answer */
/** @typedef {(api: any, processes: boolean) => string | null | undefined | Promise<string | undefined>} Call */

/**
 * @typedef {object} Detector
 * @property {string} entry
 * @property {boolean} [readsProcesses]
 * @property {Call} call
 * @property {string} [list] The export that holds its agents, where a caller can change them.
 */

/** @type {Record<string, Detector>} */
const DETECTORS = {
  "agent-cli-detector": {
    entry: "dist/index.js",
    readsProcesses: true,
    list: "defaultAgents",
    call: (api, processes) =>
      api.detectAgent({ experimentalProcessTree: processes, maxProcessDepth: 64 }).agent?.id,
  },
  agenthint: {
    entry: "dist/index.js",
    readsProcesses: true,
    call: (api, processes) => api.detectAgent({ checkParentProcess: processes }).agent,
  },
  "am-i-vibing": {
    entry: "dist/index.mjs",
    readsProcesses: true,
    list: "providers",
    call(api, processes) {
      const { type, id } = api.detectAgenticEnvironment({ checkProcesses: processes });
      // Its other types mean a place where people type too.
      return type === "agent" ? id : null;
    },
  },
  "@vercel/detect-agent": {
    entry: "dist/index.js",
    call: async (api) => (await api.determineAgent()).agent?.name,
  },
  "std-env": { entry: "dist/index.mjs", call: (api) => api.detectAgent().name },
};

/** @returns {Promise<Answer[]>} */
export async function askPeers(detectors = Object.entries(DETECTORS)) {
  const answers = [];
  for (const [name, { entry, readsProcesses, call }] of detectors) {
    const api = await import(`${PEERS}/node_modules/${name}/${entry}`);
    for (const processes of readsProcesses ? [true, false] : [false]) {
      const mode = processes ? "processes" : "no processes";
      answers.push({ name, mode, answer: (await call(api, processes)) || null });
    }
  }
  return answers;
}

/**
 * Takes some agents out of the detectors that allow it, for the rest of this process, and asks those again.
 *
 * @param {(id: string) => boolean} isLeftOut
 */
export async function askPeersWithout(isLeftOut) {
  const detectors = Object.entries(DETECTORS).filter(([, { list }]) => list);
  for (const [name, { entry, list = "" }] of detectors) {
    /** @type {{ id: string }[]} */
    const agents = (await import(`${PEERS}/node_modules/${name}/${entry}`))[list];
    agents.splice(0, agents.length, ...agents.filter(({ id }) => !isLeftOut(id)));
  }
  return askPeers(detectors);
}

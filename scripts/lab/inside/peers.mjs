// Asks the other detectors about the live process.
import { PEERS } from "./paths.mjs";

/** @typedef {{ name: string, mode: string, answer: string | null }} Answer */
/** @typedef {(api: any, processes: boolean) => string | null | undefined | Promise<string | undefined>} Call */

/**
 * @typedef {object} Detector
 * @property {string} entry
 * @property {boolean} [readsProcesses]
 * @property {Call} call
 * @property {{ module: string, lists: string[], key: string }} [rules] Where it exports its rules as lists,
 *   and the key of a rule's agent.
 */

/** @type {Record<string, Detector>} */
const DETECTORS = {
  "agent-cli-detector": {
    entry: "dist/index.js",
    readsProcesses: true,
    rules: { module: "dist/index.js", lists: ["defaultAgents"], key: "id" },
    call: (api, processes) =>
      api.detectAgent({ experimentalProcessTree: processes, maxProcessDepth: 64 }).agent?.id,
  },
  agenthint: {
    entry: "dist/index.js",
    readsProcesses: true,
    rules: {
      module: "dist/generated-rules.js",
      lists: ["ENVIRONMENT_RULES", "PREFIX_RULES", "PARENT_PROCESS_RULES"],
      key: "agent",
    },
    call: (api, processes) => api.detectAgent({ checkParentProcess: processes }).agent,
  },
  "am-i-vibing": {
    entry: "dist/index.mjs",
    readsProcesses: true,
    rules: { module: "dist/index.mjs", lists: ["providers"], key: "id" },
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
 * Takes some agents out of those detectors whose rules are lists, for the rest of this process, and asks again.
 *
 * @param {(id: string) => boolean} isLeftOut
 */
export async function askPeersWithout(isLeftOut) {
  for (const [name, { rules }] of Object.entries(DETECTORS)) {
    if (!rules) continue;
    const exported = await import(`${PEERS}/node_modules/${name}/${rules.module}`);
    for (const list of rules.lists.map((listName) => exported[listName])) {
      const kept = list.filter((/** @type {any} */ rule) => !isLeftOut(rule[rules.key]));
      list.splice(0, list.length, ...kept);
    }
  }
  return askPeers(Object.entries(DETECTORS).filter(([, { rules }]) => rules));
}

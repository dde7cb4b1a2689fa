// Reads the public lists of agents. They only show what we lack: some take settings and editors for agents,
// so no rule is imported from them.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { fromNpm, manage } from "../tools.mjs";

/**
 * @typedef {object} Product
 * @property {string} id
 * @property {string} [name]
 * @property {string} [clue] What the catalogue knows it by.
 */

/** @typedef {{ title: string, products: Product[] }} Catalogue */

/** The package's keywords that name no agent. */
const OWN_KEYWORDS = ["cli", "agent-skills", "skills", "ai-agents", "universal"];

/** @returns {Promise<Catalogue>} */
export async function huggingFace() {
  const title = `@huggingface/tasks@${manage("npm", ["view", "@huggingface/tasks", "version"])}`;
  const file = join(fromNpm("catalogues", [title]), "@huggingface/tasks/dist/esm/agent-harnesses.js");
  const { AGENT_HARNESSES } = await import(pathToFileURL(file).href);
  const products = Object.entries(AGENT_HARNESSES).map(([id, { prettyLabel, envVars = {} }]) => ({
    id,
    name: prettyLabel,
    clue: Object.keys(envVars).join(", "),
  }));
  return { title, products };
}

/** @returns {Catalogue} */
export function skills() {
  /** @type {{ version: string, keywords: string[] }} */
  const { version, keywords } = JSON.parse(
    manage("npm", ["view", "skills", "version", "keywords", "--json"]),
  );
  const products = keywords.filter((word) => !OWN_KEYWORDS.includes(word)).map((id) => ({ id }));
  return { title: `skills@${version}`, products };
}

/**
 * @param {string} path A file like the protocol's `registry.json`, which no package registry serves.
 * @returns {Catalogue}
 */
export function agentClientProtocol(path) {
  const { version = "", agents } = JSON.parse(readFileSync(path, "utf8"));
  if (!Array.isArray(agents)) throw new Error(`${path} has no list of agents`);
  const products = agents.map(({ id, name, distribution }) => ({
    // An adapter for the protocol is named after its agent.
    id: id.replace(/-acp$/, ""),
    name,
    clue: (distribution?.npx ?? distribution?.uvx)?.package,
  }));
  return { title: `Agent Client Protocol ${version}`.trim(), products };
}

import { readdirSync } from "node:fs";
import { basename } from "node:path";

/**
 * @param {URL} folder
 * @returns {Promise<import("./definition.mjs").Agent[]>} One for each file.
 */
export function readAgents(folder) {
  const names = readdirSync(folder).map((file) => basename(file, ".mjs"));
  return Promise.all(
    names.sort().map(async (name) => ({ name, id: name, ...(await import(`${folder}${name}.mjs`)).default })),
  );
}

export const agents = await readAgents(new URL("agents/", import.meta.url));

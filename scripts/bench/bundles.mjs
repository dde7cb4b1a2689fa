// Minified bundles that make one call, each shipped to a folder of its own.

import { cpSync } from "node:fs";
import { dirname, join } from "node:path";
import { withEsbuild } from "../bundles/bundlers.mjs";
import { ship } from "../bundles/project.mjs";
import { OUR_FOLDER, OURS, write } from "./install.mjs";

/** @type {(source: string, from: string, hasAddon?: boolean) => Promise<import("./timers.mjs").Subject>} */
async function bundle(source, from, hasAddon = false) {
  const entry = write("entry.mjs", source, from);
  const { code } = await withEsbuild({ entry, target: "node", format: "esm" });
  const { user, file } = ship(code, "esm");
  if (hasAddon) cpSync(join(from, "node_modules"), join(user.folder, "node_modules"), { recursive: true });
  return { folder: dirname(file), name: file, call: "globalThis.isAgent", hasAddon };
}

/** @param {string} id */
const calling = (id) => `import { detectAgent } from "${id}"; globalThis.isAgent = detectAgent().detected;`;

/** @param {string} peers */
export const makeBundles = async (peers) => ({
  stdEnv: await bundle('import { isAgent } from "std-env"; globalThis.isAgent = isAgent;', peers),
  env: await bundle(calling(`${OURS}/env`), OUR_FOLDER),
  withAddon: await bundle(calling(OURS), OUR_FOLDER, true),
});

// Supplies what a usual call does not need. A bundle holds all of it.
// In the files that Node loads, `load-from-disk.mjs` takes the place of this one.

import * as code from "./code.mjs";

export { agentsJson as loadAgentsJson, engineWasm as loadWasm } from "../built.mjs";

export const loadCode = () => code;

/** @returns {string | undefined} Our package's folder, which a bundle does not have. */
export const ownFolder = () => undefined;

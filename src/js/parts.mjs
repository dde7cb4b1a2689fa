// The parts that a usual call does not need. A bundle holds them all.
// In the files that Node loads, `parts-on-disk.mjs` takes the place of this one.

import { engineWasm } from "./built.mjs";
import * as custom from "./custom/index.mjs";
import * as fallbacks from "./fallbacks.mjs";

export const loadFallbacks = () => fallbacks;
export const loadEngineWasm = engineWasm;
export const loadCustom = () => custom;

/** @returns {string | undefined} Our package's folder, which a bundle does not have. */
export const ownFolder = () => undefined;

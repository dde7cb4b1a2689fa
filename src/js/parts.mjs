// The parts that a usual call does not need. A bundle holds them all.
// In the files that Node loads, `parts-on-disk.mjs` takes the place of this one.

import { ENGINE_WASM } from "./built.mjs";
import * as custom from "./custom/index.mjs";
import * as fallbacks from "./fallbacks.mjs";

export const loadFallbacks = () => fallbacks;
export const loadEngineWasm = () => ENGINE_WASM;
export const loadCustom = () => custom;

/** @returns {string | undefined} The path of this file, which a bundle does not know. */
export const ownFile = () => undefined;

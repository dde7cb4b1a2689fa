// What `door.mjs` needs only where the addon is not beside the package, and what shares the `env` entry's tables.

export { searchAddon } from "./addon-search.mjs";
export { findAgent } from "./env/find-agent.mjs";
export { afterAddonFailed, afterEngineFailed } from "./failed-look.mjs";
export { fromVariables } from "./from-variables.mjs";
export { compilesWasm, openWasm } from "./wasm/engine.mjs";
export { hasOnlyVariables } from "./wasm/system.mjs";

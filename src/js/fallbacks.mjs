// What `door.mjs` needs only where the addon is not beside the package.

export { searchAddon } from "./addon-search.mjs";
export { afterAddonFailed, afterEngineFailed } from "./failed-look.mjs";
export { fromVariables } from "./from-variables.mjs";
export { compilesWasm, openWasm } from "./wasm/engine.mjs";
export { hasOnlyVariables } from "./wasm/system.mjs";

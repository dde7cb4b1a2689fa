// What `door.mjs` needs only where the addon is not beside the package, or under Deno.

export { searchAddon } from "./addon-search.mjs";
export { fromVariables } from "./from-variables.mjs";
export { grantedVariables } from "./granted-variables.mjs";
export { openWasm, whyNoWasm } from "./wasm/engine.mjs";
export { hasOnlyVariables } from "./wasm/system.mjs";

// What `door.mjs` needs only where the addon does not answer, or under Deno.

export * as variables from "./env/index.mjs";
export { ownEnvironment } from "./env/system.mjs";
export { canCompile, openWasm } from "./wasm/engine.mjs";
export { hasOnlyVariables } from "./wasm/system.mjs";

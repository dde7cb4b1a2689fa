// The code that a usual call does not need. Node loads it from a file of its own, on first use.

export { ownData } from "../custom/own-data.mjs";
export { gatherEnvironment, gatherProcesses, runStrategies } from "../custom/strategies.mjs";
export { searchAddon } from "../engine/addon-search.mjs";
export { answerFromVariables } from "../engine/no-engine.mjs";
export { openWasm } from "../engine/wasm.mjs";
export { findAgent } from "../env/find-agent.mjs";

// What only a caller with agents or strategies of its own needs.

export { readAgents } from "./default-agents.mjs";
export { matcher } from "./matchers.mjs";
export { gatherEnvironment, gatherProcesses, runStrategies } from "./strategies.mjs";

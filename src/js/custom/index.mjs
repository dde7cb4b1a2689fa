// What only a caller with a snapshot, agents or strategies of its own needs.

export { readAgents } from "./default-agents.mjs";
export { ownData } from "./own-data.mjs";
export { gatherEnvironment, gatherProcesses, runStrategies } from "./strategies.mjs";

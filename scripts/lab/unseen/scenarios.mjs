// Agents that no rule was written for, and that the registry does not list. Their runs are measured, not judged.
// Each that ran against the mock model was kept. Two more were tried: aemeathcli only starts other agents,
// and clippy-code did not act on the mock's tool call.

import { readAgents } from "../agents.mjs";
import { twins } from "../scenarios.mjs";
import { shell } from "../twins/direct.mjs";

export const unseenAgents = await readAgents(new URL("agents/", import.meta.url));

/** Each agent's shell tool: headless, and from its interactive interface. */
export const unseenScenarios = unseenAgents.flatMap((agent) => [
  twins(agent.name, agent, [shell]),
  ...(agent.interactive ? [twins(`${agent.name}-interactive`, agent, [shell], { interactive: true })] : []),
]);

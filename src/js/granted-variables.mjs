// The environment for an engine under Deno, where only some variables are granted and none can be listed.

import { listedAgents } from "./env/registry.mjs";
import { readGranted } from "./env/system.mjs";
import { ciVariables, multiplexerVariables, terminalVariables } from "./env/tables.mjs";

/** What the core reads besides the registry's variables. */
const OTHER_VARIABLES = [
  "AI_AGENT",
  "AGENT",
  "DETECT_AGENT",
  "DETECT_AGENT_PROCESSES",
  "AGENTHINT_DISABLE",
  "AGENTHINT_FORCE",
  "AGENTHINT_AGENT",
  "TERM_PROGRAM",
  "TERM",
  "HOME",
  "USERPROFILE",
];

/** An object with a getter for each variable that the core reads. */
export function grantedVariables() {
  const ofAgents = listedAgents().flatMap(({ env = {}, sessionEnv = [] }) => [
    ...sessionEnv,
    ...Object.keys(env),
    ...Object.values(env).flatMap((signals) => signals.flatMap((it) => [it.with, it.withEmpty])),
  ]);
  const ofJobs = ciVariables.join(" ").split(" ");
  const names = [...OTHER_VARIABLES, ...multiplexerVariables, ...terminalVariables, ...ofJobs, ...ofAgents];
  const getters = names
    .filter((name) => name !== undefined)
    .map((name) => [name, { enumerable: true, get: () => readGranted(name) }]);
  return Object.create(null, Object.fromEntries(getters));
}

import { basename } from "node:path";
import { SCRIPTS } from "./inside/paths.mjs";
import { BASE_ENV } from "./isolate.mjs";

export const NOT_FROM_THE_AGENT = [...Object.keys(BASE_ENV), "PATH", "PWD", "OLDPWD", "SHLVL", "_"];

/**
 * Whether a run shows one agent's signals, unmixed and complete.
 *
 * @param {import("./scenarios.mjs").Run} run
 */
export function showsOwnSignals({ way, outer }) {
  return !outer && ["shell", "hook", "mcp", "sandbox"].includes(way);
}

/**
 * The variables that the agent added, the names that its processes go by and its name as an MCP client, as
 * `env:NAME`, `process:name` and `mcp-client:name`. It does not ask the detector, so it also finds what the registry lacks.
 *
 * @param {import("./trial.mjs").Trial} trial
 */
export function signalsOf({ record: { observation, mcpClient }, givenVariables }) {
  const ignored = new Set([...NOT_FROM_THE_AGENT, ...givenVariables]);
  const variables = Object.keys(observation.env).filter((name) => !ignored.has(name));
  const labsOwn = observation.ancestors.findIndex(({ argv }) => argv.includes(`${SCRIPTS}/conductor.mjs`));
  // The process below the conductor is the person's shell.
  const processes = observation.ancestors
    .slice(0, labsOwn < 0 ? undefined : labsOwn - 1)
    .flatMap(processNames);
  const signals = [
    ...variables.map((name) => `env:${name}`),
    ...processes.map((name) => `process:${name}`),
    ...(mcpClient ? [`mcp-client:${mcpClient}`] : []),
  ];
  return [...new Set(signals)].sort();
}

/** @param {import("./inside/observe.mjs").Ancestor} ancestor */
export function processNames({ name, exe, argv: [program], script }) {
  return [name, exe, program, script].flatMap((path) => (path ? basename(path) : []));
}

// Sets a scenario up, has it played in the isolation, and reads what it left.

import {
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { basename, dirname, join, relative } from "node:path";
import { fileURLToPath } from "node:url";
import { messageOf, shellQuote } from "./command.mjs";
import { HOME } from "./definition.mjs";
import {
  AGENT_TERMINAL,
  CONSUMER,
  EMULATOR,
  launcherOf,
  NODE,
  PEERS,
  PLAN,
  recordOf,
  SCRIPTS,
  SETUP,
  TMUX,
} from "./inside/paths.mjs";
import { startIsolated } from "./isolate.mjs";
import { agentIdsOf, EDITOR_PAIR, sourcesOf } from "./scenarios.mjs";
import { processNames } from "./signals.mjs";
import { SHELL_FILES } from "./twins/pair.mjs";

const FIRST_PORT = 8801;
const INSIDE_SCRIPTS = fileURLToPath(new URL("inside", import.meta.url));

/** @typedef {import("./scenarios.mjs").Scenario} Scenario */

/**
 * What one run showed.
 *
 * @typedef {object} Trial
 * @property {import("./inside/record.mjs").ProbeRecord} record
 * @property {string[]} sessionIds The sessions that the agent saved in its own files.
 * @property {string[]} givenVariables The settings that the lab gave the agents.
 * @property {string} [agentTerminal] The terminal on which the person started the agent, where that is known.
 */

/**
 * @typedef {object} Places
 * @property {string} tools The prefix with Node and tmux.
 * @property {string} consumer The project that has the package installed.
 * @property {string} peers The project that has the other detectors installed.
 * @property {string} emulator The project that has the parts of a person's terminal.
 * @property {(source: import("./install.mjs").Source) => string} prefixOf
 */

/** @typedef {{ home: string, givenVariables: string[], failure?: string }} Played */

/**
 * @param {Scenario} scenario
 * @param {string} folder
 * @param {Places} places
 * @returns {Promise<Played>}
 */
export async function play(scenario, folder, { tools, consumer, peers, emulator, prefixOf }) {
  const home = join(folder, "home");
  const setup = join(folder, "setup");
  rmSync(folder, { recursive: true, force: true });
  const givenVariables = writeSetup(scenario, { home, setup, prefixOf });
  mkdirSync(join(setup, "bin"), { recursive: true });
  for (const link of [NODE, TMUX])
    symlinkSync(join(tools, "bin", basename(link)), join(setup, relative(SETUP, link)));

  const prefixes = [...new Set([...sourcesOf(scenario).map(prefixOf), tools])];
  const mounts = [
    { source: INSIDE_SCRIPTS, target: SCRIPTS },
    { source: consumer, target: CONSUMER },
    { source: peers, target: PEERS },
    { source: emulator, target: EMULATOR },
    { source: setup, target: SETUP },
  ];
  try {
    await startIsolated([NODE, `${SCRIPTS}/conductor.mjs`], { folder, prefixes, mounts });
    return { home, givenVariables };
  } catch (error) {
    return { home, givenVariables, failure: messageOf(error) };
  }
}

/**
 * Throws if the probe did not run, or not by the way that was meant.
 *
 * @param {import("./scenarios.mjs").Run} run
 * @param {Played} played
 * @returns {Trial}
 */
export function readTrial(
  { name, subject, invocation, outer, via, shows, pair },
  { home, givenVariables, failure },
) {
  /** @param {string} path */
  const read = (path) => {
    const file = join(home, relative(HOME, path));
    return existsSync(file) ? readFileSync(file, "utf8").trim() : undefined;
  };
  const text = read(recordOf(name));
  if (!text) throw new Error(`the probe did not run${failure ? `: ${failure}` : ""}`);
  /** @type {Trial["record"]} */
  const record = JSON.parse(text);
  if (via && !record.observation.ancestors.flatMap(processNames).some((process) => via.test(process)))
    throw new Error(`the probe ran, but no ancestor matches ${via}`);
  if (shows && !shows(record.observation)) throw new Error(`the probe ran, but this does not hold: ${shows}`);
  return {
    record,
    sessionIds: subject && invocation ? savedSessions(subject, home) : [],
    givenVariables,
    agentTerminal: outer || pair === EDITOR_PAIR ? undefined : read(AGENT_TERMINAL),
  };
}

/**
 * Writes the agents' settings, a launcher for each and the conductor's plan. Returns the
 * names of the variables that the launchers set.
 *
 * @param {Scenario} scenario
 * @param {{ home: string, setup: string, prefixOf: Places["prefixOf"] }} places
 */
function writeSetup({ jobs, steps, runs, files = {} }, { home, setup, prefixOf }) {
  const agentsOf = Object.fromEntries(runs.map((run) => [run.name, agentIdsOf(run)]));
  /** @type {import("./inside/conductor.mjs").Plan} */
  const plan = { models: [], steps, runs: runs.map(({ name }) => name), agentsOf };
  const givenVariables = [];
  writeFiles(home, { ...SHELL_FILES, ...files });

  for (const [index, { agent, task, awaits }] of jobs.entries()) {
    const port = FIRST_PORT + index;
    const launch = agent.launch({ ...task, url: `http://127.0.0.1:${port}`, prefix: prefixOf(agent.source) });
    writeFiles(home, launch.files ?? {});
    writeFiles(setup, { [relative(SETUP, launcherOf(agent.name))]: launcherScript(launch) });
    givenVariables.push(...Object.keys(launch.env ?? {}));
    const toolCalls = [
      ...((task.command && agent.toolCalls?.(task.command)) || []),
      ...((task.terminalCommand && agent.terminalToolCalls?.(task.terminalCommand)) || []),
    ];
    plan.models.push({ port, toolCalls, awaits: awaits.map(({ name }) => name) });
  }
  writeFiles(setup, { [relative(SETUP, PLAN)]: plan });
  return givenVariables;
}

/** @param {import("./definition.mjs").Launch} launch */
function launcherScript({ argv, prepare = [], env = {} }) {
  return [
    "#!/bin/sh -e",
    ...Object.entries(env).map(([name, value]) => `export ${name}=${shellQuote([value])}`),
    ...prepare.map(shellQuote),
    `exec ${shellQuote(argv)}\n`,
  ].join("\n");
}

/**
 * @param {string} folder
 * @param {Record<string, string | object | undefined>} files
 */
function writeFiles(folder, files) {
  for (const [name, contents] of Object.entries(files)) {
    if (!contents) continue;
    const path = join(folder, name);
    const text = typeof contents === "string" ? contents : JSON.stringify(contents, null, 2);
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, text, { mode: text.startsWith("#!") ? 0o755 : 0o600 });
  }
}

/**
 * @param {import("./definition.mjs").Agent} agent
 * @param {string} home
 */
function savedSessions({ savedSession }, home) {
  if (!savedSession) return [];
  const { path, text } = savedSession;
  const ids = readdirSync(home, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => relative(home, join(entry.parentPath, entry.name)))
    .filter((file) => path.test(file))
    .flatMap(
      (file) => (text ? text.exec(readFileSync(join(home, file), "utf8")) : path.exec(file))?.[1] ?? [],
    );
  if (ids.length === 0) throw new Error(`the agent saved no session at ${path}`);
  return [...new Set(ids)];
}

// Sets a scenario up on the Windows machine, and has the Linux lab's conductor play it.

import { cpSync, mkdirSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join, relative } from "node:path";
import { fileURLToPath } from "node:url";
import { messageOf } from "../command.mjs";
import { HOME } from "../definition.mjs";
import { CONSUMER, EMULATOR, launcherOf, PEERS, PLAN, SCRIPTS, SETUP } from "../inside/paths.mjs";
import { SHELL_FILES } from "../twins/pair.mjs";
import { writeShims } from "./install.mjs";
import { insideFile, runOnMachine } from "./machine.mjs";
import { agentFolder, NPM_FOLDER, onDrive, PROFILE } from "./paths.mjs";

const FIRST_PORT = 8801;
const LINUX_SCRIPTS = fileURLToPath(new URL("../inside", import.meta.url));

/**
 * @param {import("../scenarios.mjs").Scenario} scenario
 * @param {string} folder
 * @param {Omit<import("../trial.mjs").Places, "tools">} places
 * @returns {Promise<import("../trial.mjs").Played>}
 */
export async function play({ jobs, steps, runs }, folder, { consumer, peers, emulator, prefixOf }) {
  const [home, setup, scripts] = ["home", "setup", "scripts"].map((name) => join(folder, name));
  rmSync(folder, { recursive: true, force: true });
  writeFiles(home, SHELL_FILES);
  await installProbe(home);
  cpSync(LINUX_SCRIPTS, scripts, { recursive: true });
  cpSync(insideFile("observe.mjs"), join(scripts, "observe.mjs"));

  const agentsOf = Object.fromEntries(
    runs.map(({ name, subject, outer }) => [name, [subject, outer].flatMap((agent) => agent?.id ?? [])]),
  );
  /** @type {import("../inside/conductor.mjs").Plan} */
  const plan = { models: [], steps, runs: runs.map(({ name }) => name), agentsOf };
  const givenVariables = [];
  for (const [index, { agent, task, awaits }] of jobs.entries()) {
    const [port, prefix] = [FIRST_PORT + index, agentFolder(index)];
    const launch = withWindowsPaths(agent.launch({ ...task, url: `http://127.0.0.1:${port}`, prefix }));
    writeFiles(home, launch.files ?? {});
    // Wine makes no links, but follows Linux's.
    if (agent.hasHost) symlinkSync(`${prefix}/lib/node_modules`, join(home, "app/node_modules"));
    writeFiles(setup, { [`${relative(SETUP, launcherOf(agent.name))}.cmd`]: launcherScript(launch, prefix) });
    givenVariables.push(...Object.keys(launch.env ?? {}));
    const toolCalls = withWindowsPaths((task.command && agent.toolCalls?.(task.command)) || []);
    plan.models.push({ port, toolCalls, awaits: awaits.map(({ name }) => name) });
  }
  writeFiles(setup, { [relative(SETUP, PLAN)]: plan });

  const mounts = [
    { source: scripts, target: SCRIPTS },
    { source: consumer, target: CONSUMER },
    { source: peers, target: PEERS },
    { source: emulator, target: EMULATOR },
    { source: setup, target: SETUP },
    ...jobs.map(({ agent }, index) => ({ source: prefixOf(agent.source), target: agentFolder(index) })),
  ];
  try {
    await runOnMachine(["node", `${SCRIPTS}/conductor.mjs`], { folder, mounts });
    return { home, givenVariables };
  } catch (error) {
    return { home, givenVariables, failure: messageOf(error) };
  }
}

/**
 * Makes the probe the global command `my-cli`.
 * @param {string} home
 */
async function installProbe(home) {
  const script = `${NPM_FOLDER}/node_modules/my-cli/cli.mjs`;
  writeFiles(home, {
    ".npmrc": `prefix=C:${PROFILE}/${NPM_FOLDER}\nupdate-notifier=false\n`,
    [script]: `#!/usr/bin/env node\nimport "${SCRIPTS}/probe.mjs";\n`,
  });
  await writeShims(join(home, script), join(home, NPM_FOLDER, "my-cli"));
}

/**
 * Rewrites each key and value that is a path in the home folder.
 * @type {<T>(value: T) => T}
 */
function withWindowsPaths(value) {
  const paths = new RegExp(`"${HOME}([\\w./-]*)"`, "g");
  return JSON.parse(
    JSON.stringify(value).replace(paths, (_, rest) => JSON.stringify(onDrive(PROFILE + rest))),
  );
}

/** @type {(launch: import("../definition.mjs").Launch, prefix: string) => string} */
function launcherScript({ argv, prepare = [], env = {} }, prefix) {
  /** @param {string} word */
  const quote = (word) => (/^[\w@:./\\-]+$/.test(word) ? word : `"${word.replace(/(\\*)"/g, '$1$1\\"')}"`);
  return [
    "@echo off",
    `set PATH=${onDrive(`${prefix}/lib`)};%PATH%`,
    ...Object.entries(env).map(([name, value]) => `set ${name}=${value}`),
    ...[...prepare.filter(([program]) => program !== "ln"), argv].map(
      (words) => `call ${words.map(quote).join(" ")}`,
    ),
    "",
  ].join("\r\n");
}

/** @type {(folder: string, files: Record<string, string | object | undefined>) => void} */
function writeFiles(folder, files) {
  for (const [name, contents] of Object.entries(files)) {
    if (!contents) continue;
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(
      join(folder, name),
      typeof contents === "string" ? contents : JSON.stringify(contents, null, 2),
    );
  }
}

// A CLI's own tests, which use the `testing` entry, must pass for a person and under an agent alike.

import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { ROOT } from "../shell.mjs";
import {
  AGENT_DONE,
  AGENT_TERMINAL,
  CONSUMER,
  launcherOf,
  NODE,
  recordOf,
  SCRIPTS,
} from "./inside/paths.mjs";
import { tagOf } from "./inside/tag.mjs";
import { enter } from "./twins/pair.mjs";

/** @typedef {import("./scenarios.mjs").Run} Run */

const FIXTURE = join(ROOT, "__test__/fixtures/cli");
const SECONDS = 240;

/** @type {import("./install.mjs").Source} */
const vitest = {
  registry: "npm",
  name: "vitest",
  version: "4.1.12",
  alongside: ["@clack/prompts@1.9.1", "ora@8.2.0"],
};

const RUN_TESTS = `#!/bin/sh -e
cd $HOME/app/cli
if [ ! -d node_modules ]; then
  mkdir node_modules
  ln -s "$(dirname "$(command -v vitest)")"/../lib/node_modules/* ${CONSUMER}/node_modules/agent-cli-detector node_modules
fi
vitest run
`;

/**
 * Each side runs its probe only after the tests have passed, so a failed test is a failed run.
 *
 * @param {import("./definition.mjs").Agent} agent
 * @returns {import("./scenarios.mjs").Scenario}
 */
export function cliTests(agent) {
  const name = "cli-tests";
  const shared = { pair: "A CLI's own tests", isOrdinary: true };
  /** @type {Run} */
  const byPerson = { ...shared, name: `person-${name}`, way: "vitest-typed" };
  /** @type {Run} */
  const byAgent = {
    ...shared,
    name: `${agent.name}-${name}`,
    way: "vitest",
    subject: agent,
    invocation: "shell",
  };
  /** @param {Run} run */
  const command = (run) => `./run-tests && ${NODE} ${SCRIPTS}/probe.mjs ${tagOf(run.name)}`;
  const sources = readdirSync(FIXTURE).map((file) => [
    `app/cli/${file}`,
    readFileSync(join(FIXTURE, file), "utf8"),
  ]);
  const launch = `tty >${AGENT_TERMINAL}; ${launcherOf(agent.name)}; touch ${AGENT_DONE}`;
  return {
    name,
    needs: [vitest],
    files: { ...Object.fromEntries(sources), "app/run-tests": RUN_TESTS },
    jobs: [{ agent, task: { command: command(byAgent) }, awaits: [byAgent] }],
    steps: [
      { typings: [enter(command(byPerson))], awaits: [recordOf(byPerson.name)], seconds: SECONDS },
      { window: "agent", typings: [enter(launch)], awaits: [AGENT_DONE], seconds: SECONDS },
    ],
    runs: [byPerson, byAgent],
  };
}

import { availableParallelism } from "node:os";
import { resolve } from "node:path";
import { parseArgs } from "node:util";
import { agents } from "./agents.mjs";
import { unseenScenarios } from "./unseen/scenarios.mjs";
import { agents as windowsAgents } from "./windows/agents.mjs";
import { listScenarios as listWindowsScenarios } from "./windows/scenarios.mjs";

export const USAGE = `Usage: npm run lab -- [NAME...] [options]

Has real agents and scripted people run the packed detector, and checks its answers.

  NAME                only the scenarios that involve this agent, or have it in their name
  --windows           the agents' Windows builds, under wine
  --unseen            agents that no rule was written for: does a guard stop them?
  --latest            the newest versions instead of the pinned ones
  --package TARBALL   test this tarball instead of building the checkout
  --replay            start no agent, and score what the runs saw when they were last played
  --jobs N            how many scenarios to play at a time
  --corpus DIR        write each run there as a corpus case
  --keep              keep the files of every scenario, not only of those that fail
  --update-baseline   record the signals seen as those of the pinned versions

Parts of names: interactive, terminals, daemons, wrappers, lookalikes, person, cli-tests, editor, nested, sandbox
Agents: ${agents.map(({ name }) => name).join(", ")}`;

/** @typedef {ReturnType<typeof parseOptions>} Options */

/**
 * @param {string[]} args
 * @param {import("./scenarios.mjs").Scenario[]} linuxScenarios
 */
export function parseOptions(args, linuxScenarios) {
  const { values, positionals } = parseArgs({
    args,
    allowPositionals: true,
    options: {
      windows: { type: "boolean" },
      unseen: { type: "boolean" },
      latest: { type: "boolean" },
      package: { type: "string" },
      replay: { type: "boolean" },
      jobs: { type: "string", default: `${availableParallelism() + 1}` },
      corpus: { type: "string" },
      keep: { type: "boolean" },
      "update-baseline": { type: "boolean" },
      help: { type: "boolean", short: "h" },
    },
  });
  if (!/^[1-9]\d*$/.test(values.jobs)) throw new Error(`--jobs takes a number from 1, not ${values.jobs}`);
  if (values.latest && values["update-baseline"]) {
    throw new Error("the baseline is for the pinned versions: change the pins instead of passing --latest");
  }
  const linuxOnly = ["latest", "replay", "update-baseline", "unseen"].find((flag) => flag in values);
  if (values.windows && linuxOnly) throw new Error(`--${linuxOnly} does not work with --windows`);
  const forRules = ["corpus", "update-baseline"].find((flag) => flag in values);
  if (values.unseen && forRules) throw new Error(`--${forRules} does not work with --unseen`);
  const onLinux = values.unseen ? unseenScenarios : linuxScenarios;
  const scenarios = values.windows ? listWindowsScenarios(windowsAgents) : onLinux;
  return {
    windows: values.windows ?? false,
    unseen: values.unseen ?? false,
    scenarios:
      positionals.length > 0
        ? [...new Set(positionals.flatMap((name) => select(name, scenarios)))]
        : scenarios.filter(({ jobs }) => !jobs.some(({ agent }) => "obstacle" in agent && agent.obstacle)),
    latest: values.latest ?? false,
    tarball: values.package && resolve(values.package),
    replay: values.replay ?? false,
    jobs: Number(values.jobs),
    corpus: values.corpus,
    keep: values.keep ?? false,
    updateBaseline: values["update-baseline"] ?? false,
    help: values.help ?? false,
  };
}

/**
 * @param {string} name
 * @param {import("./scenarios.mjs").Scenario[]} scenarios
 */
function select(name, scenarios) {
  const involving = scenarios.filter(({ jobs }) => jobs.some(({ agent }) => agent.name === name));
  const selected =
    involving.length > 0 ? involving : scenarios.filter((scenario) => scenario.name.includes(name));
  if (selected.length === 0) throw new Error(`no agent or scenario is called ${name}; see --help`);
  return selected;
}

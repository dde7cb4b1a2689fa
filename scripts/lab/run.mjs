import { join } from "node:path";
import { installPeers } from "../peers.mjs";
import { agents } from "./agents.mjs";
import { changesSince, readBaseline, updateBaseline } from "./baseline.mjs";
import { messageOf } from "./command.mjs";
import { installEmulator, installTools, labFolder } from "./install.mjs";
import { runIsolated } from "./isolate.mjs";
import { Lab } from "./lab.mjs";
import { parseOptions, USAGE } from "./options.mjs";
import { installPackage, packCheckout } from "./package.mjs";
import { showDetail, step } from "./progress.mjs";
import { formatChanges, formatFailures, formatReport, formatTotals } from "./report.mjs";
import { listScenarios, sourcesOf } from "./scenarios.mjs";

try {
  const options = parseOptions(process.argv.slice(2), listScenarios(agents));
  if (options.help) console.log(USAGE);
  else process.exitCode = (await runLab(options)) ? 0 : 1;
} catch (error) {
  console.error(`lab: ${messageOf(error)}`);
  process.exitCode = 2;
}

/** @param {import("./options.mjs").Options} options */
async function runLab(options) {
  if (process.platform !== "linux") throw new Error("only Linux has the namespaces that isolate the agents");
  const folder = labFolder();
  const tools = installTools();
  step("Checking the isolation", () =>
    runIsolated(["true"], { folder: join(folder, "runs/check"), prefixes: [] }),
  );
  const tarball = options.tarball ?? step("Building the package", () => packCheckout(folder));
  const consumer = step("Installing the package", () => installPackage(tarball, join(folder, "consumer")));

  const lab = new Lab(
    { folder, tools, consumer, peers: installPeers(), emulator: installEmulator() },
    options,
  );
  const results = options.replay
    ? options.scenarios.flatMap(({ runs }) => runs.map((run) => lab.replay(run)))
    : await playAll(lab, options);

  console.log(formatReport(results, lab.versions, lab.package));
  console.log(`\n### Signals\n\n${formatChanges(changesSince(readBaseline(), lab.signals))}`);
  console.error(
    `Snapshots are in ${join(folder, "snapshots")}, and failed scenarios in ${join(folder, "runs")}`,
  );
  if (options.updateBaseline) updateBaseline(lab.signals);
  // A skipped run has shown nothing, so it is no success.
  return results.every(({ status }) => status === "passed");
}

/**
 * Several at a time, since a scenario waits for much of its time.
 *
 * @param {Lab} lab
 * @param {import("./options.mjs").Options} options
 */
async function playAll(lab, { scenarios, jobs }) {
  for (const source of new Set(scenarios.flatMap(sourcesOf))) lab.install(source);
  /** @type {import("./lab.mjs").Result[][]} */
  const results = [];
  const queue = scenarios.entries();
  let finished = 0;
  async function work() {
    for (const [index, scenario] of queue) {
      const start = Date.now();
      const own = await playUntilProbed(lab, scenario);
      results[index] = own;
      const seconds = Math.round((Date.now() - start) / 1000);
      console.error(
        `[${++finished}/${scenarios.length}] ${scenario.name}: ${formatTotals(own)} (${seconds} s)`,
      );
      if (formatFailures(own)) showDetail(formatFailures(own));
    }
  }
  await Promise.all(Array.from({ length: jobs }, work));
  return results.flat();
}

/**
 * On a busy machine an agent can time out before it runs the probe. Only such runs get a second try:
 * an answer that was given stands.
 *
 * @param {Lab} lab
 * @param {import("./scenarios.mjs").Scenario} scenario
 */
async function playUntilProbed(lab, scenario) {
  const first = await lab.play(scenario);
  const unprobed = first.filter(({ status, trial }) => status === "failed" && !trial).map(({ run }) => run);
  if (unprobed.length === 0) return first;
  console.error(`Playing ${scenario.name} again for ${unprobed.map(({ way }) => way).join(", ")}`);
  const second = await lab.play(scenario, unprobed);
  return first.map((result) => second.find(({ run }) => run === result.run) ?? result);
}

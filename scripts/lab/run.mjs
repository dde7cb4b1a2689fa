import { mkdirSync } from "node:fs";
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
import { playAll } from "./play-all.mjs";
import { step } from "./progress.mjs";
import { formatChanges, formatReport } from "./report.mjs";
import { listScenarios } from "./scenarios.mjs";
import { formatUnseen } from "./unseen/report.mjs";
import { runWindowsLab } from "./windows/run.mjs";

try {
  const options = parseOptions(process.argv.slice(2), listScenarios(agents));
  if (options.help) console.log(USAGE);
  else if (process.platform !== "linux")
    throw new Error("only Linux has the namespaces that isolate the agents");
  else process.exitCode = (await (options.windows ? runWindowsLab : runLab)(options)) ? 0 : 1;
} catch (error) {
  console.error(`lab: ${messageOf(error)}`);
  process.exitCode = 2;
}

/** @param {import("./options.mjs").Options} options */
async function runLab(options) {
  const folder = join(labFolder(), options.unseen ? "unseen" : "");
  mkdirSync(folder, { recursive: true });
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

  console.log((options.unseen ? formatUnseen : formatReport)(results, lab.versions, lab.package));
  if (!options.unseen)
    console.log(`\n### Signals\n\n${formatChanges(changesSince(readBaseline(), lab.signals))}`);
  console.error(
    `Snapshots are in ${join(folder, "snapshots")}, and failed scenarios in ${join(folder, "runs")}`,
  );
  if (options.updateBaseline) updateBaseline(lab.signals);
  // A skipped run has shown nothing, so it is no success.
  return results.every(({ status }) => status === "passed");
}

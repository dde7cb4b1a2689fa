// `npm run lab -- --windows`.

import { copyFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { installPeers } from "../../peers.mjs";
import { readManifest } from "../../release/packages.mjs";
import { addonName, binaryPath } from "../../release/platforms.mjs";
import { setUpWine } from "../../release/wine.mjs";
import { ROOT } from "../../shell.mjs";
import { manage } from "../../tools.mjs";
import { installEmulator } from "../install.mjs";
import { installPackage, packCheckout } from "../package.mjs";
import { playAll } from "../play-all.mjs";
import { step } from "../progress.mjs";
import { windowsFolder } from "./install.mjs";
import { WindowsLab } from "./lab.mjs";
import { asksPipeForItsName } from "./pipes.mjs";
import { formatReport } from "./report.mjs";

const SUFFIX = "win32-x64-msvc";

/**
 * @param {import("../options.mjs").Options} options A tarball must hold the Windows addon.
 * @returns {Promise<boolean>} Whether all passed.
 */
export async function runWindowsLab(options) {
  const folder = windowsFolder();
  step("Installing wine", setUpWine);
  const tarball = options.tarball ?? step("Building the package", () => packCheckout(folder));
  const consumer = step("Installing the package", () => installPackage(tarball, join(folder, "consumer")));
  const installed = join(consumer, "node_modules/agent-cli-detector");
  if (!options.tarball) step("Building the Windows addon", () => addWindowsAddon(installed));
  replaceLink(consumer, installed);

  const couldFreeze = await asksPipeForItsName(consumer, join(folder, "runs/pipes"));
  const lab = new WindowsLab(
    { folder, consumer, peers: installPeers(), emulator: installEmulator() },
    options,
  );
  const results = await playAll(lab, options);
  console.log(formatReport(results, lab.versions, lab.package));
  if (couldFreeze) console.log("\nThe addon asks a pipe for its name, which can freeze a server on Windows.");
  console.error(`Failed scenarios are in ${join(folder, "runs")}`);
  return !couldFreeze && results.every(({ status }) => status === "passed");
}

/** @param {string} installed */
function addWindowsAddon(installed) {
  manage(process.execPath, ["scripts/release/binaries.mjs", SUFFIX], { cwd: ROOT });
  copyFileSync(binaryPath(SUFFIX), join(installed, addonName(SUFFIX)));
}

/**
 * Wine takes Linux's link for the file itself, and the command would then not find its package.
 * @type {(consumer: string, installed: string) => void}
 */
function replaceLink(consumer, installed) {
  const link = join(consumer, "node_modules/.bin/detect-agent");
  rmSync(link);
  writeFileSync(link, `require("../agent-cli-detector/${readManifest(installed).bin["detect-agent"]}");\n`);
}

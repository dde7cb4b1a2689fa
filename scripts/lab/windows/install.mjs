// Installs an agent's Windows build. Its install scripts run only under wine, in the isolation.

import { existsSync, mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { basename, join } from "node:path";
import { readManifest } from "../../release/packages.mjs";
import { setUpWine } from "../../release/wine.mjs";
import { CACHE, installOnce, npmInstall } from "../../tools.mjs";
import { onLabNode } from "../install.mjs";
import { runOnMachine } from "./machine.mjs";
import { agentFolder, NODE_FOLDER, onDrive, WINE } from "./paths.mjs";

/** The folder for all that the Windows lab installs and writes. */
export function windowsFolder() {
  mkdirSync(join(CACHE, "lab-windows"), { recursive: true });
  return realpathSync(join(CACHE, "lab-windows"));
}

/**
 * @param {import("../install.mjs").Source} source
 * @returns {Promise<string>} A folder whose `lib` is laid out as npm's global folder is on Windows.
 */
export async function installForWindows({ name, version, alongside = [], install }) {
  const packages = [`${name}@${version}`, ...alongside];
  const release = `${name}-${version}`.replace(/[^\w.-]/g, "_");
  const prefix = installOnce(join("lab-windows/packages", release), packages, (folder) => {
    if (install) return install(folder, packages[0]);
    npmInstall(folder, ["--global", "--os=win32", "--cpu=x64", "--no-bin-links", ...packages], onLabNode());
  });
  const receipt = join(prefix, ".finished");
  if (!existsSync(receipt)) {
    for (const each of packages) await finish(prefix, each.replace(/(.)@.*/, "$1"));
    writeFileSync(receipt, "");
  }
  return prefix;
}

/**
 * Runs a package's own script and writes its shims. `npm rebuild` would, but takes minutes under wine.
 * @type {(prefix: string, name: string) => Promise<void>}
 */
async function finish(prefix, name) {
  const { bin = {}, scripts = {} } = readManifest(join(prefix, "lib/node_modules", name));
  if (scripts.postinstall) await runPostinstall(prefix, name);
  const commands = typeof bin === "string" ? { [basename(name)]: bin } : bin;
  for (const [command, file] of Object.entries(commands)) {
    await writeShims(join(prefix, "lib/node_modules", name, file), join(prefix, "lib", command));
  }
}

/**
 * With npm's own code.
 * @type {(file: string, command: string) => Promise<void>}
 */
export const writeShims = (file, command) =>
  createRequire(join(setUpWine().programs, "node_modules/npm/"))("cmd-shim")(file, command);

/** @type {(prefix: string, name: string) => Promise<void>} */
async function runPostinstall(prefix, name) {
  const folder = mkdtempSync(join(windowsFolder(), "build-"));
  const target = agentFolder(0);
  const npm = [WINE, "node.exe", onDrive(`${NODE_FOLDER}/node_modules/npm/bin/npm-cli.js`)];
  const flags = ["--offline", "--prefix", onDrive(`${target}/lib/node_modules/${name}`)];
  // Node under wine cannot write to one of Linux's pipes.
  const logged = ["sh", "-c", '"$@" </dev/null >log 2>&1 || { cat log >&2; exit 1; }', "sh"];
  try {
    const mounts = [{ source: prefix, target, writable: true }];
    await runOnMachine([...logged, ...npm, "run", "postinstall", ...flags], { folder, mounts });
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

// A Windows machine that has never been used, inside the lab's isolation.

import { copyFileSync, mkdirSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { setUpWine } from "../../release/wine.mjs";
import { installOnce } from "../../tools.mjs";
import { shellQuote } from "../command.mjs";
import { installTools } from "../install.mjs";
import { startIsolated } from "../isolate.mjs";
import {
  NODE_FOLDER,
  NPM_FOLDER,
  onDrive,
  POWERSHELL_FOLDER,
  PROFILE,
  TERMINAL,
  TERMINAL_SCRIPT,
  WINE,
} from "./paths.mjs";

const REGISTRY = ["system.reg", "user.reg", "userdef.reg", ".update-timestamp"];

/** @param {string} name */
export const insideFile = (name) => fileURLToPath(new URL(`inside/${name}`, import.meta.url));

/**
 * Runs a Linux command, which can start Windows's programs through `WINE`.
 *
 * @param {string[]} argv
 * @param {Required<Omit<import("../isolate.mjs").Isolation, "prefixes">>} isolation
 */
export function runOnMachine(argv, { folder, mounts }) {
  const wine = setUpWine();
  const [home, prefix] = ["home", "wine"].map((name) => join(folder, name));
  mkdirSync(join(home, "AppData/Local/Temp"), { recursive: true });
  writePrefix(prefix, wine);
  const machine = [
    { source: prefix, target: dirname(WINE), writable: true },
    { source: home, target: PROFILE, writable: true },
    { source: join(wine.prefix, "drive_c/windows"), target: "/windows" },
    { source: wine.programs, target: NODE_FOLDER },
    { source: join(wine.programs, "powershell"), target: POWERSHELL_FOLDER },
    { source: installTerminal(wine), target: TERMINAL },
    { source: insideFile("terminal.mjs"), target: TERMINAL_SCRIPT },
  ];
  return startIsolated(argv, {
    folder,
    prefixes: [installTools(), wine.root],
    mounts: [...machine, ...mounts],
  });
}

/**
 * Only the registry is the run's own, since the rest of a prefix is 800 MB.
 *
 * @param {string} folder
 * @param {import("../../release/wine.mjs").Wine} wine
 */
function writePrefix(folder, { wine, server, prefix, env }) {
  mkdirSync(join(folder, "dosdevices"), { recursive: true });
  symlinkSync("/", join(folder, "dosdevices/c:"));
  for (const name of REGISTRY) copyFileSync(join(prefix, name), join(folder, name));
  const WINEPATH = [NODE_FOLDER, POWERSHELL_FOLDER, `${PROFILE}/${NPM_FOLDER}`].map(onDrive).join(";");
  // None of the Linux shell's variables, such as SHELL and TERM, may reach Windows.
  const variables = { ...env, WINEPREFIX: dirname(WINE), WINEPATH, HOME: PROFILE };
  const settings = Object.entries(variables).map((pair) => pair.join("="));
  const bare = shellQuote(["env", "-i", "-C", `${PROFILE}/app`, ...settings]);
  // The server stays, or Windows would start again for each console.
  const script = [`${bare} ${shellQuote([server])} --persistent`, `exec ${bare} ${shellQuote([wine])} "$@"`];
  writeFileSync(join(folder, "start"), `#!/bin/sh\n${script.join("\n")}\n`, { mode: 0o755 });
}

/**
 * A copy, because wine gives a link the name of its original.
 * @param {import("../../release/wine.mjs").Wine} wine
 */
function installTerminal({ programs }) {
  const installed = installOnce("lab-windows/terminal", ["a copy of node.exe"], (folder) => {
    mkdirSync(folder);
    copyFileSync(join(programs, "node.exe"), join(folder, "terminal.exe"));
  });
  return join(installed, "terminal.exe");
}

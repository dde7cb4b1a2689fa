// Installs heavy tools on demand, in a folder outside the checkout.

import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { basename, dirname, join } from "node:path";
import { fail, lastLines, output, spawn } from "./shell.mjs";

export const CACHE = join(process.env.XDG_CACHE_HOME || join(homedir(), ".cache"), "agent-cli-detector");

/**
 * The receipt is written last, so an interrupted installation starts afresh.
 * @param {string} name
 * @param {string[]} contents What the folder should hold.
 * @param {(folder: string) => void} install Creates the folder.
 */
export function installOnce(name, contents, install) {
  const folder = join(CACHE, name);
  const receipt = join(folder, ".receipt");
  if (existsSync(receipt) && readFileSync(receipt, "utf8") === contents.join(" ")) return folder;
  console.error(`Installing ${contents.join(", ")} in ${folder}`);
  rmSync(folder, { recursive: true, force: true });
  mkdirSync(dirname(folder), { recursive: true });
  install(folder);
  writeFileSync(receipt, contents.join(" "));
  return folder;
}

/**
 * @param {string} command
 * @param {string} remedy
 */
export function needProgram(command, remedy) {
  if (output(command, ["--version"]) === undefined) fail(`This needs ${command}. ${remedy}`);
}

/**
 * Runs a package manager and returns what it prints. A failure throws, so that the lab can go on without
 * one agent.
 * @param {string} command
 * @param {string[]} args
 * @param {import("./shell.mjs").Options} [options]
 */
export function manage(command, args, options = {}) {
  mkdirSync(CACHE, { recursive: true });
  const { status, error, stdout, stderr } = spawn(command, args, { cwd: CACHE, ...options });
  if (status === 0) return stdout.trim();
  throw new Error(`${basename(command)} ${args[0]} failed\n${error?.message ?? lastLines(stderr || stdout)}`);
}

/** @type {(folder: string, args: string[]) => string} */
export function condaCreate(folder, args) {
  needProgram("micromamba", "See https://mamba.readthedocs.io");
  const channel = ["--override-channels", "--channel", "conda-forge"];
  return manage("micromamba", ["create", "--yes", "--quiet", "--prefix", folder, ...channel, ...args]);
}

/**
 * Wheels only, because building a package runs its code.
 * @type {(venv: string, args: string[]) => string}
 */
export const pipInstall = (venv, args) =>
  manage(join(venv, "bin", "pip"), ["install", "--quiet", "--only-binary=:all:", ...args]);

/** @type {(folder: string, args: string[], options?: import("./shell.mjs").Options) => string} */
export function npmInstall(folder, args, options) {
  mkdirSync(folder, { recursive: true });
  const quietly = ["--loglevel=error", "--no-audit"];
  return manage("npm", ["install", "--prefix", folder, "--ignore-scripts", ...quietly, ...args], options);
}

/** @type {(name: string, packages: string[], flags?: string[]) => string} */
export const fromConda = (name, packages, flags = []) =>
  installOnce(name, packages, (folder) => condaCreate(folder, [...flags, ...packages]));

/** @type {(name: string, packages: string[], flags?: string[]) => string} */
export const fromPypi = (name, packages, flags = []) =>
  installOnce(name, packages, (folder) => {
    manage("python3", ["-m", "venv", folder]);
    pipInstall(folder, [...flags, ...packages]);
  });

/**
 * @type {(name: string, packages: string[], flags?: string[]) => string}
 * @returns The `node_modules` folder.
 */
export const fromNpm = (name, packages, flags = []) =>
  join(
    installOnce(name, packages, (folder) => npmInstall(folder, [...flags, ...packages])),
    "node_modules",
  );

/**
 * Node's own build. conda-forge's takes twice as long to load built-in modules, which would skew a benchmark.
 * @param {20 | 24} major
 */
export function nodeRelease(major) {
  const name = `node-${process.platform}-${process.arch}`;
  return join(
    fromNpm(`node-${major}`, [`${name}@${{ 20: "20.20.2", 24: "24.24.0" }[major]}`]),
    name,
    "bin",
    "node",
  );
}

/** Later releases of zig mark a library as needing a recent macOS. */
export const zigTools = () => join(fromPypi("zig", ["cargo-zigbuild==0.24.1", "ziglang==0.14.1"]), "bin");

// Installs what the lab runs. A package's own install scripts run only in the isolation.

import { existsSync, mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";
import {
  CACHE,
  condaCreate,
  fromConda,
  fromNpm,
  installOnce,
  manage,
  npmInstall,
  pipInstall,
} from "../tools.mjs";
import { runIsolated } from "./isolate.mjs";

const TOOLS = ["nodejs=24", "tmux", "ripgrep"];
const EMULATOR = ["@lydell/node-pty@1.1.0", "@xterm/headless@6.0.0"];
const PYTHON = "3.13";

/**
 * @typedef {object} Source
 * @property {"npm" | "pypi" | "conda" | "system"} registry
 * @property {string} name
 * @property {string} version The pinned version.
 * @property {string[]} [alongside] More packages to install with it, in the registry's notation.
 * @property {string[]} [programs] For a program that no registry has: where the system may have it.
 * @property {boolean} [isFinal] No later version works here, so `--latest` keeps the pin.
 * @property {string} [python] The Python that a PyPI package needs, if not the lab's own.
 * @property {Record<string, string>} [unusedDependencies] Versions of PyPI dependencies that have no wheel
 *   and are never imported.
 * @property {string[]} [builtFromSource] PyPI dependencies that have no wheel and are imported.
 * @property {(prefix: string, release: string) => void} [install] In place of the usual steps. `release` is
 *   `name@version`.
 */

/**
 * @typedef {object} Installation
 * @property {string} prefix Its programs are in `bin`.
 * @property {string} version
 */

/** The folder for all that the lab installs and writes, with links resolved as processes report them. */
export function labFolder() {
  mkdirSync(join(CACHE, "lab"), { recursive: true });
  return realpathSync(join(CACHE, "lab"));
}

/** @returns {string} The prefix with Node and tmux, which every run has. */
export const installTools = () => realpathSync(fromConda("lab/tools", TOOLS));

/** @returns {string} The project with the parts of a person's terminal. */
export const installEmulator = () => dirname(fromNpm("lab/emulator", EMULATOR));

/**
 * @param {Source} source
 * @param {{ latest: boolean }} options
 * @returns {Installation}
 */
export function install(source, { latest }) {
  if (source.registry === "system") {
    const { programs = [] } = source;
    if (!programs.some(existsSync)) throw new Error(`this machine has no ${programs.join(" and no ")}`);
    return { prefix: installTools(), version: "" };
  }
  const registry = registries[source.registry];
  const { name, alongside = [] } = source;
  const version = latest && !source.isFinal ? registry.latestVersion(source) : source.version;
  const release = `${name}-${version}`.replace(/[^\w.-]/g, "_");
  // pipx and uv name a tool's environment after its package.
  const folder = join("lab/packages", release, source.registry === "pypi" ? name : "");
  const prefix = installOnce(folder, [`${name}@${version}`, ...alongside], (prefix) =>
    source.install
      ? source.install(prefix, `${name}@${version}`)
      : registry.install({ ...source, version }, prefix),
  );
  return { prefix: realpathSync(prefix), version };
}

/** Has npm run on the lab's Node, with the user's own registry settings. */
export function onLabNode() {
  return { env: { ...process.env, PATH: `${join(installTools(), "bin")}${delimiter}${process.env.PATH}` } };
}

/**
 * Runs a step that executes a package's own code, with only `prefix` to write to.
 *
 * @param {string} prefix
 * @param {string[]} argv
 */
export function buildIsolated(prefix, argv) {
  const folder = mkdtempSync(join(labFolder(), "build-"));
  try {
    const mounts = [{ source: prefix, target: prefix, writable: true }];
    runIsolated(argv, { folder, prefixes: [installTools()], mounts });
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

/**
 * @type {Record<Exclude<Source["registry"], "system">, {
 *   latestVersion(source: Source): string,
 *   install(source: Source, prefix: string): void,
 * }>}
 */
const registries = {
  npm: {
    latestVersion: ({ name }) => manage("npm", ["view", name, "version"]),
    install({ name, version, alongside = [] }, prefix) {
      const packages = [`${name}@${version}`, ...alongside];
      npmInstall(prefix, ["--global", ...packages], onLabNode());
      buildIsolated(prefix, ["npm", "rebuild", "--global", "--prefix", prefix, "--offline", ...packages]);
    },
  },
  pypi: {
    latestVersion: (source) =>
      JSON.parse(manage(pythonFor(source), ["-m", "pip", "index", "versions", "--json", source.name])).latest,
    install(source, prefix) {
      const { name, version, alongside = [], builtFromSource = [] } = source;
      manage(pythonFor(source), ["-m", "venv", prefix]);
      markAsInstalled(source, prefix);
      const exceptions = builtFromSource.map((dependency) => `--no-binary=${dependency}`);
      pipInstall(prefix, [...exceptions, `${name}==${version}`, ...alongside]);
    },
  },
  conda: {
    latestVersion: ({ name }) =>
      JSON.parse(condaCreate(join(labFolder(), "dry-run"), [name, "--no-deps", "--dry-run", "--json"]))
        .actions.LINK[0].version,
    install: ({ name, version, alongside = [] }, prefix) =>
      condaCreate(prefix, [`${name}==${version}`, ...alongside]),
  },
};

/**
 * Keeps pip from building the unused dependencies, which would run their code.
 *
 * @param {Source} source
 * @param {string} prefix
 */
function markAsInstalled({ python = PYTHON, unusedDependencies = {} }, prefix) {
  for (const [name, version] of Object.entries(unusedDependencies)) {
    const folder = join(prefix, `lib/python${python}/site-packages/${name}-${version}.dist-info`);
    mkdirSync(folder);
    writeFileSync(join(folder, "METADATA"), `Metadata-Version: 2.1\nName: ${name}\nVersion: ${version}\n`);
  }
}

/**
 * Under the tools' prefix, so that every run can see it.
 *
 * @param {Source} source
 */
function pythonFor({ python = PYTHON }) {
  installTools();
  return join(fromConda(`lab/tools/python-${python}`, [`python=${python}`, "pip"]), "bin/python");
}

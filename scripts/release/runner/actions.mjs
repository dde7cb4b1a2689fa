// What the workflows' actions do, on this machine.

import { cpSync, existsSync, mkdirSync, readdirSync, rmSync, statSync, symlinkSync } from "node:fs";
import { dirname, join, relative, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { output } from "../../shell.mjs";
import { fromConda, manage, nodeRelease } from "../../tools.mjs";

/**
 * @typedef {object} Places
 * @property {string} repository Its last commit is what a job checks out.
 * @property {string} workspace
 * @property {string} bin Comes first in the job's PATH.
 * @property {string} artifacts Holds a folder for each, and outlives the job.
 */

/** @type {(bin: string, name: string, path?: string) => void} */
export function provide(bin, name, path = output("sh", ["-c", `command -v ${name}`])) {
  if (!path) throw new Error(`The rehearsal needs ${name}.`);
  symlinkSync(path, join(bin, name));
}

/** @type {Record<string, (inputs: Record<string, string>, places: Places) => void>} */
export const ACTIONS = {
  "actions/checkout"(inputs, { repository, workspace }) {
    const depth = inputs["fetch-depth"] ?? "1";
    const shallow = depth === "0" ? [] : [`--depth=${depth}`];
    manage("git", ["clone", "--quiet", ...shallow, pathToFileURL(repository).href, workspace]);
  },

  "actions/setup-node"({ "node-version": version }, { bin }) {
    const prefix = fromConda(`runner/node-${version}`, [`nodejs=${version}`]);
    for (const name of ["npm", "npx"]) provide(bin, name, join(prefix, "bin", name));
    // conda-forge's Node cannot start without /proc, which a test takes away.
    provide(bin, "node", nodeRelease(/** @type {20 | 24} */ (Number(version))));
  },

  "mamba-org/setup-micromamba": (_, { bin }) => provide(bin, "micromamba"),

  "actions/upload-artifact"({ name, path, "if-no-files-found": ifEmpty }, { workspace, artifacts }) {
    const pattern = resolve(workspace, path);
    const found = filesAt(pattern);
    if (found.length === 0 && ifEmpty === "error") throw new Error(`No files were found at ${path}.`);
    // An artifact keeps the folders from the first wildcard on, and no file's mode.
    const [fixed] = pattern.split(/\/[^/]*\*/);
    const base = found.includes(fixed) ? dirname(fixed) : fixed;
    rmSync(join(artifacts, name), { recursive: true, force: true });
    for (const file of found)
      manage("install", ["-D", "--mode=644", file, join(artifacts, name, relative(base, file))]);
  },

  "actions/download-artifact"({ name, pattern = name, path = ".", ...inputs }, { workspace, artifacts }) {
    mkdirSync(artifacts, { recursive: true });
    const wanted = new RegExp(`^${pattern.replaceAll("*", ".*")}$`);
    const found = readdirSync(artifacts).filter((artifact) => wanted.test(artifact));
    if (found.length === 0) throw new Error(`No job has uploaded ${pattern}.`);
    const isMerged = name || inputs["merge-multiple"] === "true";
    for (const artifact of found) {
      cpSync(join(artifacts, artifact), resolve(workspace, path, isMerged ? "" : artifact), {
        recursive: true,
      });
    }
  },
};

/**
 * The files that a pattern matches, and those in the folders that it matches.
 * @param {string} pattern
 */
function filesAt(pattern) {
  const listed = manage("bash", [
    "-c",
    'shopt -s nullglob; IFS=; for path in $0; do find "$path"; done || true',
    pattern,
  ]);
  return listed.split("\n").filter((path) => existsSync(path) && statSync(path).isFile());
}

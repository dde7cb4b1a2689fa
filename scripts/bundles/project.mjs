// An author's project with the packed release installed, and the folders that its bundles are shipped to.

/** @import { Bundler, Job } from "./bundlers.mjs" */

import assert from "node:assert/strict";
import { cpSync } from "node:fs";
import { join } from "node:path";
import { Consumer } from "../release/consumer.mjs";
import { readManifest } from "../release/packages.mjs";
import { packRelease } from "../release/packing.mjs";
import { addonName, hostSuffix } from "../release/platforms.mjs";
import { scratchFolder } from "../release/scratch.mjs";
import { ROOT } from "../shell.mjs";

/** @typedef {"import" | "require"} Syntax */

export const { name: NAME } = readManifest(ROOT);
const SUFFIX = hostSuffix();

/** @param {string} name */
export const platformPackage = (name = NAME) => join("node_modules", `${name}-${SUFFIX}`);

/**
 * Packs the last build, and installs it in a new project.
 * @param {string} name
 */
export function installPacked(name = NAME) {
  const release = packRelease(scratchFolder("tarballs"), name, { [SUFFIX]: join(ROOT, addonName(SUFFIX)) });
  const project = new Consumer();
  const dependencies = { [name]: `file:${release.main}` };
  const optionalDependencies = { [`${name}-${SUFFIX}`]: `file:${release.platforms[SUFFIX]}` };
  project.write({ "package.json": JSON.stringify({ dependencies, optionalDependencies }) });
  project.run(["npm", "install"]);
  return { release, project };
}

/** @type {(project: Consumer, source: string, syntax: Syntax) => string} */
export function writeEntry(project, source, syntax) {
  const file = syntax === "import" ? "entry.mjs" : "entry.cjs";
  project.write({ [file]: source });
  return join(project.folder, file);
}

/**
 * The bundle's code. It must build without a warning.
 * @param {Consumer} project
 * @param {Bundler} bundler
 * @param {{ source: string, syntax: Syntax } & Omit<Job, "entry">} job
 */
export async function bundleCleanly(project, bundler, { source, syntax, ...job }) {
  const { code, warnings } = await bundler({ entry: writeEntry(project, source, syntax), ...job });
  assert.deepEqual(warnings, []);
  return code;
}

/**
 * Puts a bundle into another project, which has no `node_modules`.
 * @type {(code: string, format: Job["format"]) => { user: Consumer, file: string }}
 */
export function ship(code, format) {
  const [user, file] = [new Consumer(), join("dist", format === "esm" ? "cli.mjs" : "cli.cjs")];
  user.write({ [file]: code });
  return { user, file: join(user.folder, file) };
}

/** @type {(project: Consumer, user: Consumer, name?: string) => void} */
export function addPlatformPackage(project, user, name) {
  const [from, to] = [project, user].map(({ folder }) => join(folder, platformPackage(name)));
  cpSync(from, to, { recursive: true });
}

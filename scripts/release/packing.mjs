// Packs a release. The napi CLI makes the platform packages and lists them in the main one.
// It works on a copy, because unpublished optional dependencies would break `npm ci` in the checkout.

import { cpSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fail, output, ROOT, run, spawn } from "../shell.mjs";
import { INDEX, readManifest, readRelease } from "./packages.mjs";
import { addonName } from "./platforms.mjs";
import { publishedReadme } from "./readme.mjs";
import { scratchEnvironment, scratchFolder } from "./scratch.mjs";
import { TARGETS } from "./targets.mjs";
import { toolPath } from "./uses.mjs";

/**
 * The manifest as it is published: no scripts, no tools and no addon of its own.
 * @type {(name: string, suffixes: string[]) => any}
 */
function publishedManifest(name, suffixes) {
  const { scripts: _scripts, devDependencies: _tools, ...manifest } = readManifest(ROOT);
  // Provenance is refused unless the manifest names the repository that built the package.
  const { GITHUB_SERVER_URL: server, GITHUB_REPOSITORY: path } = process.env;
  return {
    ...manifest,
    name,
    files: manifest.files.filter((/** @type {string} */ pattern) => !pattern.endsWith(".node")),
    napi: { ...manifest.napi, targets: suffixes.map((suffix) => TARGETS[suffix]) },
    ...(server && path && { repository: { type: "git", url: `git+${server}/${path}.git` } }),
  };
}

/**
 * Replaces the folder.
 * @param {string} destination
 * @param {string} name
 * @param {Record<string, string>} binaries The addons' paths, by suffix.
 */
export function packRelease(destination, name, binaries) {
  rmSync(destination, { recursive: true, force: true });
  mkdirSync(destination, { recursive: true });
  const suffixes = Object.keys(binaries);
  const manifest = publishedManifest(name, suffixes);
  const staging = scratchFolder("staging");
  const options = { cwd: staging, env: scratchEnvironment() };
  /** @type {(command: string, args: string[]) => string} */
  const inStaging = (command, args) => {
    const { status, stdout, stderr } = spawn(command, args, options);
    return status === 0 ? stdout.trim() : fail(`Failed: ${args.join(" ")}\n${stdout}${stderr}`);
  };
  /** @param {string[]} args */
  const napi = (...args) => inStaging(process.execPath, [toolPath("@napi-rs/cli", "napi"), ...args]);

  // Whole top-level entries are copied, and npm applies the patterns.
  for (const pattern of [...manifest.files, "README.md", "LICENSE"]) {
    const [entry] = pattern.split("/");
    cpSync(join(ROOT, entry), join(staging, entry), { recursive: true });
  }
  // Under its own name the package cannot be published, so its README stays that of a clone.
  const [ownName, readme] = [readManifest(ROOT).name, join(staging, "README.md")];
  if (name !== ownName) writeFileSync(readme, publishedReadme(readFileSync(readme, "utf8"), ownName, name));
  writeFileSync(join(staging, "package.json"), JSON.stringify(manifest, null, 2));

  napi("create-npm-dirs");
  const addons = suffixes.map((suffix) => {
    const addon = join(staging, "npm", suffix, addonName(suffix));
    cpSync(binaries[suffix], addon);
    cpSync(join(ROOT, "LICENSE"), join(staging, "npm", suffix, "LICENSE"));
    return addon;
  });
  // A bundle has no manifest to read, so the package's name and the addons' lengths are built in.
  run(process.execPath, ["scripts/bundle.mjs", name, join(staging, "dist"), ...addons]);
  // Publishing comes later, from these tarballs, so that what was rehearsed is what ships.
  napi("pre-publish", "--skip-optional-publish", "--no-gh-release");

  /** @param {string} folder */
  const pack = (folder) =>
    inStaging("npm", ["pack", folder, "--pack-destination", destination, "--loglevel=error"]);
  const platforms = Object.fromEntries(suffixes.map((suffix) => [suffix, pack(`./npm/${suffix}`)]));
  const { GITHUB_REF_TYPE: kind, GITHUB_REF_NAME: tag } = process.env;
  const origin = kind === "tag" && { tag, commit: output("git", ["rev-parse", "HEAD"]) };
  const index = { name, version: manifest.version, ...origin, main: pack("."), platforms };
  writeFileSync(join(destination, INDEX), JSON.stringify(index, null, 2));
  return readRelease(destination);
}

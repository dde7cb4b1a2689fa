// Reads the checkout's package, and a packed release: a folder of tarballs with an index.

import { existsSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { fail, ROOT } from "../shell.mjs";

export const TARBALLS = join(ROOT, "target", "tarballs");
export const INDEX = "release.json";

/** @type {(folder: string) => any} */
export const readManifest = (folder) => JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));

/** Whether the last build put the WebAssembly engine into dist/. */
export const hasWasm = () => createRequire(ROOT)("./dist/engine-wasm.cjs") !== "";

/**
 * @typedef {object} Release
 * @property {string} name
 * @property {string} version
 * @property {string} main The path of the main package's tarball.
 * @property {Record<string, string>} platforms The other tarballs' paths, by suffix.
 * @property {string} [tag] The tag that a workflow packed it for.
 * @property {string} [commit] That tag's commit.
 */

/**
 * Each package's name and tarball. The main one is last, so that nobody can install it before its addon is there.
 * @param {Release} release
 */
export const packagesOf = ({ name, main, platforms }) => [
  ...Object.entries(platforms).map(([suffix, path]) => [`${name}-${suffix}`, path]),
  [name, main],
];

/** @returns {Release} */
export function readRelease(folder = TARBALLS) {
  if (!existsSync(join(folder, INDEX))) fail("Nothing is packed. Run `npm run release:pack` first.");
  const index = JSON.parse(readFileSync(join(folder, INDEX), "utf8"));
  const platforms = Object.entries(index.platforms).map(([suffix, file]) => [suffix, join(folder, file)]);
  return { ...index, main: join(folder, index.main), platforms: Object.fromEntries(platforms) };
}

// Builds and installs what is measured. It stays in the cache folder, so measuring can come later.

import { copyFileSync, existsSync, mkdirSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { installPeers } from "../peers.mjs";
import { packRelease } from "../release/packing.mjs";
import { addonName, binaryPath, hostSuffix } from "../release/platforms.mjs";
import { scratchEnvironment } from "../release/scratch.mjs";
import { fail, ROOT, run } from "../shell.mjs";
import { CACHE } from "../tools.mjs";

export const OURS = "agent-cli-detector";

/** A consumer's folder beside the peers', so that Node resolves both at the same cost. */
export const OUR_FOLDER = join(CACHE, "bench");
export const STANDALONE = join(OUR_FOLDER, "detect-agent");
/** A copy of the shell that passes for Claude Code. */
export const FAKE_AGENT = join(OUR_FOLDER, "claude");

/** @param {{ isLocal: boolean, withStandalone: boolean }} wanted `isLocal` takes the addon of `npm run build`. */
export function install({ isLocal, withStandalone }) {
  const suffix = hostSuffix();
  run(process.execPath, ["scripts/build.mjs"]);
  if (!isLocal) run(process.execPath, ["scripts/release/binaries.mjs", suffix]);
  const addon = isLocal ? join(ROOT, addonName(suffix)) : binaryPath(suffix);

  rmSync(OUR_FOLDER, { recursive: true, force: true });
  write("package.json", "{}");
  const { main, platforms } = packRelease(join(OUR_FOLDER, "tarballs"), OURS, { [suffix]: addon });
  run("npm", ["install", "--silent", main, platforms[suffix]], {
    cwd: OUR_FOLDER,
    env: scratchEnvironment(),
  });

  const exports = { require: "./index.cjs", import: "./index.mjs" };
  write("node_modules/empty/package.json", JSON.stringify({ exports }));
  for (const entry of Object.values(exports)) write(`node_modules/empty/${entry}`, "");
  copyFileSync(realpathSync("/bin/sh"), FAKE_AGENT);
  if (withStandalone) {
    run("cargo", ["build", "--release", "--locked", "--quiet", "--target-dir", "target"]);
    copyFileSync(join(ROOT, "target", "release", "detect-agent"), STANDALONE);
  }
}

/**
 * @param {{ withStandalone: boolean }} wanted
 * @returns {string} The peers' folder.
 */
export function checkInstalled({ withStandalone }) {
  if (!existsSync(withStandalone ? STANDALONE : FAKE_AGENT))
    fail("Nothing is built. Run `npm run bench -- --build-only` first.");
  return installPeers();
}

/** @type {(name: string, content: string, folder?: string) => string} Returns the file's path. */
export function write(name, content, folder = OUR_FOLDER) {
  const path = join(folder, name);
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, content);
  return path;
}

// Builds and installs what is measured. It stays in the cache folder, so measuring can come later.

import { copyFileSync, existsSync, mkdirSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { installPeers } from "../peers.mjs";
import { packRelease } from "../release/packing.mjs";
import { binaryPath, hostSuffix } from "../release/platforms.mjs";
import { scratchEnvironment, scratchFolder } from "../release/scratch.mjs";
import { fail, run } from "../shell.mjs";
import { CACHE } from "../tools.mjs";

export const OURS = "agent-cli-detector";

/** A consumer's folder beside the peers', so that Node resolves both at the same cost. */
export const OUR_FOLDER = join(CACHE, "bench");
/** A copy of the shell that passes for Claude Code. */
export const FAKE_AGENT = join(OUR_FOLDER, "claude");

export function install() {
  // Settings for quick builds would make the figures those of another program.
  for (const name of Object.keys(process.env))
    if (/^CARGO_(PROFILE_|INCREMENTAL)/.test(name)) delete process.env[name];
  const suffix = hostSuffix();
  run(process.execPath, ["scripts/build.mjs"]);
  run(process.execPath, ["scripts/release/binaries.mjs", suffix]);
  const { main, platforms } = packRelease(scratchFolder("tarballs"), OURS, { [suffix]: binaryPath(suffix) });
  rmSync(OUR_FOLDER, { recursive: true, force: true });
  write("package.json", "{}");
  run("npm", ["install", "--silent", main, platforms[suffix]], {
    cwd: OUR_FOLDER,
    env: scratchEnvironment(),
  });
  copyFileSync(realpathSync("/bin/sh"), FAKE_AGENT);
}

/** @returns {string} The peers' folder. */
export function checkInstalled() {
  if (!existsSync(FAKE_AGENT)) fail("Nothing is built. Run `npm run bench -- --build-only` first.");
  return installPeers();
}

/** @type {(name: string, content: string, folder?: string) => string} Returns the file's path. */
export function write(name, content, folder = OUR_FOLDER) {
  const path = join(folder, name);
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, content);
  return path;
}

// Builds and installs what is measured. It stays in the cache folder, so measuring can come later.

import { copyFileSync, existsSync, mkdirSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join, relative } from "node:path";
import { installPeers } from "../peers.mjs";
import { readRelease } from "../release/packages.mjs";
import { packRelease } from "../release/packing.mjs";
import { binaryPath, hostSuffix, standalonePath } from "../release/platforms.mjs";
import { scratchEnvironment, scratchFolder } from "../release/scratch.mjs";
import { fail, ROOT, run } from "../shell.mjs";
import { CACHE } from "../tools.mjs";
import { buildBaseline } from "./baseline.mjs";

export const OURS = "agent-cli-detector";

/** A consumer's folder beside the peers', so that Node resolves both at the same cost. */
export const OUR_FOLDER = join(CACHE, "bench");
export const BASELINE_FOLDER = join(CACHE, "bench-baseline");
/** Each of the two folders has its standalone binary under this name. */
export const STANDALONE = "detect-agent";
/** A copy of the shell that passes for Claude Code. */
export const FAKE_AGENT = join(OUR_FOLDER, "claude");

/** @type {(folder: string, release: { main: string, platforms: Record<string, string> }) => void} */
function installIn(folder, { main, platforms }) {
  rmSync(folder, { recursive: true, force: true });
  write("package.json", "{}", folder);
  const tarballs = [main, ...Object.values(platforms)];
  run("npm", ["install", "--silent", ...tarballs], { cwd: folder, env: scratchEnvironment() });
}

export function install() {
  // Settings for quick builds would make the figures those of another program.
  for (const name of Object.keys(process.env))
    if (/^CARGO_(PROFILE_|INCREMENTAL)/.test(name)) delete process.env[name];
  const suffix = hostSuffix();
  run(process.execPath, ["scripts/build.mjs"]);
  run(process.execPath, ["scripts/release/binaries.mjs", suffix]);
  installIn(OUR_FOLDER, packRelease(scratchFolder("tarballs"), OURS, { [suffix]: binaryPath(suffix) }));
  copyFileSync(standalonePath(suffix), join(OUR_FOLDER, STANDALONE));
  copyFileSync(realpathSync("/bin/sh"), FAKE_AGENT);

  const baseline = buildBaseline(suffix);
  installIn(BASELINE_FOLDER, readRelease(join(baseline, "target", "tarballs")));
  copyFileSync(join(baseline, relative(ROOT, standalonePath(suffix))), join(BASELINE_FOLDER, STANDALONE));
}

/** @returns {string} The peers' folder. */
export function checkInstalled() {
  if (!existsSync(join(BASELINE_FOLDER, STANDALONE)))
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

// Builds and installs what is measured. It stays in the cache folder, so measuring can come later.

import { copyFileSync, existsSync, mkdirSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { installPeers } from "../peers.mjs";
import { packRelease } from "../release/packing.mjs";
import { binaryPath, hostSuffix, standalonePath } from "../release/platforms.mjs";
import { scratchEnvironment, scratchFolder } from "../release/scratch.mjs";
import { fail, run } from "../shell.mjs";
import { CACHE } from "../tools.mjs";
import { packBaseline } from "./baseline.mjs";

export const OURS = "agent-cli-detector";

/** A consumer's folder beside the peers', so that Node resolves both at the same cost. */
export const OUR_FOLDER = join(CACHE, "bench");
export const BASELINE_FOLDER = join(CACHE, "bench-baseline");
export const STANDALONE = join(OUR_FOLDER, "detect-agent");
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
  const suffix = hostSuffix();
  run(process.execPath, ["scripts/build.mjs"]);
  run(process.execPath, ["scripts/release/binaries.mjs", suffix]);
  installIn(OUR_FOLDER, packRelease(scratchFolder("tarballs"), OURS, { [suffix]: binaryPath(suffix) }));
  installIn(BASELINE_FOLDER, packBaseline(suffix));

  const exports = { require: "./index.cjs", import: "./index.mjs" };
  write("node_modules/empty/package.json", JSON.stringify({ exports }));
  for (const entry of Object.values(exports)) write(`node_modules/empty/${entry}`, "");
  copyFileSync(realpathSync("/bin/sh"), FAKE_AGENT);
  copyFileSync(standalonePath(suffix), STANDALONE);
}

/** @returns {string} The peers' folder. */
export function checkInstalled() {
  if (!existsSync(STANDALONE)) fail("Nothing is built. Run `npm run bench -- --build-only` first.");
  return installPeers();
}

/** @type {(name: string, content: string, folder?: string) => string} Returns the file's path. */
export function write(name, content, folder = OUR_FOLDER) {
  const path = join(folder, name);
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, content);
  return path;
}

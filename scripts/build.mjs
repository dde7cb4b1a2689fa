// Builds the addon for this machine, the WebAssembly engine where its toolchain is there, and dist/.

import { copyFileSync, mkdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { brotliCompressSync } from "node:zlib";
import { encode } from "./base91.mjs";
import { readManifest } from "./release/packages.mjs";
import { addonName, hostSuffix } from "./release/platforms.mjs";
import { ROOT, run } from "./shell.mjs";
import {
  addonFlags,
  CDYLIB,
  checkAddonLoads,
  checkToolchain,
  installDevDependencies,
  libraryName,
  targetFlags,
  WASM_TARGET,
  wasmEnvironment,
} from "./toolchain.mjs";

const TARGET = join(ROOT, "target");
const DIST = join(ROOT, "dist");
const ADDON = join(ROOT, addonName(hostSuffix()));

/** @param {string} host */
function buildAddon(host) {
  const flags = [...addonFlags(process.platform), "--target-dir", TARGET, ...targetFlags(host, "addon")];
  run("cargo", [...CDYLIB, ...flags]);

  // Writing into a loaded library would crash the programs that have it open.
  const staged = join(TARGET, `addon-${process.pid}`);
  copyFileSync(join(TARGET, "release", libraryName(process.platform)), staged);
  renameSync(staged, ADDON);
  checkAddonLoads(ADDON);
}

/**
 * Compressed and in base 91: being text in a script, the module needs no bundler setting.
 * @type {(features: string[], env: NodeJS.ProcessEnv) => string}
 */
function buildWasm(features, env) {
  // A folder of its own, since the toolchain can be another one.
  const folder = join(TARGET, "wasm");
  const flags = ["--profile=wasm", "--no-default-features", `--target=${WASM_TARGET}`, ...features];
  // The linker otherwise pads each index to five bytes.
  const linker = ["--", "-Clink-arg=--compress-relocations"];
  run("cargo", [...CDYLIB, ...flags, "--target-dir", folder, ...linker], { env });
  const bytes = readFileSync(join(folder, WASM_TARGET, "wasm", "agent_cli_detector.wasm"));
  return encode(brotliCompressSync(bytes));
}

const host = checkToolchain();
installDevDependencies();
buildAddon(host);

const env = wasmEnvironment();
if (!env)
  console.error(`Building without the WebAssembly fallback; \`rustup target add ${WASM_TARGET}\` adds it.`);
// Bundlers take the smaller module, which lacks the command.
const [engine, command] = [[], ["--features", "cli"]].map((features) =>
  env ? buildWasm(features, env) : "",
);
mkdirSync(DIST, { recursive: true });
writeFileSync(join(DIST, "engine-wasm.cjs"), `module.exports = "${engine}";\n`);
writeFileSync(join(DIST, "command-wasm.cjs"), `module.exports = "${command}";\n`);
run(process.execPath, ["scripts/bundle.mjs", readManifest(ROOT).name, DIST, ADDON]);

// Checks the tools that a build needs, and installs the npm ones.

import { existsSync, readFileSync } from "node:fs";
import { delimiter, join, toNamespacedPath } from "node:path";
import { fail, output, ROOT, run } from "./shell.mjs";

export const WASM_TARGET = "wasm32-unknown-unknown";
/** Where `.ci/install` puts a toolchain for machines whose own lacks the WebAssembly target. */
const WASM_TOOLCHAIN = process.env.WASM_TOOLCHAIN ?? join(ROOT, "target", "wasm-toolchain");

export const CDYLIB = ["rustc", "--lib", "--locked", "--quiet", "--crate-type", "cdylib"];

/** What cargo calls the addon. @type {(platform: string) => string} */
export const libraryName = (platform) =>
  ({ win32: "agent_cli_detector.dll", darwin: "libagent_cli_detector.dylib" })[platform] ??
  "libagent_cli_detector.so";

/** What cargo builds the addon with. @type {(platform: string) => string[]} */
export const addonFlags = (platform) => [
  "--release",
  "--features=node",
  ...(platform === "linux" ? ["--no-default-features"] : []),
];

/**
 * What a release build for a target needs beyond Cargo.toml: cargo's settings, and last rustc's flags.
 * @type {(target: string, product: "addon" | "command") => string[]}
 */
export function targetFlags(target, product) {
  // Rust links musl statically unless told otherwise, and a static library cannot be loaded.
  if (target.endsWith("musl") && product === "addon")
    return ["--config", `target.${target}.rustflags = ["-Ctarget-feature=-crt-static"]`];
  if (!target.endsWith("darwin")) return [];
  // Before 1.98, Rust's own stripping can leave a library that macOS 27 refuses, so the linker strips.
  // It also drops IOKit and the other libraries that only unused parts of sysinfo call.
  const linker = "-Clink-arg=-Wl,-x,-S,-dead_strip_dylibs";
  // Homebrew rewrites a library's own name when it installs a package, and fails if there is no room.
  const room = product === "addon" ? ["-Clink-arg=-Wl,-headerpad_max_install_names"] : [];
  return ["--config", "profile.release.strip = false", "--", linker, ...room];
}

/**
 * Ends this script unless Node can load the addon, which a build that succeeds does not promise.
 * @param {string} path
 */
export function checkAddonLoads(path) {
  const source = `const addon = { exports: {} };
    try { process.dlopen(addon, process.argv[1]); } catch (error) { addon.error = error.message; }
    process.stdout.write(addon.error ?? (addon.exports.VERSION ? "" : "it has no VERSION"));`;
  const fault = output(process.execPath, ["-e", source, toNamespacedPath(path)]) ?? "Node crashed";
  if (fault) fail(`The addon was built, but does not load: ${fault}`);
}

/** @type {(found: string, needed: string) => boolean} */
const isOlder = (found, needed) => found.localeCompare(needed, "en", { numeric: true }) < 0;

/** @returns {string} Rust's name for this machine. */
export function checkToolchain() {
  if (isOlder(process.versions.node, "18"))
    fail(`Building needs Node 18 or later, and this is ${process.versions.node}.`);
  const needed = /rust-version = "(.+)"/.exec(readFileSync(join(ROOT, "Cargo.toml"), "utf8"))?.[1] ?? "";
  const about = output("cargo", ["--version"]) && output("rustc", ["-vV"]);
  if (!about)
    fail(
      `Building needs Rust ${needed} or later, and cargo was not found. Install it from https://rustup.rs`,
    );
  const field = (/** @type {string} */ name) =>
    new RegExp(`^${name}: (\\S+)`, "m").exec(about)?.[1] ?? "unknown";
  const found = field("release");
  if (!/^\d/.test(found) || isOlder(found, needed)) {
    fail(`Building needs Rust ${needed} or later, and this is ${found}. Run \`rustup update\`.`);
  }
  return field("host");
}

/**
 * The environment in which cargo can build for WebAssembly, if there is one.
 * @returns {NodeJS.ProcessEnv | undefined}
 */
export function wasmEnvironment() {
  const separate = { ...process.env, PATH: join(WASM_TOOLCHAIN, "bin") + delimiter + process.env.PATH };
  return [process.env, separate].find((env) => hasStandardLibrary(WASM_TARGET, env));
}

/** @type {(target: string, env?: NodeJS.ProcessEnv) => boolean} */
export const hasStandardLibrary = (target, env) =>
  existsSync(output("rustc", ["--print", "target-libdir", "--target", target], { env }) ?? "");

export function installDevDependencies() {
  const { devDependencies } = JSON.parse(readFileSync(join(ROOT, "package.json"), "utf8"));
  if (Object.keys(devDependencies).every((name) => existsSync(join(ROOT, "node_modules", name)))) return;
  run("npm", ["ci", "--include=dev", "--ignore-scripts", "--no-audit", "--no-fund", "--loglevel=error"]);
}

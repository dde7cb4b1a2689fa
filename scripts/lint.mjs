// Formatting, lints and types.

import { run } from "./shell.mjs";
import {
  checkToolchain,
  hasStandardLibrary,
  installDevDependencies,
  WASM_TARGET,
  wasmEnvironment,
} from "./toolchain.mjs";

checkToolchain();
installDevDependencies();
/** @type {(flags: string[], env?: NodeJS.ProcessEnv) => void} */
const clippy = (flags, env) =>
  run("cargo", ["clippy", "--locked", ...flags, "--", "-D", "warnings"], { env });

/** Lints the code of another system, with a toolchain that has it. @type {(target: string, flags: string[]) => void} */
function clippyFor(target, flags) {
  const env = [process.env, wasmEnvironment()].find((env) => hasStandardLibrary(target, env));
  if (env) clippy([...flags, "--target", target, "--target-dir", "target/cross-lint"], env);
  else console.error(`Not linted for ${target}. To add it: rustup target add ${target}`);
}

run("cargo", ["fmt", "--all", "--check"]);
clippy(["--all-targets", "--features", "node"]);
clippy(["--all-targets", "--no-default-features"]);
// libFuzzer takes a C++ compiler.
if (process.platform === "linux") clippy(["--package", "fuzz"]);

// The library's module, and the command's.
clippyFor(WASM_TARGET, ["--lib", "--no-default-features"]);
clippyFor(WASM_TARGET, ["--lib", "--no-default-features", "--features", "cli"]);
clippyFor("aarch64-apple-darwin", ["--all-targets", "--features", "node"]);
clippyFor("x86_64-pc-windows-msvc", ["--all-targets", "--features", "node"]);

run("npx", ["--no", "--", "biome", "check", "--error-on-warnings"]);
run("npx", ["--no", "--", "tsc"]);

// How cargo is run for a platform. A release builds each on its own system, with stable flags. For a
// rehearsal, Linux builds stand-ins for the others, with their standard library where Rust lacks it.

import { existsSync, mkdirSync, writeFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { fail, output } from "../shell.mjs";
import { hasStandardLibrary } from "../toolchain.mjs";
import { CACHE, fromConda, installOnce, zigTools } from "../tools.mjs";
import { TARGETS } from "./targets.mjs";

const GLIBC = "2.17";
const RUST = ["rust=1.96.0", "rust-src=1.96.0", "rust-std-wasm32-unknown-unknown=1.96.0"];
/** What sysinfo links on macOS. */
const FRAMEWORKS = ["CoreFoundation", "IOKit"];

/** Linux lacks the Windows SDK. @type {Record<string, string>} */
const STAND_INS = {
  "win32-x64-msvc": "x86_64-pc-windows-gnu",
  "win32-arm64-msvc": "aarch64-pc-windows-gnullvm",
};

const TARGET_FOLDER = join(CACHE, "target");

/**
 * @typedef {object} Cargo
 * @property {string} program
 * @property {string} target Rust's name for what is built.
 * @property {string[]} flags
 * @property {NodeJS.ProcessEnv} env
 * @property {string} outputFolder
 * @property {boolean} isStandIn Built in a way that only a rehearsal may use.
 */

/**
 * On Linux zig links, because it can link against an old glibc and for other systems.
 * @param {string} suffix
 * @returns {Cargo}
 */
export function cargoFor(suffix) {
  const usesZig = process.platform === "linux";
  const isOwnSystem = suffix.startsWith(process.platform);
  if (!usesZig && !isOwnSystem) fail(`${suffix} builds on its own system or on Linux.`);
  const target = (usesZig && STAND_INS[suffix]) || TARGETS[suffix];
  const hasLibrary = hasStandardLibrary(target);
  if (!hasLibrary && !usesZig) fail(`Run \`rustup target add ${target}\` first.`);

  const floor = target.endsWith("linux-gnu") ? `.${GLIBC}` : "";
  const tools = [...(usesZig ? [zigTools()] : []), ...(hasLibrary ? [] : rustWithSource())];
  return {
    program: usesZig ? join(zigTools(), "cargo-zigbuild") : "cargo",
    target,
    flags: [
      "--target",
      target + floor,
      "--target-dir",
      TARGET_FOLDER,
      ...(hasLibrary ? [] : buildLibrary(target)),
    ],
    env: {
      ...process.env,
      ...(tools.length > 0 && { PATH: [...tools, process.env.PATH].join(delimiter) }),
      ...(/windows-gnu/.test(target) && { LIBNODE_PATH: emptyLibnode() }),
      ...(usesZig && target.endsWith("darwin") && { RUSTFLAGS: `-L framework=${frameworkStubs()}` }),
      // Not every Windows has the Visual C++ runtime.
      ...(target.endsWith("msvc") && { RUSTFLAGS: "-C target-feature=+crt-static" }),
      // Lets a stable compiler build the standard library.
      ...(!hasLibrary && { RUSTC_BOOTSTRAP: "1" }),
    },
    outputFolder: join(TARGET_FOLDER, target, "release"),
    isStandIn: !isOwnSystem || !hasLibrary,
  };
}

/** @param {string} target */
function buildLibrary(target) {
  // musl's start-up files come with Rust's prebuilt library. Without it, zig supplies its own.
  const startFiles = ["--config", `target.${target}.rustflags = ["-Clink-self-contained=no"]`];
  return ["-Zbuild-std", ...(target.endsWith("musl") ? startFiles : [])];
}

/** @returns {string[]} What PATH must start with for a Rust that has its standard library's source. */
function rustWithSource() {
  const sysroot = output("rustc", ["--print", "sysroot"]);
  if (sysroot && existsSync(join(sysroot, "lib/rustlib/src/rust/library"))) return [];
  if (output("micromamba", ["--version"]) === undefined) fail("Run `rustup component add rust-src` first.");
  return [join(fromConda("rust", RUST), "bin")];
}

/** napi's build script insists on these for MinGW, though the addon finds Node's functions as it loads. */
const emptyLibnode = () =>
  installOnce("libnode", ["an empty libnode"], (folder) => {
    mkdirSync(folder);
    writeFileSync(join(folder, "libnode.dll"), "");
    writeFileSync(join(folder, "libnode.a"), "!<arch>\n");
  });

/** In place of Apple's SDK. They name no symbols, which are left for the system to find at load time. */
const frameworkStubs = () =>
  installOnce("frameworks", FRAMEWORKS, (folder) => {
    for (const name of FRAMEWORKS) {
      const stub = [
        "--- !tapi-tbd",
        "tbd-version: 4",
        "targets: [ x86_64-macos, arm64-macos ]",
        `install-name: '/System/Library/Frameworks/${name}.framework/Versions/A/${name}'`,
        "...",
      ];
      mkdirSync(join(folder, `${name}.framework`), { recursive: true });
      writeFileSync(join(folder, `${name}.framework`, `${name}.tbd`), `${stub.join("\n")}\n`);
    }
  });

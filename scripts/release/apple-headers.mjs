// The macOS reader takes some of Apple's structures apart by offsets that are written by hand.
// This gives those Rust constants to a C compiler, which compares them with Apple's headers.

import { readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { fail, ROOT, run } from "../shell.mjs";
import { zigTools } from "../tools.mjs";
import { scratchFolder } from "./scratch.mjs";

const LAYOUTS = join(ROOT, "src", "system", "layouts");
const ASSERTIONS = join(LAYOUTS, "macos_check.c");

/** Ends this script if a constant is wrong, or has no assertion. @param {string} target Rust's name. */
export function checkAppleHeaders(target) {
  const [assertions, ...sources] = [ASSERTIONS, "macos_record.rs", "macos_descriptors.rs"].map((file) =>
    readFileSync(resolve(LAYOUTS, file), "utf8"),
  );
  const constants = [...sources.join("").matchAll(/^(?:pub )?const ([A-Z_]+): .* = (.*);$/gm)];
  const macros = constants.map(([, name, value]) => {
    if (!assertions.includes(`RUST_${name},`)) fail(`Add an assertion for ${name} to ${ASSERTIONS}.`);
    return `-DRUST_${name}=${value}`;
  });
  // zig ships Apple's headers.
  const [compiler, ...flags] =
    process.platform === "darwin"
      ? ["cc"]
      : [join(zigTools(), "python"), "-m", "ziglang", "cc", `--target=${target.split("-")[0]}-macos`];
  run(compiler, [...flags, ...macros, "-c", ASSERTIONS, "-o", join(scratchFolder("apple"), "check.o")]);
}

// Installs, builds, and runs every Rust test and this system's JavaScript tests, or only the named files of those.
// Usage: npm test [-- [--no-skips] [--no-build] NAME...]
// With --no-build, only the JavaScript tests run, on the last build.

import { delimiter, join } from "node:path";
import { parseArgs } from "node:util";
import { NO_SKIPS } from "./no-skips.mjs";
import { ROOT, run } from "./shell.mjs";
import { chooseTestFiles } from "./test-files.mjs";

/** Where `.ci/install` puts the programs that some tests need. */
const TOOLS = ["conda/bin", "npm/node_modules/.bin"].map((folder) => join(ROOT, "target", "tools", folder));

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { "no-skips": { type: "boolean" }, "no-build": { type: "boolean" } },
});
const files = chooseTestFiles(positionals);

if (!values["no-build"]) {
  run(process.execPath, ["scripts/build.mjs"]);
  // The JavaScript tests start the standalone binary, which `cargo test` does not build.
  run("cargo", ["build", "--locked", "--target-dir", "target"]);
  const ignored = values["no-skips"] ? ["--", "--include-ignored"] : [];
  run("cargo", ["test", "--locked", "--target-dir", "target", ...ignored], { stdio: "inherit" });
}
process.env.PATH = [process.env.PATH, ...TOOLS].join(delimiter);
run(process.execPath, ["--test", ...(values["no-skips"] ? NO_SKIPS : []), ...files], { stdio: "inherit" });

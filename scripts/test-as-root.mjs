// Runs the test files that mount or change user, on the last build. It writes nothing in the clone.
// Usage, after `npm test`: sudo node scripts/test-as-root.mjs

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { NO_SKIPS } from "./no-skips.mjs";
import { fail, ROOT, run } from "./shell.mjs";
import { chooseTestFiles } from "./test-files.mjs";

if (process.getuid?.() !== 0) fail("These tests need root, so run this with sudo.");
const files = chooseTestFiles().filter((path) => /\bAS_ROOT\b/.test(readFileSync(join(ROOT, path), "utf8")));
run(process.execPath, ["--test", ...NO_SKIPS, ...files], { stdio: "inherit" });

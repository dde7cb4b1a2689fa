// Which test files run on which system. Every file must be in one list, so that none is forgotten.

import { readdirSync } from "node:fs";
import { join } from "node:path";
import { fail, ROOT } from "./shell.mjs";

/** These run on macOS and Windows too. `npm run test:wine` tries them with the Windows build. */
const PORTABLE = [
  "bundles",
  "chains",
  "corpus",
  "env-entry",
  "install",
  "loading",
  "packages",
  "pending-read",
  "required-signals",
  "rules",
  "wasm",
  "windows-forms",
];

/** Most of these build their processes and faults with Linux's tools. The rest check the project's own files. */
const LINUX_ONLY = [
  "catalogues",
  "command",
  "docs",
  "engines",
  "fingerprint",
  "fingerprint-faults",
  "fingerprint-ownership",
  "guards",
  "host-safety",
  "imports",
  "installed-features",
  "instance",
  "keyboard",
  "lab",
  "learn",
  "library",
  "live",
  "mounts",
  "no-skips",
  "origins",
  "pretences",
  "readme",
  "registry",
  "released",
  "robustness",
  "security",
  "unlisted",
  "shells",
  "snapshot",
  "telemetry",
  "testing",
  "views",
  "workflows",
  "release",
];

const SUFFIX = ".test.mjs";

/**
 * The paths of the named test files, or of all that run on this system where none is named.
 * @param {string[]} [named]
 */
export function chooseTestFiles(named = []) {
  const known = readdirSync(join(ROOT, "__test__"))
    .filter((name) => name.endsWith(SUFFIX))
    .map((name) => name.slice(0, -SUFFIX.length));
  const listed = [...PORTABLE, ...LINUX_ONLY];
  const unlisted = known.filter((name) => !listed.includes(name));
  if (unlisted.length > 0) fail(`Add ${unlisted.join(", ")} to a list in scripts/test-files.mjs.`);

  const forThisSystem = process.platform === "linux" ? listed : PORTABLE;
  const chosen = named.length > 0 ? named : forThisSystem;
  const unknown = chosen.find((name) => !known.includes(name));
  if (unknown) fail(`${unknown} is not a test file; there are ${known.join(", ")}.`);
  return chosen.map((name) => join("__test__", name + SUFFIX));
}

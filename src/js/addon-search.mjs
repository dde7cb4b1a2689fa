// Finds the addon where it is not beside the package: from a bundle, under Yarn's Plug'n'Play, or in
// a test that has stubbed `process.platform`. Where one is there and does not load, it says why.

/** @import { Opened } from "./types.js" */

import { addonName, open, pathsAt, suffixesOf } from "./addon.mjs";
import { NAME } from "./built.mjs";
import { attempt, builtIn } from "./built-ins.mjs";
import { isPermitted } from "./permissions.mjs";

/**
 * The path of the file that is running this code. Bundlers replace `import.meta.url` and `__filename`,
 * some with a path on the author's machine, so only the stack knows.
 * @returns {string}
 */
function runningFile() {
  // In a single executable, the stack names the author's file too.
  if (globalThis.Bun?.isStandaloneExecutable || attempt(() => builtIn("node:sea").isSea()))
    return process.execPath;
  const { prepareStackTrace, stackTraceLimit } = Error;
  try {
    Error.stackTraceLimit = 1;
    Error.prepareStackTrace = (_, sites) => sites[0].getFileName();
    const file = String(new Error().stack);
    return file.startsWith("file:") ? builtIn("url").fileURLToPath(file) : file;
  } finally {
    Error.prepareStackTrace = prepareStackTrace;
    Error.stackTraceLimit = stackTraceLimit;
  }
}

/** @param {string} path */
const exists = (path) => isPermitted({ name: "read", path }) && builtIn("fs").existsSync(path);

/**
 * Under Plug'n'Play a package sees only what it lists, so a bundle asks through our package.
 * @type {(file: string, suffix: string) => string | undefined}
 */
function resolveAddon(file, suffix) {
  /** @type {(from: string, request: string) => string} */
  const resolve = (from, request) => builtIn("module").createRequire(from).resolve(request);
  const request = `${NAME}-${suffix}/${addonName(suffix)}`;
  return (
    attempt(() => resolve(file, request)) ??
    attempt(() => resolve(resolve(file, `${NAME}/package.json`), request))
  );
}

/**
 * Where the addon can be, nearest first.
 * @type {(file: string, ownFolder: string | undefined, suffix: string) => Generator<string | undefined>}
 */
function* candidates(file, ownFolder, suffix) {
  // Elsewhere resolution is slow to fail, and Bun's would download a missing package.
  if (process.versions.pnp || process.versions.deno) yield resolveAddon(file, suffix);
  if (ownFolder) yield* pathsAt(ownFolder, suffix);
  const { dirname, isAbsolute } = builtIn("path");
  // Code from `eval` has a name that is no path, and the working folder is not ours to load code from.
  for (let path = file; isAbsolute(path) && dirname(path) !== path; path = dirname(path)) {
    if (!exists(`${dirname(path)}/node_modules`)) continue;
    const folder = `${dirname(path)}/node_modules/${NAME}`;
    yield* pathsAt(folder, suffix);
    yield* pathsAt(`${folder}/node_modules/${NAME}`, suffix);
    // pnpm and Bun link a package, and keep what it depends on beside the link's target.
    if (exists(folder)) yield* pathsAt(builtIn("fs").realpathSync(folder), suffix);
  }
}

/** `dlopen` gives no error code, so this opens the file again. @param {string} path */
function isOutOfDescriptors(path) {
  try {
    builtIn("fs").closeSync(builtIn("fs").openSync(path, "r"));
    return false;
  } catch (error) {
    return ["EMFILE", "ENFILE"].includes(Object(error).code);
  }
}

/**
 * @param {string | undefined} ownFolder Our package's, unless this code is in a bundle.
 * @param {Map<string, Opened>} failures They are not tried again: Windows shows a notice for each blocked load.
 * @returns {Opened}
 */
export function searchAddon(ownFolder, failures) {
  /** @type {Opened} */
  let failed = {};
  try {
    const file = ownFolder ? `${ownFolder}/package.json` : runningFile();
    for (const platform of new Set([process.platform, "linux", "darwin", "win32"])) {
      for (const suffix of suffixesOf(platform)) {
        for (const path of candidates(file, ownFolder, suffix)) {
          if (!path || !exists(path)) continue;
          const opened = failures.get(path) ?? open(path, suffix);
          if (opened.addon) return opened;
          failures.set(path, opened);
          if (opened.fault && !failed.fault && platform === process.platform) {
            failed = { fault: opened.fault.replace(/\s+/g, " "), isPassing: isOutOfDescriptors(path) };
          }
        }
      }
    }
  } catch {
    // The runtime denies looking.
  }
  return failed;
}

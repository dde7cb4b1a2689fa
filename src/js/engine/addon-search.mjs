// Finds the addon where it is not beside the package: from a bundle, under Yarn's Plug'n'Play, or in
// a test that has stubbed `process.platform`. If one is there and does not load, it says why.

/** @import { Opened } from "../types.js" */

import { ADDON_BYTES, NAME } from "../built.mjs";
import { attempt, builtIn, isPermitted } from "../runtime.mjs";
import { openAddon, packageFolderOf, pathsAt } from "./addon.mjs";

/**
 * Windows and macOS show a notice each time that they block a file, so it is tried again only once it has changed.
 * @type {Record<string, Opened & { changedAt: number }>}
 */
const refusals = {};

/**
 * The path of the file that is running this code. Bundlers replace `import.meta.url` and `__filename`,
 * some with a path on the author's machine, so only the stack knows.
 * @returns {string}
 */
function runningFile() {
  // In a single executable, the stack names the author's file too.
  if (globalThis.Bun?.isStandaloneExecutable || attempt(() => builtIn("node:sea").isSea()))
    return process.execPath;
  // `--frozen-intrinsics` leaves a new context's classes writable.
  /** @type {ErrorConstructor} */
  const Tracing = Object.isFrozen(Error) ? builtIn("vm").runInNewContext("Error") : Error;
  const { prepareStackTrace, stackTraceLimit } = Tracing;
  try {
    Tracing.stackTraceLimit = 1;
    Tracing.prepareStackTrace = (_, sites) => sites[0].getFileName();
    const file = String(new Tracing().stack);
    return file.startsWith("file:") ? builtIn("url").fileURLToPath(file) : file;
  } finally {
    Tracing.prepareStackTrace = prepareStackTrace;
    Tracing.stackTraceLimit = stackTraceLimit;
  }
}

/** @param {string} path */
const exists = (path) => isPermitted({ name: "read", path }) && builtIn("fs").existsSync(path);

/** Under Plug'n'Play a package sees only what it lists. @type {(file: string, request: string) => string} */
function resolveAddon(file, request) {
  /** @type {(from: string, request: string) => string} */
  const resolve = (from, request) => builtIn("module").createRequire(from).resolve(request);
  return attempt(() => resolve(file, request)) ?? resolve(resolve(file, `${NAME}/package.json`), request);
}

/**
 * Each path at which the addon can be, nearest first.
 * @type {(file: string, ownFolder: string | undefined, suffix: string) => Generator<string | undefined>}
 */
function* possiblePaths(file, ownFolder, suffix) {
  // Elsewhere resolution is slow to fail, and Bun's would download a missing package.
  if (process.versions.pnp || process.versions.deno)
    yield attempt(() => resolveAddon(file, pathsAt(`${NAME}-${suffix}`, suffix)[0]));
  if (ownFolder) yield* pathsAt(ownFolder, suffix);
  const { dirname, isAbsolute, join } = builtIn("path");
  // Code from `eval` has a name that is no path, and the working folder is not ours to load code from.
  for (let path = file; isAbsolute(path) && dirname(path) !== path; path = dirname(path)) {
    if (!exists(`${dirname(path)}/node_modules`)) continue;
    // `join` spells it as Windows spells our own folder, so that one file is not tried under two names.
    const folder = join(dirname(path), "node_modules", NAME);
    yield* pathsAt(folder, suffix);
    yield* pathsAt(`${folder}/node_modules/${NAME}`, suffix);
    // pnpm and Bun link a package, and keep what it depends on beside the link's target.
    if (exists(folder)) yield* pathsAt(builtIn("fs").realpathSync(folder), suffix);
  }
}

/** @type {(path: string, suffix: string, tried: Record<string, Opened>) => Opened} */
function openUnlessRefused(path, suffix, tried) {
  const fs = builtIn("fs");
  if (path in refusals && refusals[path].changedAt === fs.statSync(path).ctimeMs) return refusals[path];
  const opened = tried[path] ?? openAddon(path, suffix);
  tried[path] = opened;
  if (!opened.refusal) return opened;
  const { code, message } = Object(opened.refusal.error);
  if (code === "ERR_DLOPEN_DISABLED") return {};
  // A path can hold the user's name, and a warning can end up in a log.
  const fault = `${message}`.replaceAll(opened.refusal.spelt, "(the addon)").replace(/\s+/g, " ");
  // If a plain open fails too, descriptors may have run out, and that is not worth remembering.
  attempt(() => {
    fs.closeSync(fs.openSync(path, "r"));
    refusals[path] = { fault, changedAt: fs.statSync(path).ctimeMs };
  });
  return { fault };
}

/**
 * @param {string | undefined} ownFolder Our package's, if the entry knows it.
 * @param {Record<string, Opened>} tried The paths that have just failed to load.
 * @returns {Opened}
 */
export function searchAddon(ownFolder, tried) {
  /** @param {string} suffix */
  const isOurs = (suffix) => suffix.startsWith(`${process.platform}-${process.arch}`);
  const suffixes = Object.keys(ADDON_BYTES).sort((one, other) => +isOurs(other) - +isOurs(one));
  const file = ownFolder ? `${ownFolder}/package.json` : runningFile();
  // Under Vitest, the entry of a linked package does not know its folder. This file's path still shows it.
  const folder = ownFolder ?? packageFolderOf(file);
  let fault;
  for (const suffix of suffixes) {
    for (const path of possiblePaths(file, folder, suffix)) {
      const opened = path && exists(path) ? openUnlessRefused(path, suffix, tried) : {};
      if (opened.addon) return opened;
      if (isOurs(suffix)) fault ??= opened.fault;
    }
  }
  return { fault: fault && `the native addon did not load: ${fault}` };
}

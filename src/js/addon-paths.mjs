// Where the addon can be. Module resolution costs more than a detection, and Bun's would download
// a missing package, so it is used only where packages lie outside `node_modules`.

import { FILE_NAME, NAME } from "./built.mjs";
import { attempt, builtIn, isPermitted } from "./built-ins.mjs";
import { ownFile } from "./parts.mjs";

/**
 * napi-rs's names for a platform. Trying both C libraries is cheaper than asking which one is in use.
 * @param {string} platform
 */
export function suffixesOf(platform) {
  const target = `${platform}-${process.arch}`;
  if (platform === "linux") return [`${target}-gnu`, `${target}-musl`];
  return [platform === "win32" ? `${target}-msvc` : target];
}

/** @param {string} suffix */
export const addonName = (suffix) => `agent-cli-detector.${suffix}.node`;

/**
 * In the platform package beside our package's folder, or built into that folder.
 * @type {(folder: string, suffix: string) => string[]}
 */
function pathsAt(folder, suffix) {
  const inside = `${folder}/${addonName(suffix)}`;
  // What lies beside a checkout is not ours to load code from.
  return folder.includes("node_modules") ? [`${folder}-${suffix}/${addonName(suffix)}`, inside] : [inside];
}

/** Our package's folder, unless this code is in someone's bundle. */
function ownFolder() {
  const file = ownFile();
  return file?.endsWith(FILE_NAME) ? file.slice(0, -`/dist/${FILE_NAME}`.length) : undefined;
}

/** Where an installed package has it. It takes no module to name these, and they may not exist. */
export function usualPaths() {
  const folder = ownFolder();
  return folder ? suffixesOf(process.platform).flatMap((suffix) => pathsAt(folder, suffix)) : [];
}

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
 * The folders that our package can have in each `node_modules` above a file, nearest first.
 * @param {string} file
 */
function packageFolders(file) {
  const { dirname, isAbsolute } = builtIn("path");
  const folders = [];
  // Code from `eval` has a name that is no path, and the working folder is not ours to load code from.
  for (let path = file; isAbsolute(path) && dirname(path) !== path; path = dirname(path)) {
    if (!exists(`${dirname(path)}/node_modules`)) continue;
    const folder = `${dirname(path)}/node_modules/${NAME}`;
    // pnpm and Bun link a package, and keep what it depends on beside the link's target.
    if (exists(folder))
      folders.push(builtIn("fs").realpathSync.native(folder), `${folder}/node_modules/${NAME}`);
    folders.push(folder);
  }
  return folders;
}

/**
 * Under Yarn's Plug'n'Play a package sees only what it lists, so a bundle asks through our package.
 * @type {(file: string, suffix: string) => (string | undefined)[]}
 */
function resolvedPaths(file, suffix) {
  /** @type {(from: string, request: string) => string} */
  const resolve = (from, request) => builtIn("module").createRequire(from).resolve(request);
  const request = `${NAME}-${suffix}/${addonName(suffix)}`;
  return [
    attempt(() => resolve(file, request)),
    attempt(() => resolve(resolve(file, `${NAME}/package.json`), request)),
  ];
}

/**
 * Each addon that exists, wherever a package manager or a bundle's author has put it.
 * @returns {Generator<string>}
 */
export function* existingPaths() {
  const file = ownFile() ?? runningFile();
  const own = ownFolder();
  const folders = [...(own ? [own] : []), ...packageFolders(file)];
  // A test may have stubbed `process.platform`.
  for (const suffix of [...new Set([process.platform, "linux", "darwin", "win32"])].flatMap(suffixesOf)) {
    const resolved = process.versions.pnp || process.versions.deno ? resolvedPaths(file, suffix) : [];
    for (const path of [...resolved, ...folders.flatMap((folder) => pathsAt(folder, suffix))]) {
      if (path && exists(path)) yield path;
    }
  }
}

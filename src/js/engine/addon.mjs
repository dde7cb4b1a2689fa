// Opens the addon where an installed package has it. Module resolution would cost more than a detection.

/** @import { Addon, Opened } from "../types.js" */

import { ADDON_BYTES, FILE_NAME, VERSION } from "../built.mjs";
import { builtIn, isPermitted } from "../runtime.mjs";

/** Why neither the addon nor WebAssembly may run at present, if so. */
export function whyNoEngine() {
  // Both engines need Node's interfaces, which Bun and Deno have too.
  if (!globalThis.process?.versions?.node) return "this runtime is not Node";
  // Node aborts when it saves an addon in a snapshot. Asking `v8` would load modules that it warns of.
  if (process.execArgv?.some((flag) => /^--(build.snapshot|build.sea|experimental.sea.config)/.test(flag)))
    return "no engine runs while Node builds a start-up snapshot";
}

/**
 * Our package's folder, given the path of the running file. Inside someone's bundle there is none,
 * because the folders around that file are not ours to load code from.
 * @param {string | undefined} file
 */
export const packageFolderOf = (file) =>
  file?.endsWith(FILE_NAME) ? file.slice(0, -`/dist/${FILE_NAME}`.length) : undefined;

/**
 * In the platform package beside our package's folder, or built into that folder.
 * @type {(folder: string, suffix: string) => string[]}
 */
export function pathsAt(folder, suffix) {
  const name = `agent-cli-detector.${suffix}.node`;
  // What lies beside a checkout is not ours to load code from.
  if (!folder.includes("node_modules")) return [`${folder}/${name}`];
  return [`${folder}-${suffix}/${name}`, `${folder}/${name}`];
}

/** @type {(path: string, suffix: string) => Opened} */
export function openAddon(path, suffix) {
  const needed = ADDON_BYTES[suffix];
  try {
    // Linux loads a file that was cut short, and then ends the process with a bus error.
    if (needed && isPermitted({ name: "read", path }) && builtIn("fs").statSync(path).size < needed)
      return { fault: `it is cut short, or is not from release ${VERSION}` };
  } catch {
    // A test can mock `fs`, and the addon still loads.
  }
  const addon = { exports: /** @type {Addon} */ ({}) };
  // Windows opens a path of more than 260 characters only with this prefix.
  const spelt = path[1] === ":" ? `\\\\?\\${path.replaceAll("/", "\\")}` : path;
  try {
    process.dlopen(addon, spelt);
  } catch (error) {
    return { refusal: { error, spelt } };
  }
  const { exports } = addon;
  return exports.VERSION === VERSION ? { addon: exports } : { fault: `it is not from release ${VERSION}` };
}

/**
 * On Linux, trying both C libraries is cheaper than asking which one is in use.
 * @type {(folder: string, tried: Record<string, Opened>) => Opened | undefined} `tried` gains each path that fails.
 */
export function openInstalled(folder, tried) {
  for (const suffix in ADDON_BYTES) {
    if (!suffix.startsWith(`${process.platform}-${process.arch}`)) continue;
    for (const path of pathsAt(folder, suffix)) {
      tried[path] = openAddon(path, suffix);
      if (tried[path].addon) return tried[path];
    }
  }
}

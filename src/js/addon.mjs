// Opens the addon where an installed package has it. Module resolution would cost more than a detection.

/** @import { Engine, Opened } from "./types.js" */

import { ADDON_BYTES, VERSION } from "./built.mjs";
import { builtIn } from "./built-ins.mjs";
import { isPermitted } from "./permissions.mjs";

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
export function pathsAt(folder, suffix) {
  const name = addonName(suffix);
  // What lies beside a checkout is not ours to load code from.
  if (!folder.includes("node_modules")) return [`${folder}/${name}`];
  return [`${folder}-${suffix}/${name}`, `${folder}/${name}`];
}

/** @type {(error: NodeJS.ErrnoException, path: string) => Opened} */
function failureOf({ code, message }, path) {
  // Addons were turned off on purpose.
  if (code === "ERR_DLOPEN_DISABLED") return {};
  // A path can hold the user's name, and a warning can end up in a log.
  return { fault: `${message}`.replaceAll(path, "(the addon)") };
}

/**
 * Loading a file that was cut short ends the process with a bus error. Signing can make one longer.
 * @type {(path: string, suffix: string) => boolean}
 */
function isCutShort(path, suffix) {
  const expected = ADDON_BYTES[addonName(suffix)] ?? 0;
  try {
    return isPermitted({ name: "read", path }) && builtIn("fs").statSync(path).size < expected;
  } catch {
    return false;
  }
}

/** @type {(path: string, suffix: string) => Opened} */
export function open(path, suffix) {
  if (isCutShort(path, suffix)) return { fault: `it is cut short, or is not from release ${VERSION}` };
  const addon = { exports: /** @type {Engine} */ ({}) };
  // Windows opens a path of more than 260 characters only with this prefix.
  const spelt = path[1] === ":" ? `\\\\?\\${path.replaceAll("/", "\\")}` : path;
  try {
    process.dlopen(addon, spelt);
  } catch (error) {
    return failureOf(Object(error), spelt);
  }
  const { exports } = addon;
  return exports.VERSION === VERSION ? { addon: exports } : { fault: `it is not from release ${VERSION}` };
}

/**
 * @param {string} folder Our package's.
 * @param {Map<string, Opened>} failures Gains each path that did not load, whether or not it exists.
 */
export function openInstalled(folder, failures) {
  for (const suffix of suffixesOf(process.platform)) {
    for (const path of pathsAt(folder, suffix)) {
      const opened = open(path, suffix);
      if (opened.addon) return opened;
      failures.set(path, opened);
    }
  }
}

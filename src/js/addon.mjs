// Opens the addon where an installed package has it. Module resolution would cost more than a detection.

/** @import { Engine, Opened } from "./types.js" */

import { VERSION } from "./built.mjs";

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

/** @type {(path: string) => Opened} */
export function open(path) {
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
      const opened = open(path);
      if (opened.addon) return opened;
      failures.set(path, opened);
    }
  }
}

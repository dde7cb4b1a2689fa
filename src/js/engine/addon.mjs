// Opens the addon where an installed package has it. Module resolution would cost more than a detection.

/** @import { Addon, Opened } from "../types.js" */

import { MAPPED_BYTES, VERSION } from "../built.mjs";
import { builtIn, isPermitted } from "../runtime.mjs";

/**
 * napi-rs's names for a platform. Trying both C libraries is cheaper than asking which one is in use.
 * @param {string} platform
 */
export function suffixesOf(platform) {
  const target = `${platform}-${process.arch}`;
  if (platform === "linux") return [`${target}-gnu`, `${target}-musl`];
  return [platform === "win32" ? `${target}-msvc` : target];
}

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

/** @type {(error: NodeJS.ErrnoException, path: string) => Opened} */
function refusal({ code, message }, path) {
  if (code === "ERR_DLOPEN_DISABLED") return {};
  // A path can hold the user's name, and a warning can end up in a log.
  return { fault: `${message}`.replaceAll(path, "(the addon)"), wasRefused: true };
}

/** @type {(path: string, suffix: string) => Opened} */
export function openAddon(path, suffix) {
  const needed = MAPPED_BYTES[suffix];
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
    return refusal(Object(error), spelt);
  }
  const { exports } = addon;
  return exports.VERSION === VERSION ? { addon: exports } : { fault: `it is not from release ${VERSION}` };
}

/**
 * @param {string} folder Our package's.
 * @param {Record<string, Opened>} tried Gains each path that was tried, whether or not it exists.
 */
export function openInstalled(folder, tried) {
  // Code that runs once is interpreted, and there `for…of` costs more than these loops.
  const suffixes = suffixesOf(process.platform);
  for (let index = 0; index < suffixes.length; index++) {
    const paths = pathsAt(folder, suffixes[index]);
    for (let at = 0; at < paths.length; at++) {
      const opened = openAddon(paths[at], suffixes[index]);
      if (opened.addon) return opened;
      tried[paths[at]] = opened;
    }
  }
}

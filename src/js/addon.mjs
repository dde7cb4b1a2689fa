// Opens the addon, or says why one that is there does not load.

/** @import { Engine } from "./types.js" */

import { addonName, existingPaths, suffixesOf, usualPaths } from "./addon-paths.mjs";
import { VERSION } from "./built.mjs";
import { builtIn, isPermitted } from "./built-ins.mjs";

/**
 * @typedef {object} Search
 * @property {Engine} [addon]
 * @property {string} [fault] Why the addon for this platform, which is there, did not load.
 * @property {boolean} [isPassing] The cause can end, so a later call should try again.
 */

/**
 * @param {string} path
 * @returns {Search}
 */
function open(path) {
  const addon = { exports: /** @type {Engine} */ ({}) };
  // Windows opens a path of more than 260 characters only with this prefix.
  const spelt = path[1] === ":" ? `\\\\?\\${path.replaceAll("/", "\\")}` : path;
  try {
    process.dlopen(addon, spelt);
  } catch (error) {
    const { code, message } = Object(error);
    // Addons were turned off on purpose.
    if (code === "ERR_DLOPEN_DISABLED") return {};
    // A path can hold the user's name, and a warning can end up in a log.
    return { fault: `${message}`.replaceAll(spelt, "(the addon)").replace(/\s+/g, " ") };
  }
  const { exports } = addon;
  return exports.VERSION === VERSION ? { addon: exports } : { fault: `it is not from release ${VERSION}` };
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

/** @returns {Search} */
export function openAddon() {
  if (!isPermitted({ name: "ffi" })) return {};
  /** Windows shows a notice each time that it blocks a file. @type {Map<string, Search>} */
  const tried = new Map();
  for (const path of usualPaths()) {
    const search = open(path);
    if (search.addon) return search;
    tried.set(path, search);
  }
  /** @type {Search} */
  let failed = {};
  try {
    for (const path of existingPaths()) {
      const search = tried.get(path) ?? open(path);
      if (search.addon) return search;
      tried.set(path, search);
      const isOurs = suffixesOf(process.platform).some((suffix) => path.endsWith(addonName(suffix)));
      if (isOurs && !failed.fault) failed = { ...search, isPassing: isOutOfDescriptors(path) };
    }
  } catch {
    // The runtime denies looking.
  }
  return failed;
}

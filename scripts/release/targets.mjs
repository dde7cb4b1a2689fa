// The targets of the `napi` block in package.json. The napi CLI needs Node 20.17, so a build does without this file.

import { parseTriple } from "@napi-rs/cli";
import { fail, ROOT } from "../shell.mjs";
import { readManifest } from "./packages.mjs";

/** Rust's name for each platform, by its suffix. @type {Record<string, string>} */
export const TARGETS = Object.fromEntries(
  readManifest(ROOT).napi.targets.map((/** @type {string} */ it) => [parseTriple(it).platformArchABI, it]),
);

/**
 * The named platforms, or all of them where none is named.
 * @param {string[]} suffixes
 */
export function chooseSuffixes(suffixes) {
  const known = Object.keys(TARGETS);
  const unknown = suffixes.find((suffix) => !known.includes(suffix));
  if (unknown) fail(`${unknown} is not a platform; there are ${known.join(", ")}.`);
  return suffixes.length > 0 ? suffixes : known;
}

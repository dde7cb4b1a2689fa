// What each entry adds to a minified bundle, and the most that it may add.

/** @import { Consumer } from "../release/consumer.mjs" */

import assert from "node:assert/strict";
import { gzipSync } from "node:zlib";
import { BUNDLERS } from "./bundlers.mjs";
import { bundleCleanly, NAME } from "./project.mjs";

const EMPTY = "globalThis.answer = false;";

/** @param {string} id */
export const calling = (id) =>
  `import { detectAgent } from "${id}"; globalThis.answer = detectAgent().detected;`;

const USING_MAIN = `import * as all from "${NAME}"; globalThis.answer = all;`;

/** @param {string} id */
const importing = (id) =>
  `import { detectAgent } from "${id}"; export const unused = 0 && detectAgent; ${EMPTY}`;

const USING_ENV = `import * as all from "${NAME}/env"; globalThis.answer = all;`;

/** In bytes. Not every bundler drops unused code as well as the two that `npm test` runs. A limit changes only in a commit of its own, with the reason. */
const LIMITS = [
  { what: "the main entry", source: calling(NAME), most: 260_000, only: ["esbuild", "rollup"] },
  { what: "every export of the main entry", source: USING_MAIN, most: 330_000 },
  { what: "the env entry, gzipped", source: calling(`${NAME}/env`), most: 11 * 1024, isGzipped: true },
  { what: "every export of the env entry", source: USING_ENV, most: 39_000 },
  { what: "the main entry, unused", source: importing(NAME), most: 999 },
  { what: "the env entry, unused", source: importing(`${NAME}/env`), most: 999 },
];

/**
 * Throws if a limit is passed, and otherwise returns the sizes.
 * @type {(project: Consumer, name: keyof typeof BUNDLERS) => Promise<string>}
 */
export async function checkSizes(project, name) {
  // ncc's minifier keeps the names of functions.
  const allowance = name === "ncc" ? 1.15 : 1;
  /** @type {(source: string, isGzipped?: boolean) => Promise<number>} */
  async function bytesOf(source, isGzipped) {
    const code = await bundleCleanly(project, BUNDLERS[name], {
      source,
      syntax: "import",
      target: "node",
      format: "esm",
    });
    return Buffer.byteLength(isGzipped ? gzipSync(code) : code);
  }
  const floor = await bytesOf(EMPTY);
  const sizes = [];
  for (const { what, source, most, isGzipped, only = [name] } of LIMITS) {
    const added = (await bytesOf(source, isGzipped)) - floor;
    sizes.push({ what, added, most: only.includes(name) ? most * allowance : Infinity });
  }
  assert.deepEqual(
    sizes.filter(({ added, most }) => added > most),
    [],
  );
  return sizes.map(({ what, added }) => `${what}: ${added}`).join("; ");
}

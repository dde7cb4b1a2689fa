// `parts.mjs` for the files that Node loads: each part is a file of dist/, read on first use.
// `bun build` and ncc bundle these files too, and follow only a `require` of a fixed path.

import { FILE_NAME, FORMAT } from "./built.mjs";

/** Bun's bundler gives an ES module a `require`. A global one belongs to another folder. */
const hasRequire = () => typeof require === "function" && require !== globalThis.require;

/** @param {string} path */
const requireBeside = (path) => process.getBuiltinModule("module").createRequire(import.meta.url)(path);

/** @type {typeof import("./parts.mjs").loadFallbacks} */
export const loadFallbacks = () =>
  // @ts-expect-error It exists in dist/.
  FORMAT === "commonjs" || hasRequire() ? require("./fallbacks.cjs") : requireBeside("./fallbacks.cjs");

/** @type {typeof import("./parts.mjs").loadEngineWasm} */
export const loadEngineWasm = () =>
  // @ts-expect-error It exists in dist/.
  FORMAT === "commonjs" || hasRequire() ? require("./engine-wasm.cjs") : requireBeside("./engine-wasm.cjs");

/** @type {typeof import("./parts.mjs").loadCustom} */
export const loadCustom = () =>
  // @ts-expect-error It exists in dist/.
  FORMAT === "commonjs" || hasRequire() ? require("./custom.cjs") : requireBeside("./custom.cjs");

/**
 * Bun's bundler would turn `__filename` into a path on the author's machine, and leave
 * `import.meta.filename` in CommonJS, where it is a syntax error.
 * @type {typeof import("./parts.mjs").ownFolder}
 */
export function ownFolder() {
  if (FORMAT === "module") return hasRequire() ? undefined : import.meta.dirname?.slice(0, -"/dist".length);
  const file = Object(module).filename;
  // Inside someone's bundle, the folders around this file are not ours to load code from.
  return file?.endsWith(FILE_NAME) ? file.slice(0, -`/dist/${FILE_NAME}`.length) : undefined;
}

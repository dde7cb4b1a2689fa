// `load.mjs` for the files that Node loads: everything comes from another file of dist/, on first use.
// `bun build` and ncc bundle these files too, and follow only a `require` of a fixed path.

import { FORMAT, HAS_COMMAND } from "../built.mjs";
import { packageFolderOf } from "../engine/addon.mjs";
import { builtIn } from "../runtime.mjs";

/** Bun's bundler gives an ES module a `require`. A global one belongs to another folder. */
const hasRequire = FORMAT === "commonjs" || (typeof require === "function" && require !== globalThis.require);

/** Node's own `require` for dist/, which an ES module lacks. */
const requireInDist = () =>
  builtIn("module").createRequire(FORMAT === "module" ? import.meta.url : Object(module).filename);

/** @type {(path: string, byRequire: () => any) => any} */
function load(path, byRequire) {
  try {
    const loaded = hasRequire ? byRequire() : requireInDist()(path);
    if (typeof loaded === "string" || Object.keys(loaded).length > 0) return loaded;
    // A test's stub of `fs.readFileSync` gave Node other text, and Node has cached that module.
    delete requireInDist().cache[requireInDist().resolve(path)];
    throw Object.assign(new Error(), { code: "EMPTY_MODULE" });
  } catch (error) {
    // The message would hold the path, which can hold the user's name.
    throw new Error(`the package could not be loaded: ${Object(error).code ?? Object(error).name}`);
  }
}

/** @type {typeof import("./load.mjs").loadCode} */
export const loadCode = () => load("./on-demand.cjs", () => require("./on-demand.cjs"));
export const loadWasm = () =>
  HAS_COMMAND
    ? load("./command-wasm.cjs", () => require("./command-wasm.cjs"))
    : load("./engine-wasm.cjs", () => require("./engine-wasm.cjs"));
export const loadAgentsJson = () => load("./agents.cjs", () => require("./agents.cjs"));

/**
 * Bun's bundler would turn `__filename` into a path on the author's machine, and leave
 * `import.meta.filename` in CommonJS, where it is a syntax error.
 * @type {typeof import("./load.mjs").ownFolder}
 */
export function ownFolder() {
  if (FORMAT === "module") return hasRequire ? undefined : import.meta.dirname?.slice(0, -"/dist".length);
  return packageFolderOf(Object(module).filename);
}

// The types of the constants that `scripts/bundle.mjs` generates for each file of dist/.

/** The package's name, which a release can change. */
export const NAME: string;
export const VERSION: string;
/** The name of the file in dist/ that holds this code. */
export const FILE_NAME: string;
/** Node loads the first two. The third is one ES module with everything in it, for bundlers. */
export const FORMAT: "commonjs" | "module" | "bundle";
/** This file needs the larger WebAssembly module, which holds the command and the rules of `testing`. */
export const HAS_COMMAND: boolean;
/** Each platform's suffix, with how many bytes of its addon Linux maps into memory. It is 0 where none are checked. */
export const ADDON_BYTES: Record<string, number>;

/** `#node-module` of `package.json`. Outside a bundle it returns `undefined`. */
export function bundledNodeModule(): typeof import("node:module") | undefined;

// Large data costs a bundle least time as text inside a function.

/** The registry's agents. */
export function agentsJson(): string;
/** The WebAssembly module, compressed and in base 91. It is empty if the module was not built. */
export function engineWasm(): string;

// The types of the constants that `scripts/bundle.mjs` generates for each file of dist/.

/** The package's name, which a release can change. */
export const NAME: string;
export const VERSION: string;
/** The name of the file in dist/ that holds this code. */
export const FILE_NAME: string;
/** Node loads the first two. The third is one ES module with everything in it, for bundlers. */
export const FORMAT: "commonjs" | "module" | "bundle";
/** How many bytes of a Linux addon the system maps into memory, by the platform's suffix. */
export const MAPPED_BYTES: Record<string, number | undefined>;

/** `#node-module` of `package.json`. Outside a bundle it returns `undefined`. */
export function bundledNodeModule(): typeof import("node:module") | undefined;

// Large data costs a bundle least time as text inside a function.

/** The registry's agents. */
export function agentsJson(): string;
/** The WebAssembly module, compressed and in base 91. It is empty if the module was not built. */
export function engineWasm(): string;

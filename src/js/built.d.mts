// The types of the constants that `scripts/bundle.mjs` generates for each file of dist/.

/** The package's name, which a release can change. */
export const NAME: string;
export const VERSION: string;
/** Of the file in dist/ that holds this code. */
export const FILE_NAME: string;
/** Node loads the first two. The third is one ES module with everything, for bundlers. */
export const FORMAT: "commonjs" | "module" | "whole";
/** The length of each addon that was built with this code, by its file's name. */
export const ADDON_BYTES: Record<string, number | undefined>;
export const AGENT_COUNT: number;
/** The paths that count without `includeHints`. */
export const MARKER_FILES: string[];

/** `#node-module` of `package.json`. Outside a bundle it gives nothing. */
export function bundledNodeModule(): typeof import("node:module") | undefined;

// A bundle pays least for large data where it is text inside a function.

/** The registry's agents. */
export function agentsJson(): string;
/** The WebAssembly module, compressed and in base64. Empty where it was not built. */
export function engineWasm(): string;

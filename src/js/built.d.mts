// The types of the constants that `scripts/bundle.mjs` generates for each file of dist/.

/** The package's name, which a release can change. */
export const NAME: string;
export const VERSION: string;
/** Of the file in dist/ that holds this code. */
export const FILE_NAME: string;
/** Node loads the first two. The third is one ES module with everything, for bundlers. */
export const FORMAT: "commonjs" | "module" | "whole";
export const AGENT_COUNT: number;
/** The registry's agents. As text they cost a bundle less time than as code. */
export const AGENTS_JSON: string;
/** The paths that count without `includeHints`. */
export const MARKER_FILES: string[];
/** The WebAssembly module, deflated and in base64. Empty where it was not built. */
export const ENGINE_WASM: string;

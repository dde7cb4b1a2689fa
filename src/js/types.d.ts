// The types that the JavaScript files share. `src/binding/` is the other side.

import type { DeclareOptions, FingerprintOptions, PromptOptions, TokenOptions } from "../../index.js";

/** The addon or the WebAssembly module. A request and its reply are JSON. */
export interface Engine {
  call(request: string): string;
}

/** The addon also has `detectAgent` and `isRunningFromAgent`, for a call without options. */
export type Addon = Engine & { VERSION: string } & {
  [_ in Detection]?: (env: object, parse: typeof JSON.parse) => unknown;
};

/** The outcome of looking for the addon. It is empty if there is none, or if addons are turned off. */
export interface Opened {
  addon?: Addon;
  /** Why an addon that is there did not load. */
  fault?: string;
  /** The system was asked to load it, and did not. */
  wasRefused?: boolean;
}

/** The operations that variables can answer if no engine does. */
export type Detection =
  | "detectAgent"
  | "isRunningFromAgent"
  | "mayBeAgent"
  | "suspectedAgent"
  | "canPrompt"
  | "explainDetection"
  | "forwardAgentEnv"
  | "userAgentToken";

/** As `src/binding/operations.rs` lists them: a name, or `{ name: argument }`. */
export type Operation = string | Record<string, unknown>;

/** A call's checked options, with what its strategies have found. */
export interface Options extends PromptOptions, TokenOptions, FingerprintOptions, DeclareOptions {
  /** A level has become its lowest score. */
  minConfidence?: number;
  /** What each strategy returned. */
  evidence?: unknown[];
  /** The commands that the caller's own reader gave, nearest first. */
  ancestors?: string[];
}

/** One of the caller's RegExps or predicates. */
export type Test = (text: string) => boolean;

export interface Reply {
  kind: "result" | "wrong" | "refused" | "failed";
  /** The result, or else a message. */
  value: unknown;
}

declare global {
  var Bun: { isStandaloneExecutable?: boolean } | undefined;
  var Deno: { permissions: { querySync(permission: object): { state: string } } } | undefined;
}

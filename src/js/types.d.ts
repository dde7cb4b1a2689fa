// The types that the JavaScript files share. `src/binding/` is the other side.

import type {
  DeclareOptions,
  DetectionContext,
  FingerprintOptions,
  PromptOptions,
  TokenOptions,
} from "../../index.js";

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
  /** The system was asked to load it under this spelling of its path, and did not. */
  refusal?: { error: unknown; spelt: string };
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
  __proto__?: null;
  inputIsTerminal?: boolean;
  outputIsTerminal?: boolean;
  /** A level has become its lowest score. */
  minConfidence?: number;
  /** What each strategy returned. */
  evidence?: unknown[];
  /** The commands that the caller's own reader gave, nearest first. */
  ancestors?: string[];
}

// biome-ignore lint/suspicious/noExplicitAny: a check is given whatever the caller passed.
export type Check = [isValid: (value: any) => boolean, expected: string];
export type Checks = () => Record<string, Check>;

/** One of the caller's RegExps or predicates. */
export type Test = (text: string) => boolean;
/** For each text, the numbers of the tests that are asked about it, each with its result. */
type Tests = Record<string, Record<string, string>>;

/** The caller's snapshot, definitions and evidence, as a request carries them. */
export interface OwnData {
  /** It names each RegExp and predicate by a number. */
  data: object;
  results: Tests;
  /** Adds to `results`. */
  runTests(questions: Tests): void;
}

/** As `src/binding/answers.rs` describes them. */
export interface Answers {
  isProcessEnv: boolean;
  hasFault: boolean;
  values: Record<string, string>;
  lookedUp: Record<string, "">;
}

export interface Reply {
  /** It is `unsupported` where the runtime cannot have an engine, so that nothing is broken. */
  kind: "result" | "refused" | "failed" | "unsupported";
  /** The result, or else a message. */
  // biome-ignore lint/suspicious/noExplicitAny: `index.d.ts` gives each operation's result its type.
  value: any;
}

export type Send = (operation: Operation, options: Options) => Reply;

/** A detection whose strategies are running. */
export interface Run {
  given: Options;
  context: DetectionContext;
  /** The options with which the engine finds the ancestors that a strategy has read. */
  walk: Options;
  failure: Reply | undefined;
}

export interface BuiltIns {
  buffer: typeof import("node:buffer");
  fs: typeof import("node:fs");
  module: typeof import("node:module");
  path: typeof import("node:path");
  tty: typeof import("node:tty");
  url: typeof import("node:url");
  vm: typeof import("node:vm");
  zlib: typeof import("node:zlib");
  "node:sea": typeof import("node:sea");
}

declare global {
  var Bun: { isStandaloneExecutable?: boolean } | undefined;
  var Deno: { permissions: { querySync(permission: object): { state: string } } } | undefined;
}

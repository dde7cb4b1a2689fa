// What the JavaScript files share. `src/binding/` is the other side.

import type { DeclareOptions, FingerprintOptions, PromptOptions, TokenOptions } from "../../index.js";

/** The addon or the WebAssembly module. A request and its reply are JSON. */
export interface Engine {
  VERSION?: string;
  call(request: string): string;
}

/** What came of looking for the addon. */
export interface Opened {
  addon?: Engine;
  /** Why it did not load. */
  fault?: string;
  /** The cause can end, so a later call should look again. */
  isPassing?: boolean;
}

/** These have an answer from variables too. */
export type Detecting =
  "detectAgent" | "mayBeAgent" | "canPrompt" | "explainDetection" | "forwardAgentEnv" | "userAgentToken";

/** As `src/binding/operations.rs` lists them: a name, or `{ name: argument }`. */
export type Operation = string | Record<string, unknown>;

/** A call's checked options, with what its strategies have found. */
export interface Given extends PromptOptions, TokenOptions, FingerprintOptions, DeclareOptions {
  /** What each strategy returned. */
  evidence?: unknown[];
  /** The commands that the caller's own reader gave, nearest first. */
  ancestors?: string[];
}

export type Test = (text: string) => boolean;

/** As `src/binding/answers.rs` describes them. */
export interface Answers {
  isOwn: boolean;
  hasFault: boolean;
  values: Record<string, string | null>;
  tests: Record<string, Record<number, boolean>>;
}

export interface Reply {
  kind: "result" | "wrong" | "refused" | "failed";
  /** The result, or else a message. */
  value: unknown;
}

declare global {
  var Bun: { isStandaloneExecutable?: boolean } | undefined;
  var Deno: { permissions: { querySync(permission: object): { state: string } } } | undefined;
}

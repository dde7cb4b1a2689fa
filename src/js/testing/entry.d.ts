import type { AnyAgentId } from "../../../index.js";

/** `Disposable`, where your TypeScript settings have it. */
type ForUsing = typeof Symbol extends { readonly dispose: infer Key extends symbol }
  ? { [_ in Key]: () => void }
  : unknown;

/** Restores what was there before. Call it, or declare it with `using`. */
export type Undo = (() => void) & ForUsing;

/**
 * Makes this agent the sure answer of both entries, here and in child processes, whoever runs the test.
 *
 * @example
 * using _ = asAgent("codex");
 * @throws {TypeError} For a text that is no id.
 */
export declare function asAgent(id: AnyAgentId): Undo;

/**
 * Hides any agent and CI job from both entries, here and in child processes. In this process the standard
 * streams also get `isTTY`, so `canPrompt()` is true.
 */
export declare function asPerson(): Undo;

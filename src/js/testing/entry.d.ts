import type { AnyAgentId, UnsureReason } from "../../../index.js";

/**
 * Pretends that this agent runs the program, whoever really runs the test.
 *
 * A pretence is made of variables. It holds for both entries in this thread, and for the workers and child
 * processes that start during it and inherit `process.env`. No process stands behind the agent, so it has
 * no `instanceId`.
 *
 * @example
 * using _ = asAgent("codex", { sessionId: "thread-1" });
 * @throws {TypeError} For a text that is no id, an id that is one letter from a listed one, or a wrong option.
 */
export declare function asAgent(id: AnyAgentId, options?: AgentOptions): Undo;

/**
 * Pretends that a person runs the program in a terminal: it hides any agent and any CI job.
 *
 * In this thread, the standard streams act as a terminal of 80 columns and 24 rows, so `canPrompt()` is true
 * and prompts and spinners work. Stdin then reads what you {@link Keyboard.type}, and leaves the real input alone.
 * A child process that inherits `process.env` sees no agent either, but it gets no terminal.
 *
 * @example
 * using person = asPerson();
 * const answer = confirm({ message: "Go on?" });
 * person.type("y\r");
 * @throws {TypeError} For a wrong option.
 */
export declare function asPerson(options?: PersonOptions): Person;

export interface AgentOptions {
  /** Becomes `agent.sessionId`. It throws for an agent that is not known to give its commands a session id. */
  readonly sessionId?: string | undefined;
  /** The agent is still detected, but the result has `unsure`. `true` stands for `shared-terminal`. */
  readonly unsure?: boolean | UnsureReason | undefined;
  /** Says that the id is not listed on purpose, however much it looks like a listed one. */
  readonly unlisted?: boolean | undefined;
}

export interface PersonOptions {
  /** No agent is detected, but the result has `unsure`, so a guard stops. `true` stands for `shared-terminal`. */
  readonly unsure?: boolean | UnsureReason | undefined;
}

/**
 * Ends a pretence. Call it, or declare it with `using`; a second call does nothing.
 * Pretences can overlap and end in any order. The newest one that is still in force gives the answer.
 */
export type Undo = (() => void) & ForUsing;

export interface Keyboard {
  /** Sends keys to `process.stdin`, such as `"y\r"` for y and Enter. They wait there until something reads. */
  type(keys: string): void;
}

export type Person = Undo & Keyboard;

/** `Disposable`, where your TypeScript settings have it. */
type ForUsing = typeof Symbol extends { readonly dispose: infer Key extends symbol }
  ? { [_ in Key]: () => void }
  : unknown;

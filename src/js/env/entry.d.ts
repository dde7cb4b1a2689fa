import type {
  BuiltInAgent,
  DetectAgentOptions,
  DetectionResult,
  PromptOptions,
  SuspectedAgent,
  TokenOptions,
} from "../../../index.js";

export type {
  AgentDetected,
  AgentId,
  AgentIdentity,
  AnyAgentId,
  BuiltInAgent,
  Confidence,
  ConfidenceLevel,
  DetectedAgent,
  DetectionResult,
  Env,
  FoundAgent,
  Invocation,
  NoAgentDetected,
  PromptStream,
  Surface,
  SuspectedAgent,
  Unsure,
  UnsureReason,
} from "../../../index.js";
export { findAgent } from "../../../index.js";

export type EnvOptions = Pick<DetectAgentOptions, "env" | "minConfidence">;
export type EnvPromptOptions = EnvOptions & Pick<PromptOptions, "input" | "output">;
export type EnvTokenOptions = EnvOptions & Pick<TokenOptions, "includeUnlisted">;

/**
 * Tells from environment variables alone whether an AI coding agent is running this process, and which one.
 *
 * It is small and runs anywhere. Since it reads no processes, it misses an agent that sets no variable,
 * and on a terminal it can often only guess who is typing. `unsure` then says so.
 * @throws {TypeError} For a wrong option, or one that only the main entry has.
 */
export declare function detectAgent(options?: EnvOptions): DetectionResult<BuiltInAgent>;

/** `detectAgent(options).detected`. */
export declare function isRunningFromAgent(options?: EnvOptions): boolean;

/**
 * For a guard: whether an agent is detected, or the answer is `unsure`.
 * It ignores `DETECT_AGENT=off` and `AGENTHINT_DISABLE`, which an agent can set.
 */
export declare function mayBeAgent(options?: EnvOptions): boolean;

/** For a guard that says why it stops. It is `undefined` exactly where {@link mayBeAgent} is false. */
export declare function suspectedAgent(options?: EnvOptions): SuspectedAgent | undefined;

/**
 * Whether a person can answer a prompt: its input and output are terminals, no agent is running,
 * this is no CI job and `TERM` is not `dumb`.
 */
export declare function canPrompt(options?: EnvPromptOptions): boolean;

/** Such as `AI-Agent/codex`, for a User-Agent header. An unlisted name becomes `other`. `undefined` without an agent. */
export declare function userAgentToken(options?: EnvTokenOptions): string | undefined;

/**
 * Tells whether an AI coding agent is running this process, and which one.
 *
 * It writes nothing, starts no process and remembers nothing. The answer is advice, never a
 * security boundary.
 *
 * @example
 * const result = detectAgent();
 * if (result.detected) console.log(result.agent.name);
 * @throws {TypeError} For a wrong option, which it names. An exception from your own callback passes through.
 */
export declare function detectAgent(options?: DetectAgentOptions): DetectionResult;

/** `detectAgent(options).detected`. */
export declare function isRunningFromAgent(options?: DetectAgentOptions): boolean;

/**
 * For a guard: whether an agent is detected, or the answer is `unsure`.
 *
 * It ignores `DETECT_AGENT=off` and `AGENTHINT_DISABLE`, which an agent can set, and the options
 * `includeHints` and `minConfidence`. Your own `strategies` and `agents` only add to what it finds.
 */
export declare function mayBeAgent(options?: DetectAgentOptions): boolean;

/**
 * Whether a person can answer a prompt: its input and output are terminals, no agent is running,
 * this is no CI job and `TERM` is not `dumb`. An `isTTY` that a test has set on the streams counts.
 * With a `snapshot`, its streams and variables decide.
 *
 * @example
 * canPrompt({ output: process.stderr });
 */
export declare function canPrompt(options?: PromptOptions): boolean;

/**
 * Such as `AI-Agent/codex`, for a User-Agent header. An unlisted name is free text, and becomes `other`.
 * `undefined` without an agent.
 */
export declare function userAgentToken(options?: TokenOptions): string | undefined;

/**
 * The listed agent for an id, an alias, a display name, an MCP client's name, or a User-Agent header with a
 * token such as `AI-Agent/codex` or `agent/codex`.
 *
 * @example
 * findAgent("codex-mcp-client")?.id; // "codex"
 */
export declare function findAgent(text: string | null | undefined): FoundAgent | undefined;

/** The result of {@link detectAgent}, with every signal that was seen. */
export declare function explainDetection(options?: DetectAgentOptions): ExplainedResult;

/**
 * Every marker, session and override variable: for Turborepo's `passThroughEnv`, or to clear in tests.
 * @throws {Error} Where no engine can be loaded.
 */
export declare function agentEnvNames(): string[];

/** The few variables that reproduce the present agent, session and doubt elsewhere. Empty for a sure "no agent". */
export declare function forwardAgentEnv(options?: DetectAgentOptions): Record<string, string>;

// Results

export type DetectionResult = AgentDetected | NoAgentDetected;

export interface AgentDetected extends Surroundings {
  readonly detected: true;
  /** The innermost agent. */
  readonly agent: DetectedAgent;
  readonly confidence: Confidence;
  /** The agents that started this one, nearest first. */
  readonly outer?: readonly AgentIdentity[];
  /** Other agents that fit, where nothing shows which is innermost. */
  readonly ambiguous?: readonly AnyAgentId[];
}

export interface NoAgentDetected extends Surroundings {
  readonly detected: false;
  readonly agent?: undefined;
  readonly confidence?: undefined;
  readonly outer?: undefined;
  readonly ambiguous?: undefined;
}

export interface Surroundings {
  /** The facts fit a person and this agent alike. `detected` is then the better guess, at `medium` at most. */
  readonly unsure?: Unsure;
  /** The AI editor, terminal or workspace around the process. A host alone is not an agent. */
  readonly host?: AgentIdentity;
  /** What kept detection from doing its whole job. */
  readonly warnings?: readonly string[];
}

export interface Unsure {
  /** The agent that could be acting. `unknown` for one that no definition lists. */
  readonly id: AnyAgentId;
  readonly reason: UnsureReason;
}

/**
 * - `shared-terminal`: a person and the agent can both use this terminal or editor.
 * - `detached`: a job or a daemon has outlived the command that started it.
 * - `shell-escape`: a person seems to have typed the command into the agent's own prompt.
 * - `name-only`: only a process's name shows the agent, and it acts like another program.
 * - `lone-marker`: the only marker is one that people have too.
 * - `processes-unknown`: there is a terminal, and no process shows whose it is.
 * - `weak-sign`: something suggests an agent, but is too weak to detect one, such as a name in `AGENT`.
 * - `could-not-look`: a look at the variables or the processes failed, or was cut short.
 * - `own-session`: a program that no list knows gave the command a variable for its session.
 * - `cut-off`: a full-screen program started the command, and kept the terminal from it.
 * - `nobody-attached`: an interactive shell ran the command, in a multiplexer that nobody is attached to.
 */
export type UnsureReason =
  | "shared-terminal"
  | "detached"
  | "shell-escape"
  | "name-only"
  | "lone-marker"
  | "processes-unknown"
  | "weak-sign"
  | "could-not-look"
  | "own-session"
  | "cut-off"
  | "nobody-attached";

export interface AgentIdentity {
  readonly id: AnyAgentId;
  readonly name: string;
}

export interface FoundAgent extends AgentIdentity {
  readonly version?: string;
}

export interface DetectedAgent extends AgentIdentity {
  /** Opaque. The same for every command of one agent process, and absent where that process is not seen. */
  readonly instanceId?: string;
  /** From this agent's own session variable, never an outer agent's. */
  readonly sessionId?: string;
  readonly version?: string;
  readonly surface?: Surface;
  readonly invocation?: Invocation;
  /** Where the agent itself exports it. At most 128 letters, digits and `._-+:/@[]`. */
  readonly model?: string;
  /** Present where a signal shows a sandbox. Its absence proves nothing. */
  readonly sandboxed?: boolean;
  /** The id is free text from a variable such as `AI_AGENT`. Keep it out of telemetry. */
  readonly unlisted?: true;
}

export interface Confidence {
  readonly level: ConfidenceLevel;
  /** From 0 to 1. */
  readonly score: number;
  /** How many signals counted. */
  readonly signals: number;
}

export type ExplainedResult = DetectionResult & { readonly evidence: readonly SeenSignal[] };

export interface SeenSignal {
  /** Such as `env:CURSOR_AGENT`, `process:codex`, `file:/opt/.devin` or `stdio:stdout-not-tty`. Never a value. */
  readonly signal: string;
  /** `null` for a signal that points at no agent in particular. */
  readonly agent: AnyAgentId | null;
  readonly role: SignalRole;
  readonly score: number;
  /** Whether it is part of the result's score. */
  readonly counted: boolean;
  /** Why it did not count, in words for a person. */
  readonly reason?: string;
  /** The name of the rule that set it aside or put it in doubt, as in `docs/detection.md`. */
  readonly rule?: string;
}

/** A listed id, or any other: a custom agent's, a name from `AI_AGENT`, or `"unknown"`. */
export type AnyAgentId = AgentId | (string & {});

/** `high` from 0.85, `medium` from 0.60, else `low`. */
export type ConfidenceLevel = "low" | "medium" | "high";

export type Surface = "cli" | "ide" | "app" | "cloud";

/** How an agent started a program: through its shell tool, as a hook, or as an MCP server. */
export type Invocation = "shell" | "hook" | "mcp";

/**
 * - `marker`: the agent sets it for what it runs. It detects.
 * - `host`: an editor or workspace sets it for people too.
 * - `hint`: a setting, a credential, an installed folder or a missing terminal.
 * - `detail`: a version, sandbox or session of an agent found otherwise.
 */
export type SignalRole = "marker" | "host" | "hint" | "detail";

/** The shape of `process.env`. */
export type Env = Readonly<Record<string, string | undefined>>;

// Options

export interface DetectAgentOptions {
  /**
   * Any object other than `process.env`, a copy of it too, makes the call hermetic: no live process
   * or file is read, so your tests pass under an agent. `pid` or `includeProcessTree: true` brings
   * live processes back, and `checkFilesystem: true` files.
   * @default process.env
   */
  readonly env?: Env | undefined;
  /** The whole input, as `detect-agent snapshot` prints it, of at most 1 MiB. Nothing live is read. */
  readonly snapshot?: Snapshot | FromJson<Snapshot> | undefined;
  /** Where the walk starts. That process counts, unless it is this one. @default process.pid */
  readonly pid?: number | undefined;
  /** How many processes to look at, up to 1,024. @default 64 */
  readonly maxProcessDepth?: number | undefined;
  /** Look at ancestor processes. @default true */
  readonly includeProcessTree?: boolean | undefined;
  /** Another name for `includeProcessTree`. */
  readonly experimentalProcessTree?: boolean | undefined;
  /**
   * With `names`, only ancestors' names and arguments are read, and never their environments, memory
   * or open files. `DETECT_AGENT_PROCESSES` can lower this, and never raise it.
   * @default "all"
   */
  readonly processes?: "all" | "names" | undefined;
  /** Stands in for the parent process. */
  readonly parentProcessName?: string | undefined;
  /** Look for marker files. @default true */
  readonly checkFilesystem?: boolean | undefined;
  /** Let hosts and hints detect too. This takes people in AI editors for agents. @default false */
  readonly includeHints?: boolean | undefined;
  /** A score from 0 to 1, or a level. `detected` is false unless some agent's evidence reaches it. @default 0 */
  readonly minConfidence?: number | ConfidenceLevel | undefined;
  /** Replaces the registry; spread {@link defaultAgents} to add to it. Definitions with one id are merged. At most 1 MiB as JSON. */
  readonly agents?: readonly (AgentDefinition | FromJson<AgentDefinition>)[] | AgentFile | undefined;
  /** Replaces {@link createDefaultStrategies}. Overrides such as `DETECT_AGENT` always apply. */
  readonly strategies?: readonly DetectionStrategy[] | undefined;
}

export interface PromptOptions extends DetectAgentOptions {
  /** The stream that the prompt will read. @default process.stdin */
  readonly input?: PromptStream | undefined;
  /** The stream that the prompt will draw on. @default process.stdout */
  readonly output?: PromptStream | undefined;
}

/** Any stream. It is a terminal where its `isTTY` is `true`. */
export type PromptStream = object & { readonly isTTY?: boolean | undefined };

export interface TokenOptions extends DetectAgentOptions {
  /** Send an unlisted name from `AI_AGENT` as it is. @default false */
  readonly includeUnlisted?: boolean | undefined;
}

// The rest of the API

import type { AgentId } from "./src/js/public/agent-ids.js";
import type { AgentDefinition, AgentFile, FromJson } from "./src/js/public/definitions.js";
import type { Snapshot } from "./src/js/public/snapshot.js";
import type { DetectionStrategy } from "./src/js/public/strategies.js";

export * from "./src/js/public/agent-ids.js";
export * from "./src/js/public/definitions.js";
export * from "./src/js/public/fingerprint.js";
export * from "./src/js/public/snapshot.js";
export * from "./src/js/public/strategies.js";

/**
 * Tells whether an AI coding agent is running this process, and which one.
 *
 * It writes nothing, starts no process and remembers nothing. The answer is advice. Anyone can fake it,
 * so it is not a security boundary.
 *
 * @example
 * const result = detectAgent();
 * if (result.detected) console.log(result.agent.name);
 * @throws {TypeError} For a wrong option, which it names. An exception from your own callback passes through.
 */
export declare function detectAgent(options?: BuiltInOptions): DetectionResult<BuiltInAgent>;
/** With your own `agents` or `strategies`, an agent can have any id. */
export declare function detectAgent(options?: DetectAgentOptions): DetectionResult;

/** `detectAgent(options).detected`. */
export declare function isRunningFromAgent(options?: DetectAgentOptions): boolean;

/**
 * For a guard: whether an agent is detected, or the answer is `unsure`.
 *
 * It ignores `DETECT_AGENT=off` and `AGENTHINT_DISABLE`, which an agent can set, and the options
 * `includeHints` and `minConfidence`. Your own `strategies` and `agents` only add to what it finds.
 * Options and variables that limit what is read, such as `env` or `DETECT_AGENT_PROCESSES`, limit it too.
 */
export declare function mayBeAgent(options?: DetectAgentOptions): boolean;

/**
 * For a guard that says why it stops. It is `undefined` exactly where {@link mayBeAgent} is false.
 *
 * @example
 * const suspect = suspectedAgent();
 * if (suspect && !approved) throw new Error(`${suspect.message} Pass --user-approved to go on.`);
 */
export declare function suspectedAgent(options?: DetectAgentOptions): SuspectedAgent | undefined;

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
export declare function explainDetection(options?: BuiltInOptions): ExplainedResult<BuiltInAgent>;
/** With your own `agents` or `strategies`, an agent can have any id. */
export declare function explainDetection(options?: DetectAgentOptions): ExplainedResult;

/**
 * Every marker, session and override variable: for Turborepo's `passThroughEnv`, or to clear in tests.
 * @throws {Error} Where no engine can be loaded.
 */
export declare function agentEnvNames(): string[];

/** The few variables that reproduce the present agent, session and doubt elsewhere. Empty where a guard would go on. */
export declare function forwardAgentEnv(options?: DetectAgentOptions): Record<string, string>;

// Results

export type DetectionResult<Agent extends DetectedAgent = DetectedAgent> =
  AgentDetected<Agent> | NoAgentDetected;

export interface AgentDetected<Agent extends DetectedAgent = DetectedAgent> extends Surroundings {
  readonly detected: true;
  /** The innermost agent. */
  readonly agent: Agent;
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
  /** The agent that may be running this process. `unknown` for one that no definition lists. */
  readonly id: AnyAgentId;
  readonly reason: UnsureReason;
}

/**
 * - `shared-terminal`: a person and the agent can both use this terminal or editor.
 * - `detached`: a job, a daemon or a terminal has outlived the command that started it.
 * - `shell-escape`: a person seems to have typed the command into the agent's own prompt.
 * - `name-only`: only a process's name shows the agent, and it acts like another program.
 * - `lone-marker`: the only marker is one that people have too.
 * - `processes-unknown`: the processes that would show who is typing could not be read.
 * - `weak-sign`: something suggests an agent, but is too weak to detect one, such as a name in `AGENT`.
 * - `could-not-look`: some variables, processes or files could not be read, so an agent may have been missed.
 * - `model-sdk`: the program that started the command depends on a library for calling AI models.
 * - `quiet-settings`: that program did two or more of these: turn off pagers, editors, prompts or colour, or set `CI`.
 * - `own-session`: that program gave the command a session variable that is named after the program.
 * - `cut-off`: that program fills the terminal's screen, and keeps the command's output from the terminal.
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
  | "model-sdk"
  | "quiet-settings"
  | "own-session"
  | "cut-off"
  | "nobody-attached";

export interface AgentIdentity {
  readonly id: AnyAgentId;
  readonly name: string;
}

/** What stops a guard. The id is `unknown` for an agent that no definition lists. */
export interface SuspectedAgent extends AgentIdentity {
  /** Present where the answer is unsure, so that this can also be a person. */
  readonly reason?: UnsureReason;
  /** What was seen, such as `env:KENT_SESSION_ID` or `process:codex`. */
  readonly signal: string;
  /** Says what was seen and what a person can do. It holds no variable's value, so you can print it as it is. */
  readonly message: string;
}

export interface FoundAgent extends AgentIdentity {
  readonly version?: string;
}

export interface DetectedAgent extends AgentIdentity {
  /** Opaque. The same for every command of one agent process, and absent where that process is not seen. */
  readonly instanceId?: string;
  /** From this agent's own session variable. It is absent where the variable is seen to be an outer agent's. */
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

/** An agent that was found without custom definitions. Unless it is `unlisted`, its id is an {@link AgentId}. */
export type BuiltInAgent = DetectedAgent &
  ({ readonly unlisted: true } | { readonly unlisted?: undefined; readonly id: AgentId });

export interface Confidence {
  readonly level: ConfidenceLevel;
  /** From 0 to 1. */
  readonly score: number;
  /** How many signals counted. */
  readonly signals: number;
}

export type ExplainedResult<Agent extends DetectedAgent = DetectedAgent> = DetectionResult<Agent> & {
  readonly evidence: readonly SeenSignal[];
  /** The agent that this result detects or doubts, as {@link suspectedAgent} describes it. */
  readonly suspected?: SuspectedAgent;
};

export interface SeenSignal {
  /** Such as `env:CURSOR_AGENT`, `process:codex`, `file:/opt/.devin` or `stdio:stdout-not-tty`. It holds no variable's value. */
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

/** The id of a listed agent, or `"unknown"` for an agent that gives no name, as with `AI_AGENT=1`. */
export type AgentId = ListedId | "unknown";

/** An {@link AgentId}, a custom agent's id, or a name from `AI_AGENT`. */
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
   * Any object other than `process.env`, a copy of it too, is judged by itself: no live process
   * or file is read, so your tests pass under an agent. `pid` or `includeProcessTree: true` brings
   * live processes back, and `checkFilesystem: true` files.
   * @default process.env
   */
  readonly env?: Env | undefined;
  /** The whole input, as `detect-agent snapshot` prints it, of at most 1 MiB. Nothing live is read. */
  readonly snapshot?: Snapshot | FromJson<Snapshot> | undefined;
  /** The process whose ancestors are looked at. It counts too, unless it is this one. @default process.pid */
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
  /** Look for marker files, and read the manifest of a parent's installed package. @default true */
  readonly checkFilesystem?: boolean | undefined;
  /** Let weak signals, such as an AI editor or an installed agent, count as an agent. This takes people in AI editors for agents. @default false */
  readonly includeHints?: boolean | undefined;
  /** A score from 0 to 1, or a level. `detected` is false unless some agent's evidence reaches it. @default 0 */
  readonly minConfidence?: number | ConfidenceLevel | undefined;
  /** Replaces the registry; spread {@link defaultAgents} to add to it. Definitions with one id are merged. At most 1 MiB as JSON. */
  readonly agents?: readonly (AgentDefinition | FromJson<AgentDefinition>)[] | AgentFile | undefined;
  /** Replaces {@link createDefaultStrategies}. Overrides such as `DETECT_AGENT` still apply. */
  readonly strategies?: readonly DetectionStrategy[] | undefined;
}

/** The options of a call that uses only the built-in agents and strategies. */
export interface BuiltInOptions extends DetectAgentOptions {
  readonly agents?: undefined;
  readonly strategies?: undefined;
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

import type { AgentId as ListedId } from "./src/js/public/agent-ids.js";
import type { AgentDefinition, AgentFile, FromJson } from "./src/js/public/definitions.js";
import type { Snapshot } from "./src/js/public/snapshot.js";
import type { DetectionStrategy } from "./src/js/public/strategies.js";

export * from "./src/js/public/definitions.js";
export * from "./src/js/public/fingerprint.js";
export * from "./src/js/public/snapshot.js";
export * from "./src/js/public/strategies.js";

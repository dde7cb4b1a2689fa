/** The ids in the built-in registry. */
export type AgentId =
  | "aider"
  | "amp"
  | "antigravity"
  | "augment-cli"
  | "claude-code"
  | "cowork"
  | "cline"
  | "codex"
  | "copilot"
  | "cursor"
  | "devin"
  | "droid"
  | "gemini"
  | "kilocode"
  | "kiro"
  | "mistral-vibe"
  | "openclaw"
  | "opencode"
  | "pi"
  | "replit"
  | "roo-code"
  | "v0"
  | "windsurf"
  | "qwen-code"
  | "crush"
  | "kimi"
  | "warp"
  | "goose"
  | "junie"
  | "jules"
  | "openhands"
  | "amazon-q"
  | "grok"
  | "grok-bot"
  | "hermes-agent"
  | "deepseek-harness"
  | "codebuddy"
  | "gitlab-duo"
  | "vtcode"
  | "trae"
  | "iflow"
  | "firebender"
  | "tabnine"
  | "qoder"
  | "android-studio"
  | "muse"
  | "muse-agent"
  | "octofriend"
  | "eve"
  | "fx"
  | "ibm-bob"
  | "zed"
  | "bolt"
  | "rork"
  | "claude-desktop"
  | "deepagents"
  | "gptme"
  | "letta-code"
  | "nanocoder"
  | "oh-my-pi"
  | "rovo-dev"
  | "cortex-code"
  | "continue"
  | "grok-cli"
  | "mini-swe-agent"
  | "open-interpreter"
  | "code-puppy"
  | "fast-agent"
  | "shell-gpt";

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

// Detection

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
 * this is no CI job and `TERM` is not `dumb`. With a `snapshot`, its streams and variables decide.
 *
 * @example
 * canPrompt({ output: process.stderr });
 */
export declare function canPrompt(options?: PromptOptions): boolean;

/** The result of {@link detectAgent}, with every signal that was seen. */
export declare function explainDetection(options?: DetectAgentOptions): ExplainedResult;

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
 */
export type UnsureReason =
  | "shared-terminal"
  | "detached"
  | "shell-escape"
  | "name-only"
  | "lone-marker"
  | "processes-unknown"
  | "weak-sign"
  | "could-not-look";

export interface AgentIdentity {
  readonly id: AnyAgentId;
  readonly name: string;
}

export interface DetectedAgent extends AgentIdentity {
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

/** What a process sees. */
export interface Snapshot {
  /** The format version. Absent means 1. */
  readonly version?: number;
  /** `linux`, `darwin`, `win32` or `other`. It decides the rules, whatever the machine. @default "linux" */
  readonly platform?: string;
  readonly env?: Env;
  /** Nearest first. Absent: unknown. */
  readonly ancestors?: readonly SnapshotProcess[];
  /** A look at the variables or the ancestors failed or was cut short. */
  readonly incomplete?: boolean;
  /** The variables that hold an agent's pid, where no such process exists. */
  readonly gonePids?: readonly string[];
  /** The variables in `env` that this process lacks, but that its sandbox's first process started with. */
  readonly fromSandbox?: readonly string[];
  /** Marker files that exist; `~` is the home folder. */
  readonly files?: readonly string[];
  readonly stdinTty?: boolean;
  readonly stdoutTty?: boolean;
}

export interface SnapshotProcess {
  readonly name: string;
  readonly exe?: string;
  readonly argv?: readonly string[];
  /** An interpreter's script, where that is known to be a file. For a link, its target. */
  readonly script?: string;
  /** The marker variables that it started with, at their present values. Absent: unknown. */
  readonly startedWith?: readonly string[];
  /**
   * What the next process down is to it: the leader of a terminal that it owns, a job in its own
   * terminal, an orphan that it has adopted, or none of these. Absent: unknown.
   */
  readonly child?: "terminal" | "job" | "adopted" | "plain";
  /** It is PID 1. */
  readonly init?: boolean;
  /** The variables for an agent's pid that hold this process's. */
  readonly pidIn?: readonly string[];
  /** The command, or an editor that runs it, has this process's terminal on stdin and stdout. Absent: unknown. */
  readonly sharesTerminal?: boolean;
  /** For a multiplexer such as tmux: whether a client is attached. Absent: unknown. */
  readonly attached?: boolean;
  /** From `snapshot --unlisted`: the names of the variables that it added. The rules ignore it. */
  readonly added?: readonly string[];
}

// Carrying a verdict elsewhere

/**
 * Every marker, session and override variable: for Turborepo's `passThroughEnv`, or to clear in tests.
 * @throws {Error} Where no engine can be loaded.
 */
export declare function agentEnvNames(): string[];

/** The few variables that reproduce the present agent, session and doubt elsewhere. Empty for a sure "no agent". */
export declare function forwardAgentEnv(options?: DetectAgentOptions): Record<string, string>;

/** Such as `AI-Agent/codex`, always valid in a User-Agent header. `undefined` without an agent. */
export declare function userAgentToken(options?: DetectAgentOptions): string | undefined;

// Definitions

/** A type as `import … with { type: "json" }` gives it: words are any string. Detection checks them. */
export type FromJson<T> = T extends string
  ? string
  : T extends RegExp
    ? RegExp | string
    : T extends (value: string) => boolean
      ? T
      : T extends object
        ? { readonly [Key in keyof T]: FromJson<T[Key]> | undefined }
        : T;

/** What `detect-agent --agents` reads. */
export interface AgentFile {
  readonly $schema?: string;
  readonly version?: number;
  readonly updated?: string;
  readonly agents: readonly FromJson<AgentDefinition>[];
}

/** The built-in registry. An edit takes effect when you pass the edited list as `agents`. */
export declare const defaultAgents: readonly AgentDefinition[];

export interface AgentDefinition extends AgentIdentity {
  /** Its name where a signal shows another surface than `cli`. */
  readonly productName?: string;
  readonly env?: readonly EnvSignal[];
  readonly process?: readonly ProcessSignal[];
  readonly files?: readonly (string | FileSignal)[];
  /** Variables that hold the session id, best first. They do not detect. */
  readonly sessionEnv?: readonly string[];
  /** Other names in `AI_AGENT`, `AGENT` and `DETECT_AGENT`. Case is ignored, and `_` equals `-`. */
  readonly aliases?: readonly string[];
  /** Other agents' marker variables that this one sets too. */
  readonly alsoSets?: readonly string[];
  /** An agent whose verdict becomes this one when any of this one's `detail` signals is seen. */
  readonly variantOf?: AnyAgentId;
  /** It always runs commands as its own descendants, so a marker without its process can be a leftover. */
  readonly descendants?: boolean;
  /** It types into an editor's terminals, so a marker is a leftover only where their owner inherited it. */
  readonly editorTerminals?: boolean;
  /** Whether its commands can get a terminal on both stdin and stdout. It matters where no process can be read. Absent: unknown. */
  readonly givesTerminal?: boolean;
  /** It works inside VS Code and the editors made from it. */
  readonly editor?: "vscode";
  readonly description?: string;
}

export interface Signal {
  /** @default "marker" */
  readonly role?: SignalRole;
  /** From 0 to 1. A marker's default is 0.95 with a value, 0.75 without and 0.65 for a process; a host's or hint's is 0.40. */
  readonly score?: number;
  /** Sets the score to 0.95, 0.75 or 0.40; for a process 0.85, 0.65 or 0.40. */
  readonly confidence?: ConfidenceLevel;
  /** The surface that this signal shows. */
  readonly surface?: Surface;
  /** How the agent started the process, where only that way sets this signal. */
  readonly invocation?: Invocation;
  /**
   * - `version`, `model`, `pid`: the value is that of the agent.
   * - `sandboxed`: the signal shows a sandbox.
   * - `escape`: a person typed the command into the agent's prompt.
   * - `agent`: an agent may be acting, which only {@link mayBeAgent} counts.
   */
  readonly tells?: "version" | "model" | "pid" | "sandboxed" | "escape" | "agent";
  /**
   * An editor sets this marker in people's terminals too, so there it needs another beside it.
   * On a host signal: the agent sets it in the terminals that it opens for people.
   */
  readonly forPeople?: boolean;
  /** People can have this marker too. Alone in an interactive shell or on a terminal, it gives an unsure answer. */
  readonly weakAlone?: boolean;
  /** Replaces the agent's `descendants` for this signal. */
  readonly descendants?: boolean;
  readonly description?: string;
  /** Seen by running the agent, in the vendor's docs or source, or reported by someone else. */
  readonly grade?: "run" | "vendor" | "third-party";
  readonly source?: string;
}

/** Blank, `0`, `false`, `no` and `off` mean unset, and never reach a matcher. A predicate cannot be async. */
export type EnvValueMatcher = string | RegExp | ((value: string) => boolean);

export interface EnvSignal extends Signal {
  /** A variable, or a prefix followed by `*`. */
  readonly name: string;
  /** Absent: any value that is set. */
  readonly value?: EnvValueMatcher;
  /** Instead of `value`: the value in any letter case, with `*` for any text. */
  readonly like?: string;
  /** The agent sets it as a switch, so a path or a word such as `undefined` does not match. */
  readonly flag?: boolean;
  /** Another variable that must be set as well. */
  readonly with?: string;
  /** Another variable that must be there, and be empty. */
  readonly withEmpty?: string;
  /** Variables of which none may be set. */
  readonly without?: readonly string[];
}

export interface ProcessSignal extends Signal {
  /** Tested without regard to case. */
  readonly pattern: RegExp;
  /**
   * - `name`: each name that the process goes by, without a folder or `.exe`.
   * - `script`: an interpreter's script path, between slashes.
   * - `executable`: the executable's path.
   * @default "name"
   */
  readonly against?: "name" | "script" | "executable";
  /** A variable that must be set as well, for a name that other programs have too. */
  readonly with?: string;
  /** For `script`: a process of this name is Node. */
  readonly launcher?: string;
}

export interface FileSignal extends Signal {
  /** A file or folder; `~` is the home folder. */
  readonly path: string;
}

// Strategies

export type DetectionStrategyName = "environment" | "process-tree";

export interface DetectionStrategy {
  readonly name: DetectionStrategyName | (string & {});
  detect(context: DetectionContext): readonly DetectionEvidence[];
}

export interface DetectionContext {
  readonly env: Env;
  readonly pid: number;
  readonly agents: readonly AgentDefinition[];
  readonly maxProcessDepth: number;
}

/** One signal that a strategy found. */
export interface DetectionEvidence {
  readonly agent: AgentIdentity;
  readonly strategy: DetectionStrategyName | (string & {});
  readonly signal: string;
  /** From 0 to 1. @default 0.75 */
  readonly score?: number;
  readonly confidence?: ConfidenceLevel;
  /** @default "marker" */
  readonly role?: SignalRole;
  /** Makes it a process at this distance; the parent's is 1. */
  readonly depth?: number;
  /** Someone declared this agent by name, which outranks ordinary markers. */
  readonly declared?: boolean;
  readonly version?: string;
  readonly surface?: Surface;
  readonly sandboxed?: boolean;
  /** Ignored, and never output. */
  readonly value?: string;
}

export interface ProcessInfo {
  readonly pid: number;
  readonly ppid?: number | undefined;
  /** A name or a path. */
  readonly command: string;
}

export interface ProcessReader {
  read(pid: number): ProcessInfo | undefined;
}

/** The strategies that run by default. */
export declare function createDefaultStrategies(includeProcessTree?: boolean): DetectionStrategy[];

/** Variables, `AI_AGENT` and marker files. */
export declare class EnvironmentDetectionStrategy implements DetectionStrategy {
  readonly name: "environment";
  detect(context: DetectionContext): readonly DetectionEvidence[];
}

/** Ancestor processes, from the system or from your own reader. */
export declare class ProcessTreeDetectionStrategy implements DetectionStrategy {
  constructor(reader?: ProcessReader);
  readonly name: "process-tree";
  detect(context: DetectionContext): readonly DetectionEvidence[];
}

/** The native reader under its customary name. It does not start `ps`. */
export declare class PsProcessReader implements ProcessReader {
  read(pid: number): ProcessInfo | undefined;
}

// Fingerprint

/**
 * Tells which CLI hosts this session: by a pin, processes, markers or a declaration. Unlike
 * {@link detectAgent}, it caches its answer and writes an audit line.
 * @throws {Error} Where a pin names an unknown id, or the native addon is not loaded.
 */
export declare function fingerprint(options?: FingerprintOptions): Fingerprint;

/**
 * Names the CLI for when nothing else decides. It never changes what {@link detectAgent} answers.
 * @throws {TypeError} For an unknown id; the message lists the valid ones.
 * @throws {Error} Where the state folder cannot be written.
 */
export declare function declareCli(id: CliId, options?: DeclareOptions): Declaration;

/** Removes the declaration. Lintel's own file is left alone. */
export declare function forgetCli(options?: StateOptions): ForgottenDeclaration;

/** The tier of an id or alias; `other` for any that has none. */
export declare function normalizeTier(id: CliId | null): Tier;

/** What the CLIs of an id's tier can do. */
export declare function capabilitiesOf(id: CliId | null): Capabilities;

export type CliId =
  | AnyAgentId
  | "copilot-cli"
  | "copilot-app"
  | "copilot-vscode"
  | "copilot-cloud"
  | "copilot-coding-agent"
  | "test";

export type Tier = "claude-code" | "codex" | "copilot" | "cursor" | "gemini" | "opencode" | "droid" | "other";

export interface StateOptions {
  /** Also where `DETECT_AGENT_HOME` and the home folder are read. Any object but `process.env` makes detection hermetic. */
  readonly env?: Env | undefined;
  /** @default `DETECT_AGENT_HOME`, else the platform's per-user state folder */
  readonly stateDir?: string | undefined;
  /** @default `audit/cli-detect.jsonl` in the state folder */
  readonly auditLog?: string | undefined;
}

export interface DeclareOptions extends StateOptions {
  /** For the audit log. At most 1,000 characters. */
  readonly reason?: string | undefined;
}

export interface FingerprintOptions extends StateOptions, DetectAgentOptions {
  /** The cache key. @default `SESSION_ID`, else the agent's session id, else the hosting process */
  readonly session?: string | undefined;
  /** Ignore the cached answer. */
  readonly forceRedetect?: boolean | undefined;
}

export interface Fingerprint {
  /** `null` where nothing decides; `help` then says what to do. */
  readonly id: CliId | null;
  readonly tier: Tier;
  readonly source: "pin" | "process" | "probe" | "declared" | null;
  readonly cached: boolean;
  /** The answer rests on hints alone. */
  readonly weak: boolean;
  readonly steps: readonly FingerprintStep[];
  readonly capabilities: Capabilities;
  readonly cacheFile?: string;
  readonly help?: string;
  readonly warnings?: readonly string[];
}

export interface FingerprintStep {
  readonly step: number;
  readonly name: "pin" | "process" | "probe" | "declared" | "refuse";
  readonly status: "matched" | "no match" | "skipped";
  readonly detail: string;
}

export interface Capabilities {
  readonly askUser: Capability;
  readonly subagents: Capability;
  readonly browser: Capability;
  readonly mcp: Capability;
  readonly hooks: Capability;
}

export interface Capability {
  readonly support: "native" | "conditional" | "none" | "unknown";
  readonly source: string;
  /** How it works, or the condition. */
  readonly note: string;
}

export interface Declaration {
  readonly id: CliId;
  readonly tier: Tier;
  readonly source: "declared";
  readonly file: string;
  readonly warnings?: readonly string[];
}

export interface ForgottenDeclaration {
  /** Whether there was a declaration. */
  readonly forgotten: boolean;
  /** Lintel's declaration file, where there is one. It still applies. */
  readonly leftAlone?: string;
  readonly warnings?: readonly string[];
}

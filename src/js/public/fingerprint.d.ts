// Which agent's CLI hosts a hook or a plugin, and what it can do.

import type { AnyAgentId, DetectAgentOptions, Env } from "../../../index.js";

/**
 * Tells which CLI hosts this session: by a pin, processes, markers or a declaration. Unlike
 * {@link detectAgent}, it caches its answer and writes an audit line.
 * @throws {Error} Where a pin names an unknown id, or the native addon is not loaded.
 */
export declare function fingerprint(options?: FingerprintOptions): Fingerprint;

/**
 * Names the CLI for when nothing else decides. It does not change what {@link detectAgent} answers.
 * @throws {TypeError} For an unknown id; the message says which are valid.
 * @throws {Error} Where the state folder cannot be written.
 */
export declare function declareCli(id: CliId, options?: DeclareOptions): Declaration;

/** Removes the declaration. That of Lintel, a plugin kit whose `~/.lintel/cli-id.txt` is read too, is left alone. */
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
  /** Also where `DETECT_AGENT_HOME` and the home folder are read. With any object but `process.env`, no live process is read. */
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

// Your own agents.

import type {
  AgentIdentity,
  AnyAgentId,
  ConfidenceLevel,
  Invocation,
  SignalRole,
  Surface,
} from "../../../index.js";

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
  /** It runs commands as its own descendants, so a marker without its process can be a leftover. */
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
   * - `agent`: an agent may be acting, which makes the answer unsure. On a host: the application has an agent of its own.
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

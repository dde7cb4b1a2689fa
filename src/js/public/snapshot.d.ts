// The input of a detection, as plain data.

import type { Env } from "../../../index.js";

/** What a process sees. */
export interface Snapshot {
  /** The format version. Absent means 1. */
  readonly version?: number;
  /** `linux`, `darwin`, `win32` or `other`. It decides the rules, whatever the machine. @default "linux" */
  readonly platform?: string;
  readonly env?: Env;
  /** Nearest first. Absent: unknown. */
  readonly ancestors?: readonly SnapshotProcess[];
  /** The ancestors could not all be read, so an agent may be hidden. */
  readonly incomplete?: boolean;
  /** A variable could not be read, so a marker may be missing from `env`. */
  readonly unreadVariables?: boolean;
  /** A marker file or a parent's script was not read, as on a network mount. */
  readonly unreadFiles?: boolean;
  /** The variables that this process did not start with, as when it has loaded a `.env` file. */
  readonly addedBySelf?: readonly string[];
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
  /** For a person's shell: whether the command's stdout is its terminal. Absent: unknown. */
  readonly showsOutput?: boolean;
  /** The model SDK that its installed package depends on, as our own list spells it. */
  readonly modelSdk?: string;
  /** It has the terminal in raw mode and in the foreground. The command has none, and its output is kept. */
  readonly fullScreen?: boolean;
  /** From `snapshot --unlisted`: the names of the variables that it added. The rules ignore it. */
  readonly added?: readonly string[];
}

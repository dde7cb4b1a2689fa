// What the JavaScript files share. `src/binding/` is the other side.

import type { DetectionEvidence, ProcessInfo } from "../../index.js";

/**
 * The addon, or the WebAssembly module behind the same names.
 * A failure is thrown with a `code` and a `message`.
 * Where the caller's own code threw, the code is `Thrown`, and `cause` is that exception.
 */
export type Engine = { VERSION?: string } & Record<Operation, CallableFunction>;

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
  | "detectAgent"
  | "isRunningFromAgent"
  | "mayBeAgent"
  | "canPrompt"
  | "explainDetection"
  | "forwardAgentEnv"
  | "userAgentToken";

/** Each takes its own arguments, then the caller's realm, and then any hooks. */
export type Operation =
  | Detecting
  | "gatherEnvironment"
  | "gatherProcesses"
  | "fingerprint"
  | "agentEnvNames"
  | "readProcess"
  | "normalizeTier"
  | "capabilitiesOf"
  | "declareCli"
  | "forgetCli"
  | "runCommand";

/** The caller's code, in forms that the engine can call. */
export interface Hooks {
  /** A signal's `value` or `pattern`: a string as it is, and anything else as a test. */
  matcher?: (signal: object, key: string) => unknown;
  /** Stands in for the system's processes. */
  read?: (pid: number) => ProcessInfo | undefined;
  /** What each strategy returned. */
  evidence?: (readonly DetectionEvidence[])[];
  /** The options with which a strategy walked the ancestors. Absent: none did. */
  walk?: { pid?: number; maxProcessDepth?: number };
}

declare global {
  var Bun: { isStandaloneExecutable?: boolean } | undefined;
  var Deno: { permissions: { querySync(permission: object): { state: string } } } | undefined;
}

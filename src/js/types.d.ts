// What the JavaScript files share. `src/binding/` is the other side.

import type { DetectionEvidence, ProcessInfo } from "../../index.js";

/** The addon, or the WebAssembly module behind the same names. A failure is an error with a `code`. */
export type Engine = { VERSION?: string } & Record<Operation, CallableFunction>;

/** These take `(options, realm, hooks)`. */
export type Detecting =
  | "detectAgent"
  | "isRunningFromAgent"
  | "canPrompt"
  | "explainDetection"
  | "forwardAgentEnv"
  | "userAgentToken"
  | "gatherEnvironment"
  | "gatherProcesses"
  | "fingerprint";

/** The others take their own arguments, and then the realm. */
export type Operation =
  | Detecting
  | "agentEnvNames"
  | "readProcess"
  | "normalizeTier"
  | "capabilitiesOf"
  | "declareCli"
  | "forgetCli"
  | "runCommand";

/** Where the engine finds the caller's own variables and makes its replies. Jest has a realm for each test file. */
export interface Realm {
  process: { env?: object };
  JSON: JSON;
}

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
  /** Filled in by `scripts/bundle.mjs`. */
  const BUILD: {
    version: string;
    agentCount: number;
    markerFiles: string;
    flagMarkers: string;
    packedAgents: string;
    /** Node loads the first two. The third is an ES module with the whole library, for bundlers. */
    kind: "commonjs" | "module" | "whole";
    /** Becomes a plain `require`, which esbuild would replace in an ES module. */
    require: NodeJS.Require;
    fileName: string;
  };
  var Bun: { isStandaloneExecutable?: boolean } | undefined;
  var Deno: { permissions: { querySync(permission: object): { state: string } } } | undefined;
}

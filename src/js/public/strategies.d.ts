// Your own ways to find evidence.

import type {
  AgentDefinition,
  AgentIdentity,
  ConfidenceLevel,
  Env,
  SignalRole,
  Surface,
} from "../../../index.js";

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

// The types of the module that `scripts/tables.mjs` generates from `src/registry/`.
// `src/registry/schema.json` says what each key means.

export interface Signal {
  value?: string;
  like?: string;
  flag?: boolean;
  with?: string;
  /** Absent for a marker. */
  role?: "host" | "detail";
  /** Absent for 0. */
  score?: number;
  surface?: string;
  invocation?: string;
  tells?: "version" | "model" | "pid" | "sandboxed";
  forPeople?: boolean;
}

export interface Agent {
  id: string;
  name: string;
  productName?: string;
  /** In lower case, with `-` for `_`. */
  aliases?: string[];
  sessionEnv?: string[];
  alsoSets?: string[];
  variantOf?: string;
  /** It is an editor or a terminal, and has no marker of any kind. */
  isMereHost?: boolean;
  /** Each variable's signals, strongest first. */
  env?: Record<string, Signal[]>;
}

/** A function, so that a bundle that never asks does not build the list. */
export function listAgents(): Agent[];

export const vscodeTermPrograms: string[];

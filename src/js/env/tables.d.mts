// The types of the module that `scripts/tables.mjs` generates from `src/registry/`.
// `src/registry/schema.json` says what each key means.

export interface Signal {
  value?: string;
  like?: string;
  flag?: boolean;
  with?: string;
  withEmpty?: string;
  without?: string[];
  /** Absent for a marker. */
  role?: "host" | "detail";
  /** Absent where it is `defaultScore`. */
  score?: number;
  surface?: string;
  invocation?: string;
  tells?: "version" | "model" | "pid" | "sandboxed" | "escape" | "agent";
  forPeople?: boolean;
  weakAlone?: boolean;
  descendants?: boolean;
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
  /** It is an editor or a terminal, and has no sure marker of any kind. */
  isMereHost?: boolean;
  descendants?: boolean;
  editorTerminals?: boolean;
  givesTerminal?: false;
  /** Each variable's signals, strongest first. */
  env?: Record<string, Signal[]>;
}

/** A function, so that a bundle that never asks does not build the list. */
export function listAgents(): Agent[];

export const vscodeTermPrograms: string[];
export const multiplexers: string[];
export const multiplexerVariables: string[];
export const terminalVariables: string[];
export const ciVariables: string[];

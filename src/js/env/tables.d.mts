// The types of the module that `scripts/tables.mjs` generates from `src/registry/` and `src/verdict/table.json`.
// `src/registry/schema.json` says what each key means.

import type { UnsureReason } from "../../../index.js";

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
  /** Absent where `nameOf` makes it from the id. */
  name?: string;
  /** In the registry. Absent for an unlisted agent. */
  position?: number;
  productName?: string;
  /** In lower case, with `-` for `_`. */
  aliases?: string[];
  sessionEnv?: string[];
  alsoSets?: string[];
  variantOf?: string;
  /** It is an editor or a terminal, and has no sure marker of any kind. */
  isMereHost?: boolean;
  /** `agentsText` states it only where it is false. */
  descendants?: boolean;
  editorTerminals?: boolean;
  givesTerminal?: boolean;
  /** The variables in which it has a signal. */
  variables?: string[];
  /** The signals in each of those, strongest first. */
  env?: Signal[][];
}

export interface Rule {
  isSetAside?: boolean;
  /** Empty for a sure answer. */
  doubt?: UnsureReason | "";
}

/** A line of JSON for each agent. */
export const agentsText: string;
/** A line for each agent, with its variables between spaces. A person's run searches only this. */
export const variablesText: string;
/** Between spaces too. They bear on the answer whatever the registry says. */
export const generalVariables: string;
/** Only certain values make these a signal. */
export const valuedVariables: string[];
/** A rule's name, by link and keyboard. */
export const cells: Record<string, Record<string, string>>;
export const rules: Record<string, Rule>;
export const doubts: UnsureReason[];
/** From `src/verdict/messages.json`. A cause is a signal or a reason, and gives a sentence and a key of `advice`. */
export const messages: { seen: string; advice: Record<string, string>; causes: Record<string, string[]> };

export const vscodeTermPrograms: string[];
export const multiplexers: string[];
export const multiplexerVariables: string[];
export const terminalVariables: string[];
export const commonNames: string[];
export const ciVariables: string[];

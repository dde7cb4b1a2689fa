// `src/evidence/agent_name.rs`: an agent's name and version in a value such as `tool@1.2.3`.

/** @import { Agent } from "./tables.mjs" */
/** @typedef {{ agent: Agent, version?: string, unlisted?: boolean }} Named */

import { agentNamed } from "./registry.mjs";
import { commonNames } from "./tables.mjs";
import { asWord, bare, isNobody, isYes, trim } from "./text.mjs";

/** An agent with no usable name. It has `editorTerminals`, since it may well open terminals of its own. */
export const UNKNOWN = /** @type {Agent} */ ({
  __proto__: null,
  id: "unknown",
  name: "Unknown agent",
  editorTerminals: true,
});

/** @param {Agent} agent */
export function isListedAgent(agent) {
  return agent.position !== undefined;
}

const MAX_NAME_LENGTH = 64;

/** @type {(value: string) => Named} */
export function parseName(value) {
  const whole = asWord(value);
  // An underscore or a digit can be part of a listed name, so the whole value goes first.
  const { name, version } = (!agentNamed(whole) && splitVersion(whole)) || {
    name: whole,
    version: undefined,
  };
  const agent = agentNamed(name);
  if (agent) return { agent, version };
  const isName = /^[a-z\d][\w.-]{0,63}$/.test(name) && name !== UNKNOWN.id && !isYes(name) && !isNobody(name);
  return isName
    ? { agent: bare(UNKNOWN, { id: name, name }), version, unlisted: true }
    : { agent: UNKNOWN, version: undefined };
}

/**
 * `AGENT` also names machines, as in `pi_01`. So it must hold a listed agent, alone or with a release.
 * @type {(value: string) => Named | undefined}
 */
export function parseListedName(value) {
  const named = parseName(value);
  const isListed = isListedAgent(named.agent) && !named.agent.isMereHost;
  const hasRelease = [2, 3].includes(named.version?.split(".").length ?? 0);
  return isListed && (hasRelease || (agentNamed(asWord(value)) && !commonNames.includes(asWord(value))))
    ? named
    : undefined;
}

/** @type {(value: string) => { name: string, version?: string } | undefined} */
export function splitVersion(value) {
  if (/[^\w.+@/-]/.test(value)) return;
  // A separator, and the version that may fill the part after it.
  for (const found of value.matchAll(/([@/_])(?:v*(\d[^@/_]{0,63})(?![^@/_]))?/g)) {
    if (found.index > MAX_NAME_LENGTH) return;
    const [, separator, version] = found;
    const name = value.slice(0, found.index);
    if (version?.includes(".")) return { name, version };
    // `tool_1-2-3_agent` is a name and a version, but `gpt_4_helper` is one name.
    if (version && (separator !== "_" || version.includes("-") || agentNamed(name))) {
      return { name, version: version.replace("-", ".").replace("-", ".") };
    }
    // A tag, as in `codex@latest`.
    if (separator === "@" && agentNamed(name)) return { name, version: undefined };
  }
}

/** @type {(value: string) => string | undefined} */
export function plainVersion(value) {
  return value.includes(".") ? /^v*(\d[a-zA-Z\d.+-]{0,63})$/.exec(trim(value))?.[1] : undefined;
}

/** @type {(value: string) => string | undefined} */
export function plainModel(value) {
  const text = trim(value);
  // An address can hold a password.
  const isModel = /^[a-zA-Z\d][\w.+:/@[\]-]{0,127}$/.test(text) && !text.includes("://") && !isNobody(text);
  return isModel ? text : undefined;
}

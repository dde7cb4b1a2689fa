// Which variables a pretence removes, and which it sets.

/** @import { AgentOptions, PersonOptions } from "./entry.js" */
/** @typedef {Record<string, string | undefined>} Variables `undefined` removes a variable. */

import { isListedAgent, parseName, UNKNOWN } from "../env/agent-name.mjs";
import { gather } from "../env/evidence.mjs";
import { allAgents } from "../env/registry.mjs";
import { readFacts } from "../env/system.mjs";
import { ciVariables, doubts } from "../env/tables.mjs";
import { isPrintable, isUnset } from "../env/text.mjs";
import { misspeltAgent } from "./spelling.mjs";

/** These name an agent or override the answer, whatever the registry says. */
const SETTINGS = [
  "AI_AGENT",
  "AGENT",
  "DETECT_AGENT",
  "DETECT_AGENT_UNSURE",
  "AGENTHINT_DISABLE",
  "AGENTHINT_FORCE",
  "LINTEL_CLI",
];

/** @type {(names: string[]) => Variables} */
const removing = (names) => Object.fromEntries(names.map((name) => [name, undefined]));

/**
 * Hides whoever really runs the test.
 * @param {Variables} alreadyHidden What the pretences in force hide. It must stay hidden if they end first.
 * @returns {Variables}
 */
export function hidingVariables(alreadyHidden) {
  const sessions = allAgents().flatMap(({ sessionEnv = [] }) => sessionEnv);
  const hidden = new Set([...Object.keys(alreadyHidden), ...SETTINGS, ...sessions]);
  const facts = readFacts();
  /** @param {string} name */
  const variable = (name) => (hidden.has(name) ? undefined : facts.variable(name));
  // Some signals count only while another variable is absent, so removing one can uncover the next.
  for (let size = 0; size < hidden.size; ) {
    size = hidden.size;
    for (const { name } of gather({ ...facts, variable })) hidden.add(name);
  }
  return {
    ...removing([...hidden]),
    DETECT_AGENT_PROCESSES: "off",
    DETECT_AGENT_FILES: "off",
    DETECT_AGENT_CACHE: "off",
  };
}

/**
 * Hides what else keeps a person from being prompted: a CI job, or a dumb terminal.
 * @returns {Variables}
 */
export function promptingVariables() {
  const groups = ciVariables.map((names) => names.split(" "));
  const shown = groups.filter((names) => names.every((name) => process.env[name]));
  return {
    ...removing(shown.map(([first]) => first)),
    ...(process.env.TERM === "dumb" && { TERM: "xterm" }),
  };
}

/** @type {(id: string, options: AgentOptions) => Variables} */
export function agentVariables(id, { sessionId, unsure, unlisted = false }) {
  const agent = typeof id === "string" ? parseName(id).agent : UNKNOWN;
  if (agent === UNKNOWN && id !== UNKNOWN.id)
    throw new TypeError('id: expected an agent\'s id, such as "codex"');
  if (typeof unlisted !== "boolean") throw new TypeError("unlisted: expected true or false");
  const isListed = isListedAgent(agent);
  if (unlisted && isListed) throw new TypeError(`unlisted: ${agent.id} is a listed agent`);
  const meant = !isListed && !unlisted && misspeltAgent(agent.id);
  if (meant)
    throw new TypeError(`id: "${id}" is not listed. Write "${meant.id}", or pass { unlisted: true }.`);
  return {
    AI_AGENT: id,
    ...sessionVariable(agent, sessionId),
    ...doubtVariable(isListed ? agent.id : UNKNOWN.id, unsure),
  };
}

/** @type {(options: PersonOptions) => Variables} */
export const personVariables = ({ unsure }) => doubtVariable(UNKNOWN.id, unsure);

/** @type {(agent: import("../env/tables.mjs").Agent, sessionId: unknown) => Variables} */
function sessionVariable({ id, sessionEnv }, sessionId) {
  const name = sessionEnv?.[0];
  if (sessionId === undefined) return {};
  if (typeof sessionId !== "string" || !isPrintable(sessionId) || isUnset(sessionId))
    throw new TypeError(
      'sessionId: expected up to 256 printable characters, and no word such as "0" or "off"',
    );
  if (!name) throw new TypeError(`sessionId: ${id} is not known to give its commands a session id`);
  return { [name]: sessionId };
}

/** @type {(id: string, unsure: unknown) => Variables} */
function doubtVariable(id, unsure = false) {
  if (unsure === false) return {};
  const reason = unsure === true ? "shared-terminal" : doubts.find((doubt) => doubt === unsure);
  if (!reason) throw new TypeError(`unsure: expected true, false or one of ${doubts.join(", ")}`);
  return { DETECT_AGENT_UNSURE: `${id}:${reason}` };
}

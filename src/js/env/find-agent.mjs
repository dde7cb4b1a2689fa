// Turns a name that arrives from elsewhere, such as an MCP client's or a header, into a listed agent.

/** @import * as Api from "./entry.js" */

import { isListedAgent, parseName } from "./agent-name.mjs";
import { nameOf } from "./defaults.mjs";
import { allAgents } from "./registry.mjs";
import { asWord } from "./text.mjs";

/** `AI-Agent/x` or `agent/x`, as a word of its own. */
const TOKEN = /(?:^|[\s(;,])(?:ai-)?agent\/([^\s();,]+)/g;
/** A header that an agent sends itself begins with its name and version. */
const OWN_PRODUCT = /^[^\s/]+\/\d\S*/;
/** A client can add the server's name to its own. */
const CLIENT = /^[\w-]+?-mcp-client(?=-)/;

/** Longer than any real header, and bounds the work that a client can cause. */
const MAX_LENGTH = 4096;

/** @type {typeof Api.findAgent} */
export function findAgent(text) {
  if (text === undefined || text === null) return undefined;
  if (typeof text !== "string") throw new TypeError("text: expected a string");
  const word = asWord(text.slice(0, MAX_LENGTH));
  const byName = allAgents().find((agent) =>
    [nameOf(agent), agent.productName ?? agent.id].map(asWord).includes(word),
  );
  const tokens = Array.from(word.matchAll(TOKEN), ([, name]) => name);
  const beginnings = [OWN_PRODUCT, CLIENT].map((pattern) => pattern.exec(word)?.[0]);
  for (const name of [word, byName?.id, ...tokens, ...beginnings]) {
    const { agent, version } = parseName(name ?? "");
    if (isListedAgent(agent)) return { id: agent.id, name: nameOf(agent), ...(version && { version }) };
  }
}

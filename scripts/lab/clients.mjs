// Agents that another program starts: an editor over the Agent Client Protocol, or an MCP client.

import { PROMPT } from "./definition.mjs";
import { SCRIPTS } from "./inside/paths.mjs";

/** @typedef {import("./definition.mjs").Definition} Definition */

/**
 * An agent as an editor starts it, which is often under another name.
 *
 * @param {{ id: string, command: string[] } & Partial<Definition>} own `source` is the package that has the
 *   command, if that is not the agent's own.
 * @param {Definition} agent Its settings point it to the mock model.
 * @returns {Definition}
 */
export function overAcp({ command, ...own }, { source, invocations, savedSession, toolCalls, launch }) {
  return {
    source,
    invocations,
    savedSession,
    toolCalls,
    launch({ mcpServer, ...setting }) {
      const mcpServers = mcpServer ? [{ name: "probe", env: [], ...mcpServer }] : [];
      const client = ["node", `${SCRIPTS}/acp-client.mjs`, PROMPT, JSON.stringify(mcpServers)];
      return { ...launch(setting), argv: [...client, ...command] };
    },
    ...own,
  };
}

/**
 * The command line that has an MCP server run some tools, in order.
 *
 * @param {string} server
 * @param {(import("./definition.mjs").ToolCall & { copies?: string })[]} calls `copies` names an input that
 *   the reply before gives, as `name=value`.
 */
export const callMcpTool = (server, ...calls) => [
  "node",
  `${SCRIPTS}/mcp-client.mjs`,
  JSON.stringify(calls),
  server,
];

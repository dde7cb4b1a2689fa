// Stands in for an editor: starts an agent over the Agent Client Protocol and sends it one prompt.
// Usage: acp-client.mjs PROMPT MCP_SERVERS_JSON COMMAND...
import { connect } from "./json-rpc.mjs";

const [text, mcpServers, ...command] = process.argv.slice(2);

/** @param {{ options: { kind: string, optionId: string }[] }} question */
function allow({ options }) {
  const optionId = options.find(({ kind }) => kind === "allow_once")?.optionId;
  return { outcome: { outcome: "selected", optionId } };
}

const agent = connect(command, { "session/request_permission": allow });
await agent.request("initialize", { protocolVersion: 1, clientCapabilities: {} });
const session = { cwd: process.cwd(), mcpServers: JSON.parse(mcpServers) };
const { sessionId } = await agent.request("session/new", session);
await agent.request("session/prompt", { sessionId, prompt: [{ type: "text", text }] });
agent.close();
process.exit();

// Stands in for an agent with no name: starts an MCP server and calls one of its tools.
// Usage: mcp-client.mjs TOOL INPUT_JSON COMMAND...
import { connect } from "./json-rpc.mjs";

const [name, input, ...command] = process.argv.slice(2);
const server = connect(command);
const clientInfo = { name: "lab", version: "1" };
await server.request("initialize", { protocolVersion: "2025-06-18", capabilities: {}, clientInfo });
server.send({ method: "notifications/initialized" });
console.log(JSON.stringify(await server.request("tools/call", { name, arguments: JSON.parse(input) })));
server.close();
process.exit();

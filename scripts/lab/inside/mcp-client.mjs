// Stands in for an agent with no name: starts an MCP server and calls some of its tools.
// Usage: mcp-client.mjs CALLS_JSON COMMAND...
import { connect } from "./json-rpc.mjs";

const [calls, ...command] = process.argv.slice(2);
const server = connect(command);
const clientInfo = { name: "lab", version: "1" };
await server.request("initialize", { protocolVersion: "2025-06-18", capabilities: {}, clientInfo });
server.send({ method: "notifications/initialized" });
let reply = "";
for (const { name, input, copies } of JSON.parse(calls)) {
  if (copies) input[copies] = new RegExp(`${copies}=(\\w+)`).exec(reply)?.[1];
  reply = JSON.stringify(await server.request("tools/call", { name, arguments: input }));
  console.log(reply);
}
server.close();
process.exit();

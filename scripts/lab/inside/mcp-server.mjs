// The probe as a stdio MCP server that offers nothing.
import { createInterface } from "node:readline";
import { writeRecord } from "./record.mjs";

const METHOD_NOT_FOUND = -32601;

/** @type {Promise<unknown> | undefined} */
let recording;

for await (const line of createInterface({ input: process.stdin })) {
  const { id, method, params } = JSON.parse(line);
  recording ??= record(params);
  await recording;
  if (id !== undefined) console.log(JSON.stringify({ jsonrpc: "2.0", id, ...reply(method, params) }));
}

/**
 * A client names itself in its first message.
 *
 * @param {any} params
 */
async function record(params) {
  const client = params?.clientInfo ?? params?._meta?.["io.modelcontextprotocol/clientInfo"];
  await writeRecord(process.argv[2], client?.name);
  // Some agents do not quit while a server is running.
  setTimeout(process.exit, 3000).unref();
}

/**
 * @param {string} method
 * @param {{ protocolVersion?: string } | undefined} params
 */
function reply(method, params) {
  if (method === "tools/list") return { result: { tools: [] } };
  if (method !== "initialize")
    return { error: { code: METHOD_NOT_FOUND, message: `${method} is not offered` } };
  const serverInfo = { name: "probe", version: "1" };
  return { result: { protocolVersion: params?.protocolVersion, capabilities: {}, serverInfo } };
}

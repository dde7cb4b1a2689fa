import { spawn } from "node:child_process";
import { createInterface } from "node:readline";

/**
 * Starts a program that speaks JSON-RPC on its standard streams, one message a line.
 *
 * @param {string[]} argv
 * @param {Record<string, (params: any) => object>} [answers] To the program's own requests, by method.
 */
export function connect([program, ...args], answers = {}) {
  // On Windows, npm's commands are batch files.
  const shell = process.platform === "win32";
  const child = spawn(program, args, { shell, stdio: ["pipe", "pipe", "inherit"] });
  const lines = createInterface({ input: child.stdout })[Symbol.asyncIterator]();

  /** @param {object} message */
  const send = (message) => child.stdin.write(`${JSON.stringify({ jsonrpc: "2.0", ...message })}\n`);

  /** @type {(method: string, params: object) => Promise<any>} */
  async function request(method, params) {
    send({ id: method, method, params });
    for (let line = await lines.next(); !line.done; line = await lines.next()) {
      const message = JSON.parse(line.value);
      if (answers[message.method]) send({ id: message.id, result: answers[message.method](message.params) });
      if (message.id !== method) continue;
      if (message.error) throw new Error(`${method}: ${JSON.stringify(message.error)}`);
      return message.result;
    }
    throw new Error(`${program} ended during ${method}`);
  }

  return { send, request, close: () => child.kill() };
}

// On Windows, most questions to a pipe wait while a read is pending on it, as one always is in an MCP server.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { test } from "node:test";
import { file, folder, ROOT } from "./helpers.mjs";

// It asks again and again, so that the next read has surely begun.
const SERVER = `const { canPrompt, detectAgent } = require(${JSON.stringify(join(ROOT, "dist", "detect.cjs"))});
  process.stdin.once("data", async () => {
    let answers;
    for (let turn = 0; turn < 20; turn++) {
      await new Promise((resolve) => setTimeout(resolve, 10));
      answers = [detectAgent({ includeProcessTree: false }).agent?.id, canPrompt({ includeProcessTree: false })];
    }
    require("node:fs").writeSync(1, JSON.stringify(answers));
    process.exit();
  });`;

test("a server answers while it waits for its next message", async () => {
  const env = { SystemRoot: process.env.SystemRoot, HOME: folder(), CLAUDECODE: "1" };
  // The limit only ends a server that has frozen.
  const options = { env, stdio: ["pipe", "pipe", "inherit"], timeout: 120_000 };
  const server = spawn(process.execPath, [file("server.cjs", SERVER)], options);
  server.stdin.write("a message\n");
  const [answers] = await Promise.all([text(server.stdout), once(server, "exit")]);
  assert.equal(answers, JSON.stringify(["claude-code", false]));
});

// The bin under real parent processes.

import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { BIN, file, POSIX, run, STANDALONE, under } from "./helpers.mjs";

for (const [name, command] of Object.entries({ "Node launcher": BIN, "standalone binary": STANDALONE })) {
  const DETECT = [...command, "--json"];
  const verdict = async (...input) => {
    const { json, code, stderr } = await run(...input);
    delete json.agent?.instanceId;
    assert.deepEqual([code, stderr, json.warnings], [json.detected ? 0 : 1, "", undefined]);
    return json;
  };

  describe(name, POSIX, () => {
    test("no agent at all", async () =>
      assert.deepEqual(await verdict(under(["make", "sh"], DETECT)), { detected: false }));

    test("nested agents, in both orders", async () => {
      const env = { CLAUDECODE: "1", CLAUDE_CODE_SESSION_ID: "c", CODEX_THREAD_ID: "x" };
      const summary = async (parents) => {
        const { agent, outer } = await verdict(under(parents, DETECT), { env });
        return [agent.id, agent.sessionId, outer.map(({ id }) => id)];
      };
      assert.deepEqual(await summary(["claude", "sh", "codex", "sh"]), ["codex", "x", ["claude-code"]]);
      assert.deepEqual(await summary(["codex", "sh", "claude", "sh"]), ["claude-code", "c", ["codex"]]);
    });

    test("a cleared environment", async () => {
      assert.deepEqual(
        await verdict(under(["codex"], ["env", "-i", ...DETECT]), { env: { CODEX_CI: "1" } }),
        {
          detected: true,
          agent: { id: "codex", name: "Codex" },
          confidence: { level: "medium", score: 0.65, signals: 1 },
        },
      );
    });

    test("names with spaces and brackets", async () => {
      assert.equal((await verdict(under(["Kimi Code", "a) R 1 (b", "(x y)"], DETECT))).agent.id, "kimi");
    });

    test("an interpreter running a script", async () => {
      const source = `const [first, ...rest] = ${JSON.stringify(DETECT)};
        process.exitCode = require("node:child_process").spawnSync(first, rest, { stdio: "inherit" }).status;`;
      const id = async (path) =>
        (await verdict([process.execPath, "--no-warnings", file(path, source), "ask", "claude"])).agent?.id;
      assert.equal(await id("gemini"), "gemini");
      assert.equal(await id("node_modules/@qwen-code/qwen-code/cli.js"), "qwen-code");
      assert.equal(await id("gemini.js"), undefined);
    });

    test("a person in an AI editor", async () => {
      assert.deepEqual(await verdict(under(["cursor", "sh"], DETECT)), {
        detected: false,
        host: { id: "cursor", name: "Cursor" },
      });
    });

    test("--no-process-tree", async () => {
      assert.deepEqual(await verdict(under(["codex"], [...DETECT, "--no-process-tree"])), {
        detected: false,
      });
    });
  });
}

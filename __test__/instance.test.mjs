// `instanceId` in containers and sandboxes, which have pid namespaces of their own.

import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { hasWasm } from "../scripts/release/packages.mjs";
import { BIN, file, folder, hasNamespaces, line, needs, program, run, STANDALONE } from "./helpers.mjs";

const [NODE, SCRIPT] = BIN;
const ENGINES = {
  "the addon": BIN,
  "the standalone command": STANDALONE,
  WebAssembly: [NODE, "--no-addons", SCRIPT],
};
const detect = (command) => line([...command, "--json"]);

/** The ids that these shell lines print, when an agent in a new container runs them. */
async function idsUnderAgent(lines, options) {
  const { stdout, stderr } = await run([program("codex"), "-c", `${lines.join("; ")}; exit`], options);
  assert.equal(stderr, "");
  const ids = stdout
    .trim()
    .split("\n")
    .map((json) => JSON.parse(json).agent.instanceId);
  for (const id of ids) assert.match(id, /^[\da-f]{32}$/);
  return ids;
}

describe("instanceId", needs(hasNamespaces && hasWasm(), "namespaces and WebAssembly"), () => {
  for (const [engine, command] of Object.entries(ENGINES)) {
    test(`differs for agents with the same pid and start time in two containers, on ${engine}`, async () => {
      // Real start times are equal only by chance, so both agents show this record.
      const record = file("stat", `2 (codex) S 1 1 1 0 -1 ${"0 ".repeat(13)}12345 0 0\n`);
      const home = folder();
      const inContainer = (own, other) =>
        idsUnderAgent(
          [
            `mount --no-mtab --bind ${record} /proc/$$/stat`,
            detect(command),
            // Each container stays until the other has its id.
            `: >${own}`,
            `until [ -e ${other} ]; do sleep 0.02; done`,
          ],
          { home },
        );
      const [first, second] = await Promise.all([inContainer("a", "b"), inContainer("b", "a")]);
      assert.notDeepEqual(first, second);
    });
  }

  test("is the same on every engine, and in a sandbox that has its own pids but the agent's /proc", async () => {
    const sandboxed = ["unshare", "--user", "--pid", "--fork", ...STANDALONE];
    const ids = await idsUnderAgent([...Object.values(ENGINES), sandboxed].map(detect));
    assert.deepEqual(ids, Array(4).fill(ids[0]));
  });
});

// What a program sends about an agent, and reads back: the token, the instance and `findAgent`.

import assert from "node:assert/strict";
import { createRequire } from "node:module";
import { describe, test } from "node:test";
import * as main from "agent-cli-detector";
import * as entry from "agent-cli-detector/env";
import { agents as labAgents } from "../scripts/lab/agents.mjs";
import { readBaseline } from "../scripts/lab/baseline.mjs";
import { listScenarios } from "../scripts/lab/scenarios.mjs";
import { BIN, line, POSIX, program, quote, run, STANDALONE } from "./helpers.mjs";

/** Each text, with the id and the version that it gives. Rust's `find_agent` is tested with the same list. */
const NAMES = createRequire(import.meta.url)("../src/tests/agent-names.json");

for (const [name, api] of Object.entries({ "the main entry": main, "the env entry": entry })) {
  describe(name, () => {
    test("the token holds no free text unless the caller asks for it", () => {
      for (const [env, usual, withUnlisted = usual] of [
        [{ CODEX_CI: "1" }, "AI-Agent/codex"],
        [{ AI_AGENT: "1" }, "AI-Agent/unknown"],
        [{ AI_AGENT: "sk-secret" }, "AI-Agent/other", "AI-Agent/sk-secret"],
        [{ DETECT_AGENT: "my-bot" }, "AI-Agent/other", "AI-Agent/my-bot"],
        [{}, undefined],
      ]) {
        assert.equal(api.userAgentToken({ env }), usual);
        assert.equal(api.userAgentToken({ env, includeUnlisted: true }), withUnlisted);
      }
      assert.throws(() => api.userAgentToken({ includeUnlisted: "yes" }), /^TypeError: includeUnlisted: /);
    });

    test("findAgent reads ids, aliases, names, clients and headers", () => {
      for (const [text, id, version] of NAMES) {
        const found = api.findAgent(text);
        assert.deepEqual([found?.id, found?.version], [id ?? undefined, version], text);
      }
      for (const { id, name } of main.defaultAgents) {
        assert.deepEqual(api.findAgent(`x/1 ${api.userAgentToken({ env: { DETECT_AGENT: id } })}`), {
          id,
          name,
        });
        assert.equal(api.findAgent(name)?.id, id);
      }
    });

    test("findAgent knows each agent by the name that its MCP client gave in the lab", () => {
      // These name a library, the editor or our own server.
      const others = ["mcp", "fastmcp", "ai-sdk-mcp-client", "code-server", "probe"];
      const baseline = readBaseline();
      const clients = listScenarios(labAgents)
        .flatMap(({ runs }) => runs)
        .flatMap(({ name, subject }) =>
          (baseline[name]?.signals ?? [])
            .filter((signal) => signal.startsWith("mcp-client:"))
            .map((signal) => [signal.slice("mcp-client:".length), subject.id]),
        );
      assert.ok(clients.length > 30);
      for (const [client, id] of clients)
        assert.equal(api.findAgent(client)?.id, others.includes(client) ? undefined : id, client);
    });

    test("findAgent finds nothing in other text", () => {
      for (const text of ["constructor", '"', "agent/".repeat(1e5), "agent/x ".repeat(1e5), null, undefined])
        assert.equal(api.findAgent(text), undefined, text?.slice(0, 20));
      assert.throws(() => api.findAgent(1), /^TypeError: text: /);
    });
  });
}

describe("instanceId", POSIX, () => {
  const detect = (command) => line([...command, "--json"]);
  const inAgent = (commands, name = "codex") =>
    `${program(name)} -c ${quote(`${commands.join("; ")}; exit`)}`;
  const idsOf = async (command, env) => {
    const { stdout } = await run(["sh", "-c", command], { env });
    return stdout
      .trim()
      .split("\n")
      .map((json) => JSON.parse(json).agent.instanceId);
  };

  test("it is the same for every command of one process, and differs for the next", async () => {
    const commands = [detect(BIN), `sh -c ${quote(`${detect(STANDALONE)}; exit`)}`, `(${detect(BIN)}; exit)`];
    const ids = await idsOf(`${inAgent(commands)}; ${inAgent([detect(BIN)])}`);
    assert.match(ids[0], /^[\da-f]{32}$/);
    assert.deepEqual(
      ids.map((id) => id === ids[0]),
      [true, true, true, false],
    );
    const alike = [...ids[0]].filter((digit, index) => digit === ids[3][index]);
    assert.ok(alike.length < 14, `${ids[0]} and ${ids[3]} show that they come from one machine`);
  });

  test("it is the inner agent's", async () => {
    const ids = await idsOf(inAgent([detect(BIN), inAgent([detect(BIN)], "crush"), detect(BIN)]));
    assert.deepEqual(
      ids.map((id) => id === ids[0]),
      [true, false, true],
    );
  });

  test("it is absent where the process is not seen", async () => {
    assert.deepEqual(await idsOf(detect(BIN), { CODEX_CI: "1" }), [undefined]);
    const snapshot = { ancestors: [{ name: "codex" }] };
    assert.deepEqual(main.detectAgent({ snapshot }).agent, { id: "codex", name: "Codex" });
  });
});

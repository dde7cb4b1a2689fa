import assert from "node:assert/strict";
import { createRequire } from "node:module";
import { test } from "node:test";
import { agentClientProtocol } from "../scripts/catalogues/catalogues.mjs";
import { findGaps, formatGaps } from "../scripts/catalogues/gaps.mjs";
import { file } from "./helpers.mjs";

const require = createRequire(import.meta.url);
const agents = [{ id: "acme", name: "Acme Code", aliases: ["acme-cli"] }];

test("a product is known by its id, an alias or its name, and else missing or excepted", () => {
  const products = [
    { id: "ACME_CLI" },
    { id: "other-id", name: "acme code" },
    { id: "excepted" },
    { id: "acme-two", name: "Acme Two", clue: "ACME_TWO" },
  ];
  const exceptions = [{ ids: ["excepted", "acme"], reason: "A reason." }];
  const report = formatGaps(findGaps([{ title: "List", products }], agents, exceptions));
  assert.match(report, /\| List \| 2 of 4 \| 1 \| 1 \|/);
  assert.match(report, /\| acme-two \| Acme Two \| List \| ACME_TWO \|\n/);
  assert.match(report, /no longer needed: acme\.$/);
});

test("an empty catalogue, or a file of another form, is an error", () => {
  assert.throws(() => findGaps([{ title: "List", products: [] }], agents, []), /List lists no agent/);
  assert.throws(() => agentClientProtocol(file("registry.json", "{}")), /has no list of agents/);
});

test("every agent in the saved copy of the protocol's registry is known or excepted", () => {
  const catalogue = agentClientProtocol(require.resolve("../scripts/catalogues/agent-client-protocol.json"));
  const registry = require("agent-cli-detector/agents.json");
  const { results } = findGaps(
    [catalogue],
    registry.agents,
    require("../scripts/catalogues/exceptions.json"),
  );
  assert.deepEqual(results[0].missing, []);
});

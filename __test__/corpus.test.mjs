import assert from "node:assert/strict";
import { test } from "node:test";
import {
  createDefaultStrategies,
  defaultAgents,
  detectAgent,
  explainDetection,
  forwardAgentEnv,
  mayBeAgent,
  suspectedAgent,
} from "agent-cli-detector";
import { asExpectation, readCases } from "../scripts/corpus.mjs";
import { file, folder } from "./helpers.mjs";

const cases = readCases();

const wrap = (through) =>
  createDefaultStrategies().map((inner) => ({
    name: "wrapper",
    detect: (context) => through(inner, context),
  }));
const WRAPPED = wrap((inner, context) => inner.detect(context));
const COPYING = wrap((inner, context) => JSON.parse(JSON.stringify(inner.detect({ ...context }))));

test("the corpus is there", () => assert.ok(cases.length >= 190));

test("a case can be a bare snapshot with `expect` added", () => {
  const [corpus, snapshot, expect] = [folder(), { env: { CODEX_CI: "1" } }, { agent: "codex" }];
  const path = file("reported/bare.json", JSON.stringify({ about: "a report", expect, ...snapshot }), corpus);
  assert.deepEqual(readCases(corpus), [
    { group: "reported", name: "reported/bare.json", path, expect, snapshot },
  ]);
});

for (const { name, snapshot, expect } of cases) {
  test(name, () => {
    const result = detectAgent({ snapshot });
    assert.deepEqual(asExpectation(result, expect), expect);

    const explanation = explainDetection({ snapshot });
    const { evidence, suspected, ...explained } = explanation;
    assert.deepEqual(explained, result);
    assert.equal(suspected !== undefined, result.detected || result.unsure !== undefined);
    assert.equal(suspectedAgent({ snapshot }) !== undefined, mayBeAgent({ snapshot }));
    if (suspected) assert.deepEqual(suspectedAgent({ snapshot }), suspected);
    assert.equal(evidence.filter((item) => item.counted).length, result.confidence?.signals ?? 0);

    const copy = structuredClone([...defaultAgents]);
    assert.deepEqual(explainDetection({ snapshot, agents: copy }), explanation);

    for (const strategies of [createDefaultStrategies(), WRAPPED, COPYING])
      assert.deepEqual(explainDetection({ snapshot, strategies }), explanation);

    const farSide = detectAgent({ env: forwardAgentEnv({ snapshot }) });
    // A guard ignores DETECT_AGENT=off, so what it would stop is forwarded as a doubt.
    const hidden = !suspected && suspectedAgent({ snapshot });
    assert.deepEqual(
      [farSide.agent?.id, farSide.agent?.sessionId, farSide.unsure],
      [
        result.agent?.id,
        result.agent?.sessionId,
        hidden ? { id: hidden.id, reason: hidden.reason ?? "weak-sign" } : result.unsure,
      ],
    );
    assert.equal(farSide.ambiguous, undefined);
  });
}

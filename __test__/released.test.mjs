// What a release answered and stored must hold in every later one.

import assert from "node:assert/strict";
import { cpSync, readdirSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { describe, test } from "node:test";
import * as esModule from "agent-cli-detector";
import { asExpectation } from "../scripts/corpus.mjs";
import { DOES_NOT_APPLY } from "../scripts/no-skips.mjs";
import { BIN, folder, POSIX, ROOT, run, STANDALONE } from "./helpers.mjs";

const RELEASED = join(ROOT, "__test__", "released");
const releases = readdirSync(RELEASED).filter((name) => !name.includes("."));
const require = createRequire(import.meta.url);
const [commonJs, envEntry] = ["agent-cli-detector", "agent-cli-detector/env"].map(require);

/** `actual` without the keys that `expected` lacks, since a later release may add keys. */
function withoutAddedKeys(actual, expected) {
  if (Object(actual) !== actual || Object(expected) !== expected) return actual;
  if (Array.isArray(actual)) return actual.map((item, index) => withoutAddedKeys(item, expected[index]));
  const keys = Object.keys(expected);
  return Object.fromEntries(keys.map((key) => [key, withoutAddedKeys(actual[key], expected[key])]));
}

const assertKept = (actual, expected, about) =>
  assert.deepEqual(withoutAddedKeys(actual ?? null, expected), expected, about);

/** One released answer was a leak: the token held the free text of an unlisted name. */
const corrected = (name, result) =>
  name === "userAgentToken" && result === "AI-Agent/my-bot" ? "AI-Agent/other" : result;

test("an added key is allowed, and a changed or missing one is not", () => {
  assert.ok(releases.length > 0);
  assertKept({ agent: { id: "a", model: "m" } }, { agent: { id: "a" } });
  for (const actual of [{ agent: { id: "b" } }, { agent: {} }, {}, undefined])
    assert.throws(() => assertKept(actual, { agent: { id: "a" } }));
  assert.throws(() => assertKept([1, 2], [1]));
});

for (const release of releases) {
  const cwd = join(RELEASED, release);
  const answers = JSON.parse(readFileSync(join(cwd, "answers.json"), "utf8"));

  describe(`release ${release}`, () => {
    for (const [format, api] of Object.entries({ ESM: esModule, CommonJS: commonJs })) {
      test(`its exports, ids and calls, from ${format}`, () => {
        for (const name of answers.exports) assert.ok(api[name], name);
        const ids = api.defaultAgents.map(({ id }) => id);
        for (const id of answers.ids) assert.ok(ids.includes(id), id);
        for (const { name, args, result } of answers.calls)
          assertKept(api[name](...args), corrected(name, result), `${name}(${JSON.stringify(args)})`);
      });
    }

    test("its calls to the env entry", { skip: !answers.envCalls && DOES_NOT_APPLY }, () => {
      for (const { name, args, result } of answers.envCalls)
        assertKept(envEntry[name](...args), result, `${name}(${JSON.stringify(args)})`);
    });

    for (const [name, command] of Object.entries({ launcher: BIN, "standalone binary": STANDALONE })) {
      test(`its commands, on the ${name}`, POSIX, async () => {
        for (const { args, env, status, json } of answers.commands) {
          const result = await run([...command, ...args], { env, cwd });
          assert.equal(result.code, status, `${args.join(" ")}: ${result.stderr}`);
          assertKept(result.stdout === "" ? null : result.json, json, args.join(" "));
        }
        for (const { args, env, status, text } of answers.texts ?? []) {
          const { code, stdout } = await run([...command, ...args], { env, cwd });
          assert.deepEqual([code, stdout], [status, text], args.join(" "));
        }
      });
    }

    test("its snapshots", () => {
      const lines = readFileSync(join(cwd, "snapshots.jsonl"), "utf8").trim().split("\n");
      for (const { snapshot, ...expected } of lines.map((line) => JSON.parse(line))) {
        const replayed = asExpectation(esModule.detectAgent({ snapshot }), expected);
        assert.deepEqual(replayed, expected, JSON.stringify(snapshot));
      }
    });

    test("its state folder", () => {
      const stateDir = folder();
      cpSync(join(cwd, "state"), stateDir, { recursive: true });
      const auditLog = () => readFileSync(join(stateDir, "audit", "cli-detect.jsonl"), "utf8");
      const stored = auditLog();
      const answer = (session) => {
        const { id, source, cached } = esModule.fingerprint({ env: {}, stateDir, session });
        return [id, source, cached];
      };
      assert.deepEqual(answer("plain-key"), ["claude-code", "probe", true]);
      assert.deepEqual(answer("a key/with marks"), ["codex", "probe", true]);
      assert.deepEqual(answer("new"), ["droid", "declared", false]);
      assert.ok(auditLog().startsWith(stored) && auditLog().length > stored.length);
    });
  });
}

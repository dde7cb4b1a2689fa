import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, statSync, symlinkSync } from "node:fs";
import { basename, join } from "node:path";
import { describe, test } from "node:test";
import { redate, user } from "./fingerprint-user.mjs";
import {
  assertFails,
  BIN,
  file,
  folder,
  has,
  hasNamespaces,
  line,
  needs,
  POSIX,
  ROOT,
  run,
  STANDALONE,
} from "./helpers.mjs";

const CODEX = { CODEX_CI: "1" };
const filesIn = (path) =>
  readdirSync(path, { recursive: true })
    .map((name) => join(path, name))
    .filter((each) => statSync(each).isFile());

describe("fingerprint faults", POSIX, () => {
  test("a wrong declaration leaves the earlier one", async () => {
    const { run, found } = user();
    await run(["--declare", "droid"]);
    assertFails(await run(["--declare", "../x"]), /unknown id; the valid ids are .*codex/);
    assertFails(await run(["--declare", "codex", "--reason", "x".repeat(1001)]), /limit of 1,000/);
    assertFails(await run(["--reason", "why"]), /--reason needs --declare/);
    assertFails(await run(["--declare", "codex", "--forget"]), /does not go with/);
    assert.equal(await found(), "droid by declared");
  });

  test("a declaration that names nothing is passed over with a warning, and kept", async () => {
    const { run, state } = user();
    const path = file("cli-id.txt", "clod\n", state);
    const { code, stderr } = await run();
    assert.equal(code, 1);
    assert.match(stderr, /cli-id\.txt was ignored: unknown id "clod"/);
    assert.equal(readFileSync(path, "utf8"), "clod\n");
  });

  const instead = (make) => (path) => {
    rmSync(path, { recursive: true });
    make(path);
  };
  for (const [about, name, damage] of [
    ["empty", "cli-id.txt", (path) => file(path, "", "/")],
    ["another id", "cli-id.txt", (path) => file(path, "gemini", "/")],
    ["binary", "cli-id.txt", (path) => file(path, Buffer.alloc(100_000, 0xc3), "/")],
    ["a folder", "cli-id.txt", instead((path) => file("x", "", path))],
    ["a pipe", "cli-id.txt", instead((path) => execFileSync("mkfifo", [path]))],
    ["cut short", "entry.json", (path) => file(path, '{"version":1,"id":"co', "/")],
    ["missing", "entry.json", rmSync],
    ["a file", "", instead((path) => file(path, "x", "/"))],
  ]) {
    test(`a cache entry heals silently when ${name || "its folder"} is ${about}`, async () => {
      const { found, state } = user();
      await found(["--session", "s"], CODEX);
      damage(join(state, "sessions", "s", name));
      assert.equal(await found(["--session", "s"], CODEX), "codex by probe");
      assert.equal(await found(["--session", "s"]), "codex by probe, cached");
    });
  }

  test("a session id stays inside the folder", async () => {
    const { found, home, state } = user();
    const outside = folder();
    mkdirSync(join(state, "sessions"), { recursive: true });
    symlinkSync(outside, join(state, "sessions", "link"));
    const sessions = ["../../x", "..", ".", "/tmp/x", "a\\b", "NUL", "link", "x".repeat(5000), "line\nbreak"];
    for (const SESSION_ID of sessions) {
      assert.equal(await found([], { ...CODEX, SESSION_ID }), "codex by probe");
      assert.equal(await found(["--session", SESSION_ID]), "codex by probe, cached");
    }
    assert.deepEqual(
      [readdirSync(home), readdirSync(state).sort(), readdirSync(outside)],
      [["state"], ["audit", "sessions"], []],
    );
    assert.equal(
      readdirSync(join(state, "sessions")).filter((name) => name !== "link").length,
      sessions.length,
    );
  });

  for (const [about, spoil] of [
    ["read-only", "mount -o remount,ro,bind state"],
    ["full", "cat /dev/zero >state/filler 2>/dev/null"],
  ]) {
    test(
      `a ${about} folder still answers, and only --declare fails`,
      needs(hasNamespaces, "namespaces"),
      async () => {
        const attempt = (args) => {
          const { home, env } = user();
          const command = `mkdir state; mount -t tmpfs -o size=16k none state; echo droid >state/cli-id.txt; ${spoil}
          ${line([...BIN, "fingerprint", ...args])}; code=$?; cat state/cli-id.txt >after; exit $code`;
          return run(["sh", "-c", command], { home, env }).then((result) => {
            assert.equal(readFileSync(join(home, "after"), "utf8"), "droid\n");
            return result;
          });
        };
        const { json, code } = await attempt(["--json", "--session", "s"]);
        assert.deepEqual([code, json.id], [0, "droid"]);
        assert.match(json.warnings.join(), /not cached.*audit log was not written/);
        assertFails(await attempt(["--declare", "codex"]), /cannot write .*cli-id\.txt/);
      },
    );
  }

  test("without a home folder it still answers", async () => {
    const { json } = await run(["env", "-u", "HOME", ...BIN, "fingerprint", "--json"], { env: CODEX });
    assert.equal(json.id, "codex");
    assert.match(json.warnings[0], /set DETECT_AGENT_HOME/);
  });

  test("the audit log rotates, and drops a half line that a crash left", async () => {
    const { run, audit, state } = user();
    const old = '{"version":1,"time":"2026-01-01T00:00:00Z","event":"forget"}\n';
    const log = file("audit/cli-detect.jsonl", `${old}${old.slice(0, 30)}`, state);
    await run();
    assert.deepEqual(
      audit().map(({ event }) => event),
      ["forget", "detection"],
    );
    const full = old.repeat(Math.floor((512 * 1024) / old.length));
    file(log, full, "/");
    await run();
    assert.deepEqual([audit().length, readFileSync(`${log}.1`, "utf8") === full], [1, true]);
  });

  test("50 processes at once, some killed midway, leave only whole files and lines", async () => {
    const { state, audit, found } = user();
    const worker = file(
      "worker.cjs",
      `const { declareCli, fingerprint } = require(${JSON.stringify(ROOT)});
       const [stateDir, index, rounds] = process.argv.slice(2);
       // On a busy machine, a call can reach its deadline and give up a write.
       const patiently = (call) => {
         for (;;) {
           try {
             const result = call();
             if (result.warnings) throw new Error(result.warnings.join());
             return result;
           } catch (error) {
             if (!error.message.includes("holds the lock")) throw error;
           }
         }
       };
       for (let round = 0; round < rounds; round++) {
         if (index % 2) patiently(() => declareCli(round % 2 ? "claude-code" : "pi", { env: {}, stateDir, reason: "r".repeat(900) }));
         if (!patiently(() => fingerprint({ stateDir, session: "s" + (round % 3), forceRedetect: true })).id) process.exit(1);
         if (round === 1) require("node:fs").writeSync(1, "busy");
       }`,
    );
    const exits = Array.from({ length: 50 }, (_, index) => {
      const isDoomed = index % 3 === 0;
      const child = spawn(process.execPath, [worker, state, index, isDoomed ? "Infinity" : "6"], {
        env: { DETECT_AGENT_PROCESSES: "off", ...(index % 2 ? {} : CODEX) },
        stdio: ["ignore", "pipe", "inherit"],
      });
      if (isDoomed) child.stdout.once("data", () => child.kill("SIGKILL"));
      return once(child, "exit").then(([code, signal]) =>
        assert.equal(isDoomed ? signal : code, isDoomed ? "SIGKILL" : 0),
      );
    });
    await Promise.all(exits);

    const ID = /^(claude-code|pi|codex)\n$/;
    // Elsewhere than on Linux a killed writer can leave its pending file half written.
    for (const path of filesIn(state).filter(
      (each) => process.platform === "linux" || !each.endsWith(".pending"),
    )) {
      const text = readFileSync(path, "utf8");
      if (path.includes("audit") || ID.test(text)) continue;
      assert.notEqual(basename(path), "cli-id.txt");
      assert.equal(JSON.parse(text).version, 1);
    }
    assert.match(await found(), /^(claude-code|pi) by declared$/);
    const rotated = join(state, "audit", "cli-detect.jsonl.1");
    const earlier = existsSync(rotated)
      ? readFileSync(rotated, "utf8")
          .trimEnd()
          .split("\n")
          .map((each) => JSON.parse(each))
      : [];
    assert.ok([...earlier, ...audit()].filter(({ event }) => event === "detection").length >= 33 * 6);
  });

  test("too many sessions shrink to the 256 newest", async () => {
    const { found, state, plant } = user();
    await found(["--session", "mine"], CODEX);
    for (let index = 0; index < 255; index++) plant(`new-${index}`, -1);
    for (let index = 0; index < 3; index++) plant(`old-${index}`, -2);
    assert.equal(await found(["--session", "mine"]), "codex by probe, cached");
    const left = readdirSync(join(state, "sessions"));
    assert.deepEqual([left.length, left.filter((name) => name.startsWith("old"))], [256, []]);
  });

  test("a call does no more work for a larger backlog", needs(has("strace"), "strace"), async () => {
    const { home, env, state, plant } = user();
    const count = () => readdirSync(join(state, "sessions")).length;
    const systemCalls = [];
    for (const backlog of [1500, 4500]) {
      for (let index = 0; index < backlog; index++) plant(`old-${index}`, -400);
      await run(["strace", "-o", "calls", ...STANDALONE, "fingerprint"], { home, env });
      assert.equal(count(), backlog - 4);
      systemCalls.push(readFileSync(join(home, "calls"), "utf8").split("\n").length);
    }
    assert.ok(systemCalls[1] < systemCalls[0] + 50, String(systemCalls));
  });

  for (const [about, days, answers] of [
    ["29 days old", -29, true],
    ["400 days old", -400, false],
    ["dated an hour ahead", 1 / 24, true],
    ["dated next year", 365, false],
  ]) {
    test(`an entry ${about} ${answers ? "answers" : "is removed"}`, async () => {
      const { found, state, plant } = user();
      await found(["--session", "s"], CODEX);
      redate(join(state, "sessions", "s"), days);
      const other = plant("other", days);
      assert.equal(await found(["--session", "s"]), answers ? "codex by probe, cached" : "refused");
      await found(["--session", "new"], CODEX);
      assert.deepEqual([existsSync(join(state, "sessions", "s")), existsSync(other)], [answers, answers]);
    });
  }

  test("a cache full of entries from the future does not push out new ones", async () => {
    for (const days of [365, 0.5]) {
      const { found, plant } = user();
      for (let index = 0; index < 256; index++) plant(`future-${index}`, days);
      for (const key of ["a", "b"]) await found(["--session", key], CODEX);
      for (const key of ["a", "b"]) assert.equal(await found(["--session", key]), "codex by probe, cached");
    }
  });

  test(
    "all the waits of a call share one deadline",
    needs(has("flock") && has("strace"), "flock and strace"),
    async () => {
      const { home, env, state, plant } = user();
      file("cli-id.txt", "damaged", plant("s", 0));
      plant("old", -400);
      const log = file("audit/cli-detect.jsonl", "", state);
      const trace = ["strace", "-y", "-o", "calls", "-e", "trace=flock", ...STANDALONE];
      const { json } = await run(
        ["flock", state, "flock", log, ...trace, "fingerprint", "--json", "--session", "s"],
        { home, env: { ...env, ...CODEX } },
      );
      assert.equal(json.id, "codex");
      assert.match(json.warnings.join(), /not cached: .*holds the lock.*not written: .*holds the lock/);
      // The first wait uses up the deadline, so the last lock, the log's, is tried only once.
      assert.equal(readFileSync(join(home, "calls"), "utf8").match(/cli-detect\.jsonl/g).length, 1);
    },
  );
});

// The fingerprint deletes only what it wrote, and leaves a user's folders to that user.

import assert from "node:assert/strict";
import {
  chownSync,
  existsSync,
  lstatSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  readlinkSync,
  symlinkSync,
} from "node:fs";
import { dirname, join } from "node:path";
import { describe, test } from "node:test";
import { redate, user } from "./fingerprint-user.mjs";
import { AS_ROOT, BIN, cli, file, folder, line, onlyOn, POSIX, run, script } from "./helpers.mjs";

const CODEX = { CODEX_CI: "1" };
const OUR_LINE = '{"version":1,"time":"2026-01-01T00:00:00Z","event":"forget"}\n';
const FULL_LOG = OUR_LINE.repeat(9000);
const read = (path) => readFileSync(path, "utf8");

describe("someone else's files", POSIX, () => {
  for (const [name, content] of [
    ["sessions/s", "notes"],
    ["sessions/s/entry.json", '{"version":1,"id":"codex","source":"declared","key":"theirs"}'],
    ["sessions/s/cli-id.txt", "droid\n"],
    ["sessions/s/cli-id.txt/notes", "notes"],
    ["sessions/s/.pending", "notes"],
    ["sessions/x/entry.json", '{"title":"notes"}'],
    ["sessions/x/cli-id.txt", "droid\n"],
    [".pending", "notes"],
  ]) {
    test(`${name} outlives every operation, and the cache still works`, async () => {
      const { found, run, state } = user();
      const path = file(name, content, state);
      redate(dirname(path), -400);
      assert.equal(await found(["--session", "s"], CODEX), "codex by probe");
      assert.equal(await found(["--session", "s"]), "codex by probe, cached");
      assert.equal(await found(["--session", "s", "--force-redetect"]), "refused");
      for (const args of [["--declare", "pi"], ["--forget"]]) assert.equal((await run(args)).code, 0);
      assert.equal(read(path), content);
    });
  }

  test("an expired session loses only our two files", async () => {
    const { found, plant, state } = user();
    const old = plant("old", -400);
    file("notes.md", "notes", old);
    mkdirSync(join(state, "sessions", "empty"));
    redate(join(state, "sessions", "empty"), -400);
    symlinkSync(user().plant("elsewhere", -400), join(state, "sessions", "link"));
    await found(["--session", "s"], CODEX);
    const left = (name) => readdirSync(join(state, "sessions", name)).sort();
    assert.deepEqual(["old", "empty", "link"].map(left), [["notes.md"], [], ["cli-id.txt", "entry.json"]]);
  });

  test("their folders do not count towards the limit", async () => {
    const { found, plant, state } = user();
    const ours = plant("ours", -20);
    for (let index = 0; index < 300; index++) file(`sessions/theirs-${index}/notes`, "", state);
    await found(["--session", "s"], CODEX);
    assert.ok(existsSync(ours));
  });

  test("--forget leaves a cli-id.txt that is no declaration, and --declare keeps it", async () => {
    const { found, run, state } = user();
    for (const number of [1, 2]) {
      const path = file("cli-id.txt", `client-${number}\n`, state);
      const { json } = await run(["--forget", "--json"]);
      assert.deepEqual([json.forgotten, read(path)], [false, `client-${number}\n`]);
      assert.match(json.warnings[0], /left alone: it names no listed id/);
      assert.match((await run(["--declare", "pi"])).stderr, /kept as .*cli-id\.txt\.kept-\d/);
      assert.equal(await found(), "pi by declared");
    }
    for (const number of [1, 2])
      assert.equal(read(join(state, `cli-id.txt.kept-${number}`)), `client-${number}\n`);
  });

  test("--forget removes an id that was declared with a file of agents", async () => {
    const { run, state } = user();
    const agents = file("agents.json", '[{"id":"own","name":"Own","env":[{"name":"OWN_AGENT"}]}]');
    assert.equal((await run(["--declare", "own", "--agents", agents])).stderr, "");
    assert.deepEqual((await run(["--forget", "--json"])).json, { forgotten: true });
    assert.ok(!existsSync(join(state, "cli-id.txt")));
  });

  test("--forget leaves Lintel's file even when its folder is the state folder", async () => {
    const { run, home } = user();
    const path = file(".lintel/cli-id.txt", "droid\n", home);
    const { json } = await run(["--forget", "--json", "--state-dir", ".lintel"]);
    assert.deepEqual([json, read(path)], [{ forgotten: false, leftAlone: path }, "droid\n"]);
  });

  test("rotation replaces an earlier log only if every line is ours", async () => {
    for (const [earlier, isReplaced] of [
      [OUR_LINE.repeat(2), true],
      ["notes\n", false],
      [`${OUR_LINE}notes\n${OUR_LINE}`, false],
    ]) {
      const log = file("app.log", FULL_LOG);
      file(`${log}.1`, earlier, "/");
      const { stderr } = await user().run(["--audit-log", log], CODEX);
      assert.ok(read(`${log}.1`) === (isReplaced ? FULL_LOG : earlier));
      assert.equal(read(log).startsWith(FULL_LOG), !isReplaced);
      assert.match(read(log).slice(-200), /"event":"detection"/);
      assert.match(stderr, isReplaced ? /^$/ : /not rotated: .*app\.log\.1/);
    }
  });

  test("a full log that is not ours alone is added to, and never renamed", async () => {
    for (const theirs of ["started\n".repeat(70_000), `${FULL_LOG}started\n${OUR_LINE}`]) {
      const log = file("app.log", theirs);
      const { stderr } = await user().run(["--audit-log", log], CODEX);
      assert.deepEqual(readdirSync(dirname(log)), ["app.log"]);
      assert.ok(read(log).startsWith(theirs));
      assert.equal(JSON.parse(read(log).slice(theirs.length)).event, "detection");
      assert.match(stderr, /not rotated: .*app\.log is a link, or holds something else/);
    }
  });

  test("a link to a full log stays a link", async () => {
    const [target, link] = [file("target", FULL_LOG), join(folder(), "link")];
    symlinkSync(target, link);
    const { stderr } = await user().run(["--audit-log", link], CODEX);
    assert.deepEqual([readdirSync(dirname(link)), readlinkSync(link)], [["link"], target]);
    assert.equal(JSON.parse(read(target).slice(FULL_LOG.length)).event, "detection");
    assert.match(stderr, /not rotated/);
  });

  test("a link like /dev/stderr stays, when that stream goes to a large file", onlyOn("linux"), async () => {
    const [errors, link] = [file("errors", FULL_LOG), join(folder(), "stderr")];
    symlinkSync("/proc/self/fd/2", link);
    const command = `${line([...BIN, "fingerprint", "--json", "--audit-log", link])} 2>>${errors}`;
    assert.equal((await run(["sh", "-c", command], { env: CODEX })).json.id, "codex");
    assert.deepEqual([readdirSync(dirname(link)), readlinkSync(link)], [["stderr"], "/proc/self/fd/2"]);
    assert.equal(JSON.parse(read(errors).slice(FULL_LOG.length)).event, "detection");
  });

  test("no line is lost from a log that another program is writing", async () => {
    const log = file("app.log", "");
    const { json } = await script(`
      import { spawn } from "node:child_process";
      import { existsSync, readFileSync } from "node:fs";
      const log = ${JSON.stringify(log)};
      spawn("sh", ["-c", 'i=0; while [ $((i += 1)) -le 50000 ]; do echo x; done >>"$0"; echo >"$0.done"', log]);
      do api.fingerprint({ env: {}, auditLog: log }); while (!existsSync(log + ".done"));
      console.log(readFileSync(log, "utf8").match(/^x$/gm).length);`);
    assert.equal(json, 50_000);
  });

  test("their unfinished last line in the log stays", async () => {
    for (const theirs of ["{", 'notes\n{"version":1,', '{"version":1,"time":17', `${OUR_LINE}notes`]) {
      const log = file("app.log", theirs);
      await user().run(["--audit-log", log], CODEX);
      assert.ok(read(log).startsWith(`${theirs}\n{"version":1,`), read(log));
    }
  });
});

// Only root can give a file away.
test("what root creates in a user's home is that user's", AS_ROOT, async () => {
  const home = folder();
  chownSync(home, 4321, 8765);
  const options = { home, env: CODEX };
  await cli(["fingerprint", "--declare", "pi", "--audit-log", "logs/audit.jsonl"], options);
  await cli(["fingerprint", "--session", "s"], options);
  const names = readdirSync(home, { recursive: true });
  assert.equal(names.filter((name) => /\.(txt|json|jsonl)$/.test(name)).length, 5);
  for (const name of names) {
    const { uid, gid } = lstatSync(join(home, name));
    assert.deepEqual([uid, gid], [4321, 8765], name);
  }
});

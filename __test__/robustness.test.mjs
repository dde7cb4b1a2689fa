// The host program must survive anything, and be left as it was.

import assert from "node:assert/strict";
import { describe, test } from "node:test";
import {
  AS_ROOT,
  assertFails,
  BIN,
  file,
  folder,
  has,
  hasNamespaces,
  line,
  needs,
  program,
  quote,
  ROOT,
  run,
  STANDALONE,
  script,
  under,
} from "./helpers.mjs";

const CODEX = { CODEX_CI: "1" };
const DETECT = [...BIN, "--json"];
const PRINT = "console.log(JSON.stringify(api.detectAgent()));";
const NAMESPACES = needs(hasNamespaces, "process namespaces");

function assertQuiet({ json, stderr }, id, warning) {
  assert.deepEqual([json.agent?.id, stderr], [id, ""]);
  if (warning) assert.match(json.warnings.join(), warning);
  else assert.equal(json.warnings, undefined);
}

describe("robustness", { skip: process.platform !== "linux" && "needs Linux" }, () => {
  test("a failure in the engine becomes a warning, and the next call works", async () => {
    // A panic reaches JavaScript as this exception or reply; `binding/failure.rs` tests that side.
    const { json, stderr } = await script(
      `
      const { dlopen } = process;
      let isBroken = true;
      process.dlopen = (module, path) => {
        const real = { exports: {} };
        dlopen(real, path);
        const call = (request) => (isBroken ? '{"kind":"failed","value":"a panic"}' : real.exports.call(request));
        const detectAgent = (...args) => { if (isBroken) throw new Error("a panic"); return real.exports.detectAgent(...args); };
        module.exports = { ...real.exports, call, detectAgent };
      };
      const first = api.detectAgent();
      isBroken = false;
      console.log(JSON.stringify([first, api.detectAgent()]));`,
      { env: CODEX },
    );
    assert.match(json[0].warnings.join(), /the engine failed: a panic/);
    assertQuiet({ json: json[1], stderr }, "codex");
  });

  test("no /proc", NAMESPACES, async () => {
    const result = await run(["sh", "-c", `mount -t tmpfs none /proc; ${line(DETECT)}; true`], {
      env: CODEX,
    });
    assertQuiet(result, "codex", /ancestors were not all read/);
  });

  test("a /proc that belongs to an outer namespace", NAMESPACES, async () => {
    assertQuiet(
      await run(under(["codex"], ["unshare", "--pid", "--fork", ...under(["sh"], DETECT)])),
      "codex",
    );
  });

  /** The checkout can be in a folder that only root may enter. */
  const asNobody = (setUp) => {
    const command = `${setUp}; mount -t tmpfs -o mode=755 none /mnt; cp ${quote(STANDALONE[0])} /mnt/; setpriv --reuid=65534 --regid=65534 --clear-groups /mnt/detect-agent --json; true`;
    return [program("claude"), "-c", command];
  };

  test("another user's parent", AS_ROOT, async () => assertQuiet(await run(asNobody(":")), "claude-code"));

  test("another user's hidden parent ends the chain, and is no failure", AS_ROOT, async () => {
    assertQuiet(await run(asNobody("mount -o remount,hidepid=2 /proc"), { env: CODEX }), "codex");
  });

  test("a parent that vanishes during the calls", async () => {
    const detector = file(
      "orphan.cjs",
      `
      const { detectAgent } = require(${JSON.stringify(ROOT)});
      const seen = [detectAgent().agent.id];
      const parent = process.ppid;
      process.kill(parent, "SIGKILL");
      while (process.ppid === parent) detectAgent();
      console.log(JSON.stringify([...seen, detectAgent().detected]));`,
    );
    const { json } = await run([
      "sh",
      "-c",
      `${line(under(["codex"], [process.execPath, detector]))} 2>&1 | grep -v Killed`,
    ]);
    assert.deepEqual(json, ["codex", false]);
  });

  for (const [name, command] of Object.entries({ "Node launcher": BIN, "standalone binary": STANDALONE })) {
    const detect = line([...command, "--json"]);

    test(`${name}: bytes that are not UTF-8`, async () => {
      const result = await run(
        under(
          ["codex"],
          [
            "sh",
            "-c",
            `b=$(printf '\\377\\376'); cp /bin/sh "./$b"; env "$b=1" "AI_AGENT=$b" "CLAUDE_CODE=$b" "./$b" -c ${quote(`${detect}; true`)} "$b"`,
          ],
        ),
      );
      assertQuiet(result, "claude-code");
      assertFails(await run(["sh", "-c", `${line(command)} "$(printf '\\377')"`]), /unknown command/);
    });

    test(`${name}: megabytes of arguments`, async () => {
      const big = 'x=$(head -c 120000 /dev/zero | tr "\\0" x)';
      assertQuiet(
        await run([
          "sh",
          "-c",
          `${big}; AI_AGENT=$x ${program("codex")} -c ${quote(`${detect}; true`)} ${"$x ".repeat(12)}`,
        ]),
        "codex",
      );
    });

    test(`${name}: no home folder`, async () => {
      assertQuiet(
        await run(["env", "-u", "HOME", ...command, "--json", "--explain"], { env: CODEX }),
        "codex",
      );
    });

    test(`${name}: a closed stdout or pipe ends it quietly, and a full disk does not`, async () => {
      const closedPipe = `mkfifo pipe; exec 3<>pipe 4>pipe 3<&-; ${detect} >&4`;
      for (const each of [`${detect} >&-`, `${detect} <&- >&- 2>&-`, closedPipe]) {
        const { code, stderr } = await run(["sh", "-c", each], { env: CODEX });
        assert.deepEqual([code, stderr], [0, ""], each);
      }
      assertFails(await run(["sh", "-c", `${detect} >/dev/full`]), /cannot write the output/);
    });
  }

  test("no descriptor to spare, before and after the first call", async () => {
    const source = file(
      "starved.cjs",
      `
      const fs = require("node:fs");
      const { detectAgent, fingerprint } = require(${JSON.stringify(ROOT)});
      const starved = () => {
        const held = [];
        try { for (;;) held.push(fs.openSync("/dev/null")); } catch {}
        try { return detectAgent(); } finally { for (const each of held) fs.closeSync(each); }
      };
      console.log(JSON.stringify([starved(), detectAgent(), starved(), fingerprint().id]));`,
    );
    const { json, stderr } = await run(["sh", "-c", `ulimit -n 40; ${line([process.execPath, source])}`], {
      env: CODEX,
    });
    assertQuiet({ json: json[0], stderr }, undefined, /could not be loaded/);
    assertQuiet({ json: json[1], stderr }, "codex");
    assertQuiet({ json: json[2], stderr }, "codex", /ancestors were not all read/);
    assert.equal(json[3], "codex");
  });

  const permission = ["--permission", "--experimental-permission"].find((flag) =>
    process.allowedNodeEnvironmentFlags.has(flag),
  );
  test("Node's permission model", { skip: !permission && "needs Node 20" }, async () => {
    const source = file("limited.cjs", `const api = require(${JSON.stringify(ROOT)}); ${PRINT}`);
    const limited = (...flags) =>
      run(
        under(
          ["codex"],
          [
            process.execPath,
            "--no-warnings",
            permission,
            `--allow-fs-read=${ROOT}*`,
            `--allow-fs-read=${source}`,
            ...flags,
            source,
          ],
        ),
      );
    assertQuiet(await limited("--allow-addons"), "codex");
    assertQuiet(await limited(), undefined, /readable \/proc|neither the native addon/);
  });

  test("16 worker threads at once", async () => {
    const { json } = await script(
      `
      import { once } from "node:events";
      import { isMainThread, parentPort, Worker } from "node:worker_threads";
      if (isMainThread) {
        const workers = Array.from({ length: 16 }, (_, index) => new Worker(new URL(import.meta.url), { env: { CODEX_THREAD_ID: "t" + index } }));
        console.log(JSON.stringify((await Promise.all(workers.map((worker) => once(worker, "message")))).flat(2)));
      } else {
        parentPort.postMessage([...new Set(Array.from({ length: 200 }, () => api.detectAgent().agent.sessionId))]);
      }`,
      { parents: ["codex"] },
    );
    assert.deepEqual(
      json,
      Array.from({ length: 16 }, (_, index) => `t${index}`),
    );
  });

  test(
    "descriptors, threads, limits, signal handlers and the terminal stay as they were",
    needs(has("script") && has("prlimit"), "script and prlimit"),
    async () => {
      const home = folder();
      const source = file(
        "host.cjs",
        `
      const { execFileSync } = require("node:child_process");
      const fs = require("node:fs");
      const read = (name) => fs.readFileSync("/proc/self/" + name, "utf8");
      const state = () => ({
        terminal: execFileSync("stty", ["-g"], { stdio: ["inherit", "pipe", "ignore"], encoding: "utf8" }),
        descriptors: fs.readdirSync("/proc/self/fd"),
        streamFlags: [0, 1, 2].map((each) => read("fdinfo/" + each).match(/^flags.*/m)[0]),
        status: read("status").match(/^(Threads|Umask|Sig(Blk|Ign|Cgt)).*/gm),
        limits: read("limits"),
        env: { ...process.env },
        globals: Reflect.ownKeys(globalThis).map(String),
        listeners: process.eventNames().map(String),
      });
      // Node starts with the soft limit at the hard one, where a raise would not show.
      execFileSync("prlimit", ["--nofile=100:", "--pid", String(process.pid)]);
      state();
      const before = state();
      const api = require(${JSON.stringify(ROOT)});
      api.detectAgent();
      const { rule } = api.explainDetection().evidence.find(({ agent }) => agent === "codex");
      fs.writeFileSync("states", JSON.stringify({ before, after: state(), rule }));`,
      );
      const { json } = await run(
        [
          "sh",
          "-c",
          `script -qec ${quote(line(under(["codex"], [process.execPath, source])))} /dev/null; cat states`,
        ],
        { home },
      );
      // This rule shows that the parent and its terminal were read.
      assert.equal(json.rule, "handed-over");
      assert.deepEqual(json.after, json.before);
    },
  );

  test("input past the limits is refused under a cap on memory and processor time", async () => {
    const capped = (args) =>
      run(["sh", "-c", `ulimit -v 150000; ulimit -t 10; ${line([...STANDALONE, ...args])} </dev/zero`]);
    const definitions = (count) =>
      file(
        "a.json",
        JSON.stringify(Array.from({ length: count }, (_, index) => ({ id: `a${index}`, name: "A" }))),
      );
    const padded = (bytes) => file("s.json", '{"env":{}}'.padEnd(bytes));
    assert.equal((await capped(["--agents", definitions(1000), "--replay", padded(1 << 20)])).code, 1);
    for (const [args, pattern] of [
      [["--replay", padded((1 << 20) + 1)], /limit of 1 MiB/],
      [["--replay", "-"], /standard input: .*limit of 1 MiB/],
      [["--agents", "/dev/zero"], /limit of 1 MiB/],
      [["--agents", definitions(1001)], /limit of 1,000 definitions/],
      [["--agents", definitions(20_000)], /limit of 1,000 definitions/],
      [["--replay", file("deep.json", '{"snapshot":'.repeat(50_000))], /recursion limit/],
      [
        [
          "--agents",
          file("big.json", '[{"id":"a","name":"A","process":[{"pattern":"((a{999}){999}){999}"}]}]'),
        ],
        /invalid pattern/,
      ],
    ]) {
      assertFails(await capped(args), pattern);
    }
  });
});

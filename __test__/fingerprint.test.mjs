// `detect-agent fingerprint`: the steps, the cache and the audit log. Faults are in fingerprint-faults.test.mjs.

import assert from "node:assert/strict";
import { existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { describe, test } from "node:test";
import * as api from "agent-cli-detector";
import { user } from "./fingerprint-user.mjs";
import {
  assertFails,
  BIN,
  cli,
  file,
  folder,
  hasNamespaces,
  line,
  needs,
  onlyOn,
  POSIX,
  program,
  ROOT,
  run,
  STANDALONE,
  script,
  under,
} from "./helpers.mjs";
import { withPrograms } from "./scenes.mjs";

const CODEX = { CODEX_CI: "1" };
const TIE = { ...CODEX, GEMINI_CLI: "1" };
const statuses = ({ steps }) => steps.map(({ status }) => status).join(", ");

describe("steps", POSIX, () => {
  test("1: a pin beats the cache and all evidence, and the conflict is logged", async () => {
    const { ask, found, audit } = user();
    await ask(["--session", "s"], CODEX);
    const pinned = await ask(["--session", "s"], { DETECT_AGENT: "claude", LINTEL_CLI: "droid" }, ["codex"]);
    assert.deepEqual([pinned.id, pinned.source, pinned.cached], ["claude-code", "pin", false]);
    assert.equal(statuses(pinned), "matched, skipped, skipped, skipped, skipped");
    const conflicts = audit().filter(({ event }) => event === "conflict");
    assert.deepEqual(
      conflicts.map(({ id, other, from }) => [id, other, from]),
      [
        ["claude-code", "codex", "evidence"],
        ["claude-code", "codex", "cache"],
      ],
    );
    assert.equal(await found(["--session", "s"]), "codex by probe, cached");
  });

  test("1: LINTEL_CLI pins where DETECT_AGENT names nobody, and off refuses", async () => {
    const { found } = user();
    assert.equal(
      await found([], { LINTEL_CLI: "copilot-coding-agent", DETECT_AGENT: "1" }),
      "copilot-coding-agent by pin",
    );
    assert.equal(await found([], { LINTEL_CLI: "test" }), "test by pin");
    assert.equal(await found([], { DETECT_AGENT: "off", LINTEL_CLI: "codex", ...CODEX }), "refused");
  });

  test("1: switched off, it reads no other process and no file", withPrograms("strace"), async () => {
    const agents = file("agents.json", '[{ "id": "own", "name": "Own" }]');
    const inLibrary = (options) => [BIN[0], "-e", `require(${JSON.stringify(ROOT)}).fingerprint(${options})`];
    for (const command of [
      [...BIN, "fingerprint"],
      [...BIN, "fingerprint", "--agents", agents],
      inLibrary(""),
      inLibrary('{ agents: [{ id: "own", name: "Own" }] }'),
    ]) {
      const [home, calls] = [folder(), join(folder(), "calls")];
      const traced = under(["codex"], ["strace", "--follow-forks", "--trace=%file", "-o", calls, ...command]);
      const touched = async (env) => {
        await run(traced, { home, cwd: folder(), env: { ...CODEX, ...env } });
        const paths = new RegExp(
          `"(/proc/\\d+/|/proc/self/mounts|/opt/\\.devin|${home}/\\.(?!node))[^"]*`,
          "g",
        );
        return readFileSync(calls, "utf8").match(paths);
      };
      assert.equal(await touched({ DETECT_AGENT: "off" }), null, command.join(" "));
      assert.match((await touched({})).join(), /\/proc\/\d.*\.lintel/);
    }
  });

  test("1: an unlisted pin is an error that shows the valid ids", async () => {
    for (const name of ["DETECT_AGENT", "LINTEL_CLI"]) {
      const result = await user().run([], { [name]: "clod" });
      assertFails(
        result,
        new RegExp(`${name}: unknown id.*claude-code.*copilot-vscode.*test.*detect-agent list`),
      );
      assert.ok(result.stderr.length < 300, result.stderr);
    }
  });

  test("2: the verdict's process, or else a host application with a tier", async () => {
    const found = (...input) => user().found([], ...input);
    assert.equal(await found({ CLAUDECODE: "1" }, ["claude", "copilot"]), "copilot-cli by process");
    assert.equal(await found({}, ["GitHub Copilot.app/Contents/MacOS/github"]), "copilot-app by process");
    assert.equal(await found({}, ["cursor"]), "cursor by process");
    // An editor that has only inherited a marker is still the host.
    assert.equal(await found(CODEX, ["cursor"]), "cursor by process");
    const { json } = await run(under(["cursor"], ["env", "CODEX_CI=1", ...BIN, "fingerprint", "--json"]));
    assert.deepEqual([json.id, json.source], ["codex", "probe"]);
    assert.equal(await found({}, ["kiro"]), "refused");
    assert.equal(await found({}, ["Claude.app/Contents/MacOS/Claude"]), "refused");
  });

  test("2: gh copilot is no evidence", async () => {
    const cwd = join(file("copilot", '"$@"; exit $?'), "..");
    assert.equal((await run([program("gh"), "copilot", ...BIN, "fingerprint"], { cwd })).code, 1);
  });

  test("3: markers decide, with Copilot's surface", async () => {
    for (const [env, id] of [
      [{ COPILOT_AGENT_SESSION_ID: "s" }, "copilot"],
      [{ COPILOT_CLI: "1" }, "copilot-cli"],
      [{ AI_AGENT: "github_copilot_app_agent" }, "copilot-app"],
      [{ COPILOT_AGENT: "1" }, "copilot-vscode"],
      [{ COPILOT_AGENT_JOB_ID: "7" }, "copilot-cloud"],
    ]) {
      const result = await user().ask([], env);
      assert.deepEqual([result.id, result.tier, result.source, result.weak], [id, "copilot", "probe", false]);
      assert.equal(statuses(result), "no match, no match, matched, skipped, skipped");
    }
  });

  test("3: hints decide weakly and uncached, where they name one CLI and nothing is declared", async () => {
    const { found, home, state, run } = user();
    file(".factory/x", "", home);
    assert.equal(await found(["--session", "s"]), "droid by probe, weak");
    assert.equal(existsSync(join(state, "sessions")), false);
    assert.equal(await found([], { GEMINI_API_KEY: "k" }), "refused");
    await run(["--declare", "codex"]);
    assert.equal(await found(), "codex by declared");
  });

  test("4: our declaration, else Lintel's; it settles a tie but yields to evidence", async () => {
    const { found, run, home } = user();
    file(".lintel/cli-id.txt", Buffer.from("\ufeff\r\nDroid\r\n\r\n", "utf16le"), home);
    assert.equal(await found(), "droid by declared");
    assert.equal((await run(["--declare", "gemini-cli"])).code, 0);
    assert.equal(await found([], TIE), "gemini by declared");
    assert.equal(await found([], CODEX), "codex by probe");
    assert.match((await run(["--forget"])).stdout, /forgotten.*Lintel's file is left alone.*cli-id\.txt/s);
    assert.equal(await found(), "droid by declared");
  });

  test("4: a declaration never makes a person's terminal an agent, and detection writes nothing", async () => {
    const home = folder();
    await cli([], { home, env: CODEX });
    assert.deepEqual(readdirSync(home), []);
    assert.equal((await cli(["fingerprint", "--declare", "codex"], { home })).code, 0);
    assert.deepEqual((await cli(["--json", "--include-hints"], { home })).json, { detected: false });
  });

  test("5: the refusal says why and what to do", async () => {
    const { run, ask } = user();
    const { code, stdout } = await run([], TIE);
    assert.equal(code, 1);
    assert.match(stdout, /a tie between codex and gemini.*--declare\s<id>/s);
    // In a shell profile, it would make the person an agent for every tool.
    assert.doesNotMatch(stdout + (await ask([], TIE)).help, /DETECT_AGENT/);
    const result = await ask([], { AI_AGENT: "1" });
    assert.deepEqual([result.id, result.source, result.tier], [null, null, "other"]);
    assert.equal(statuses(result), "no match, no match, no match, no match, matched");
  });

  test("the report, plain and verbose", async () => {
    const { run, state } = user();
    assert.equal((await run([], CODEX)).stdout, "codex (probe)\n");
    const { stdout } = await run(["--verbose", "--session", "s"], CODEX);
    assert.match(
      stdout,
      /1\. pin +no match.*2\. process +no match.*3\. probe +matched.*4\. declared +skipped.*5\. refuse +skipped/s,
    );
    assert.ok(stdout.includes(join(state, "sessions", "s", "cli-id.txt")));
    assert.match(stdout, /subagents +native.*DETECT_AGENT=<id>/s);
  });
});

describe("cache", POSIX, () => {
  test("the key is --session, else SESSION_ID, else the agent's session", async () => {
    const { ask, state } = user();
    await ask(["--session", "flag"], { SESSION_ID: "unused", CODEX_THREAD_ID: "unused" });
    await ask([], { SESSION_ID: "variable", CODEX_THREAD_ID: "unused" });
    await ask([], { CODEX_THREAD_ID: "own" });
    assert.match(readdirSync(join(state, "sessions")).sort().join(), /^flag,own,~[\da-f]{32}$/);
    for (const session of ["flag", "own", "variable"]) {
      assert.equal((await ask(["--session", session])).cached, true);
      assert.equal((await ask([], { SESSION_ID: session })).cached, true);
    }
    assert.equal(readFileSync(join(state, "sessions", "own", "cli-id.txt"), "utf8"), "codex\n");
  });

  test("SESSION_ID is in no name, file or output, and the security page lists it", async () => {
    const { run, state } = user();
    const { stdout } = await run(["--json"], { ...CODEX, SESSION_ID: "s3cr3t" });
    const names = readdirSync(state, { recursive: true });
    const files = names.filter((name) => name.includes(".")).map((name) => readFileSync(join(state, name)));
    assert.equal(files.length, 3);
    assert.doesNotMatch([stdout, names, files].join(), /s3cr3t/);
    assert.match(readFileSync(new URL("../.github/SECURITY.md", import.meta.url), "utf8"), /`SESSION_ID`/);
  });

  /** What each of these calls answers in one process, whose own variables name no agent. */
  async function inTurn(calls, env) {
    const source = `const ask = (options) => api.fingerprint({ session: "s", stateDir: "state", ...options });
      console.log(JSON.stringify([${calls}].map(({ id, cached }) => id + (cached ? ", cached" : ""))));`;
    return (await script(source, { env })).json;
  }

  test("a made-up answer neither fills nor clears it", async () => {
    const evidence =
      '{ agent: { id: "codex", name: "Codex" }, strategy: "mine", signal: "mine", score: 0.9 }';
    for (const options of [
      'env: { CODEX_CI: "1" }',
      'parentProcessName: "codex"',
      'snapshot: { env: { CODEX_CI: "1" } }',
      `strategies: [{ name: "mine", detect: () => [${evidence}] }]`,
    ])
      assert.deepEqual(await inTurn([`ask({ ${options} })`, "ask()"]), ["codex", "null"], options);
    const calls = [
      "ask()",
      "ask({ env: {}, forceRedetect: true })",
      "ask({ snapshot: { env: {} } })",
      "ask()",
    ];
    assert.deepEqual(await inTurn(calls, CODEX), ["codex", "null", "null", "codex, cached"]);
  });

  test("a snapshot is the whole input: no live pin or declaration decides", async () => {
    const replay = (env) => `ask({ snapshot: { env: ${JSON.stringify(env)} } })`;
    const calls = [
      'api.declareCli("pi", { stateDir: "state" })',
      ...[CODEX, {}, { LINTEL_CLI: "amp" }, { DETECT_AGENT: "amp" }].map(replay),
    ];
    for (const env of [{ LINTEL_CLI: "droid" }, { DETECT_AGENT: "droid" }, { DETECT_AGENT: "off" }])
      assert.deepEqual(await inTurn(calls, env), ["pi", "codex", "null", "amp", "amp"]);
  });

  test("it answers for its own session only, until --force-redetect", async () => {
    const { found } = user();
    assert.equal(await found(["--session", "a"], CODEX), "codex by probe");
    assert.equal(await found(["--session", "a"]), "codex by probe, cached");
    for (const other of ["b", "A", "a/", "a "]) assert.equal(await found(["--session", other]), "refused");
    assert.equal(await found(), "refused");
    assert.equal(await found(["--session", "a", "--force-redetect"]), "refused");
    assert.equal(await found(["--session", "a"]), "refused");
  });

  test("a nested agent that inherits SESSION_ID gets its own answer", async () => {
    const { found } = user();
    const outer = { SESSION_ID: "s", CODEX_THREAD_ID: "outer" };
    for (const [env, parents, expected] of [
      [{ CODEX_THREAD_ID: "inner" }, ["codex", "codex"], "codex by process"],
      [{ CLAUDE_CODE_SESSION_ID: "inner" }, ["codex", "claude"], "claude-code by process"],
      [{ GEMINI_CLI: "1" }, [], "refused"],
    ]) {
      assert.equal(await found([], outer), "codex by probe");
      assert.equal(await found([], { ...outer, ...env }, parents), expected);
    }
  });

  test(
    "without a session it follows the hosting process, but not a reused pid",
    needs(hasNamespaces, "process namespaces"),
    async () => {
      const { home, env } = user();
      const ask = line([...BIN, "fingerprint"]);
      // Each namespace numbers its processes afresh, so both agents get one pid.
      const session = () => run([program("codex"), "-c", `echo $$; ${ask}; ${ask}; true`], { home, env });
      const [first, second] = [await session(), await session()];
      assert.match(first.stdout, /^\d+\ncodex \(process\)\ncodex \(process, cached\)\n$/);
      assert.equal(second.stdout, first.stdout);
    },
  );

  test("a marker typed once does not stick to the shell", async () => {
    const { home, env } = user();
    const ask = line([...BIN, "fingerprint"]);
    assert.match(
      (await run(["sh", "-c", `CODEX_CI=1 ${ask}; ${ask}; true`], { home, env })).stdout,
      /^codex \(probe\)\nCannot tell/,
    );
  });

  test("--declare and --forget void what a declaration gave, and nothing else", async () => {
    const { found, run } = user();
    await run(["--declare", "droid"]);
    await found(["--session", "probed"], CODEX);
    await found(["--session", "s"]);
    assert.equal(await found(["--session", "s"]), "droid by declared, cached");
    await run(["--declare", "droid"]);
    assert.equal(await found(["--session", "s"]), "droid by declared");
    await run(["--forget"]);
    assert.equal(await found(["--session", "s"]), "refused");
    assert.equal(await found(["--session", "probed"]), "codex by probe, cached");
  });
});

describe("state", POSIX, () => {
  test("the folder is --state-dir, else DETECT_AGENT_HOME, else the user's; all of it is private", async () => {
    const home = folder();
    const standard = process.platform === "darwin" ? "Library/Application Support" : ".local/state";
    for (const [args, env, path] of [
      [["--state-dir", "flag"], { DETECT_AGENT_HOME: "variable" }, "flag"],
      [[], { DETECT_AGENT_HOME: "variable" }, "variable"],
      [[], {}, `${standard}/agent-cli-detector`],
    ]) {
      await cli(["fingerprint", "--declare", "codex", ...args], { home, env });
      await cli(["fingerprint", "--session", "s", ...args], { home, env });
      const entries = readdirSync(join(home, path), { recursive: true }).sort();
      assert.deepEqual(entries, [
        "audit",
        "audit/cli-detect.jsonl",
        "cli-id.txt",
        "sessions",
        "sessions/s",
        "sessions/s/cli-id.txt",
        "sessions/s/entry.json",
      ]);
      for (const entry of ["", ...entries])
        assert.equal(statSync(join(home, path, entry)).mode & 0o077, 0, entry);
    }
  });

  test("a folder whose name is not UTF-8 is used as it is", onlyOn("linux"), async () => {
    for (const command of [BIN, STANDALONE]) {
      const declare = line([...command, "fingerprint", "--declare", "codex"]);
      const inOddFolder = (steps) =>
        run(["sh", "-c", `odd=$PWD/$(printf 'caf\\351'); mkdir "$odd"; ${steps}`]);
      for (const name of ["HOME", "XDG_STATE_HOME", "DETECT_AGENT_HOME"]) {
        const found = `ls | wc -l; find "$odd" -name cli-id.txt -exec cat {} +`;
        assert.equal((await inOddFolder(`${name}=$odd ${declare} -q; ${found}`)).stdout, "1\ncodex\n", name);
      }
      assertFails(await inOddFolder(`${declare} --state-dir "$odd"`), /not UTF-8|invalid unicode/);
    }
  });

  test("the audit log has a line for each detection and declaration", async () => {
    const { run, audit, home } = user();
    await run(["--declare", "codex", "--reason", 'two\n"lines"']);
    await run();
    await run(["--forget"]);
    await run(["--audit-log", "elsewhere.jsonl"]);
    assert.deepEqual(
      audit().map(({ time, ...rest }) => (Date.parse(time) ? rest : time)),
      [
        { version: 1, event: "declaration", id: "codex", reason: 'two\n"lines"' },
        { version: 1, event: "detection", id: "codex", source: "declared", cached: false, weak: false },
        { version: 1, event: "forget" },
      ],
    );
    assert.equal(JSON.parse(readFileSync(join(home, "elsewhere.jsonl"), "utf8")).id, null);
  });

  test("state in format version 1 opens", async () => {
    const { found, state } = user();
    file("cli-id.txt", "droid\n", state);
    file("sessions/a/cli-id.txt", "codex\n", state);
    file(
      "sessions/a/entry.json",
      '{"version":1,"id":"codex","source":"process","key":"d228cb696f1a8caf78912b704e4a8964","agentSession":null}\n',
      state,
    );
    assert.equal(await found(["--session", "a"]), "codex by process, cached");
    assert.equal(await found(), "droid by declared");
  });
});

describe("library", () => {
  test("fingerprint, declareCli and forgetCli", () => {
    const options = { env: {}, stateDir: folder() };
    assert.match(api.fingerprint(options).help, /--declare/);
    assert.equal(api.declareCli("copilot-app", { ...options, reason: "test" }).tier, "copilot");
    assert.throws(() => api.declareCli("nope", options), {
      name: "TypeError",
      message: /^id: unknown id "nope".*codex/,
    });
    assert.throws(() => api.fingerprint({ ...options, sesion: "s" }), {
      name: "TypeError",
      message: /^sesion/,
    });
    assert.throws(
      () => api.fingerprint({ ...options, env: { LINTEL_CLI: "nope" } }),
      /LINTEL_CLI: unknown id/,
    );
    assert.equal(api.fingerprint(options).id, "copilot-app");
    assert.deepEqual(
      [api.forgetCli(options), api.forgetCli(options)],
      [{ forgotten: true }, { forgotten: false }],
    );
  });

  test("tiers", () => {
    for (const id of ["claude-code", "codex", "copilot", "cursor", "gemini", "opencode", "droid"])
      assert.equal(api.normalizeTier(id), id);
    for (const surface of ["cli", "app", "vscode", "cloud", "coding-agent"])
      assert.equal(api.normalizeTier(`copilot-${surface}`), "copilot");
    assert.deepEqual(["Claude", "aider", "test", "copilot-x", "", null].map(api.normalizeTier), [
      "claude-code",
      ...Array(5).fill("other"),
    ]);
  });

  test("every capability has a support level and a source", () => {
    for (const id of [
      "claude-code",
      "codex",
      "copilot-app",
      "cursor",
      "gemini",
      "opencode",
      "droid",
      "aider",
    ]) {
      const capabilities = api.capabilitiesOf(id);
      assert.deepEqual(Object.keys(capabilities), ["askUser", "subagents", "browser", "mcp", "hooks"]);
      for (const { support, source } of Object.values(capabilities)) {
        assert.match(support, id === "aider" ? /^unknown$/ : /^(native|conditional|none|unknown)$/);
        assert.ok(source);
      }
    }
  });
});

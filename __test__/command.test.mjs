// Flags, output and files of the detect-agent command.

import assert from "node:assert/strict";
import { createRequire } from "node:module";
import { describe, test } from "node:test";
import {
  agentEnvNames,
  defaultAgents,
  detectAgent,
  explainDetection,
  userAgentToken,
} from "agent-cli-detector";
import { suspectedAgent } from "agent-cli-detector/env";
import {
  assertFails,
  BIN,
  cappedNode,
  cli,
  file,
  folder,
  has,
  line,
  needs,
  onlyOn,
  POSIX,
  ROOT,
  run,
  STANDALONE,
  under,
} from "./helpers.mjs";

const CODEX = { CODEX_THREAD_ID: "t-1" };
const json = (value) => file("input.json", JSON.stringify(value));

describe("flags", POSIX, () => {
  test("text, JSON and silence share the exit code", async () => {
    const outputs = async (env) => {
      const results = await Promise.all(
        [[], ["--json"], ["--quiet"], ["-q", "--json"]].map((args) => cli(args, { env })),
      );
      return results.map(({ code, stdout, stderr }) => [code, stdout + stderr]);
    };
    const found = `${JSON.stringify(detectAgent({ env: CODEX }))}\n`;
    assert.deepEqual(await outputs(CODEX), [
      [0, "Codex (codex), high confidence (0.92)\n"],
      [0, found],
      [0, ""],
      [0, ""],
    ]);
    assert.deepEqual(await outputs({}), [
      [1, "No agent detected\n"],
      [1, '{"detected":false}\n'],
      [1, ""],
      [1, ""],
    ]);
  });

  test("--min-confidence and --include-hints", async () => {
    const code = async (args, env) => (await cli(args, { env })).code;
    assert.equal(await code(["--min-confidence", "0.93"], CODEX), 1);
    assert.equal(await code(["--min-confidence=high"], CODEX), 0);
    assert.equal(await code([], { REPL_ID: "r" }), 1);
    assert.equal(await code(["--include-hints"], { REPL_ID: "r" }), 0);
  });

  test("--help and --version", async () => {
    const [help, version] = await Promise.all([cli(["--help"]), run([...STANDALONE, "--version"])]);
    assert.deepEqual([help.code, version.code], [0, 0]);
    assert.match(help.stdout, /^Usage:$/m);
    assert.match(version.stdout, /^\d+\.\d+\.\d+\S*\n$/);
  });

  test("help is a command too", async () => {
    for (const [words, flags] of [
      [["help"], ["--help"]],
      [
        ["help", "env"],
        ["env", "--help"],
      ],
      [
        ["learn", "help"],
        ["learn", "--help"],
      ],
    ]) {
      const { code, stdout } = await run([...STANDALONE, ...words]);
      assert.deepEqual([code, stdout], [0, (await run([...STANDALONE, ...flags])).stdout]);
    }
  });

  for (const [args, pattern] of [
    [["--jsno"], /--jsno/],
    [["--json=1"], /--json/],
    [["lst"], /unknown command "lst"/],
    [["list", "more"], /more/],
    [["--min-confidence"], /--min-confidence/],
    [["--min-confidence", "85"], /from 0 to 1/],
    [["--min-confidence", "NaN"], /from 0 to 1/],
    [
      ["env", "--format", "yaml"],
      /shell, fish, powershell, docker, json or names, not "yaml" \(see env --help\)/,
    ],
    [["--print", "score"], /id, name, session, .* or unlisted, not "score"/],
    [["--print", "id", "--json"], /--print does not go with --json/],
    [["--can-prompt", "--json"], /--can-prompt does not go with --json/],
    [["--may-be-agent", "--min-confidence", "high"], /--may-be-agent does not go with --min-confidence/],
    [["--no-agent", "--may-be-agent"], /--no-agent does not go with --may-be-agent/],
    [["--no-agent", "--min-confidence", "high"], /--no-agent does not go with --min-confidence/],
    [["--output", "stderr"], /--output needs --can-prompt/],
    [["--can-prompt", "--input", "tty"], /stdin, stdout or stderr, not "tty"/],
    [["--can-prompt", "--print", "id"], /does not go with/],
    [["--unlisted"], /needs the command snapshot/],
    [["--declare", "codex"], /needs the command fingerprint/],
    [["list", "--explain"], /does not go with list/],
    [["--quiet", "--replay", "absent.json"], /absent\.json: cannot read it/],
    [["--a\nb\x1b[2J"], /--a\\u000ab\\u001b\[2J/],
  ]) {
    test(`refuses ${JSON.stringify(args)}`, async () => assertFails(await cli(args), pattern));
  }

  test("each command's help has the flags that it takes, and no others", async () => {
    const commands = [[], ["list"], ["snapshot"], ["learn"], ["env"], ["fingerprint"]];
    const flagsOf = async (command) => {
      const { stdout } = await run([...STANDALONE, ...command, "--help"]);
      assert.match(stdout, new RegExp(`^Usage:\n  ${["detect-agent", ...command].join(" ")} \\[`, "m"));
      return stdout.match(/(?<=^ {2}(-\w, )?)--[\w-]+/gm).filter((flag) => !/help|version/.test(flag));
    };
    const listed = await Promise.all(commands.map(flagsOf));
    const VALUES = {
      "--min-confidence": "low",
      "--print": "id",
      "--format": "json",
      "--input": "stdin",
      "--output": "stderr",
    };
    const BARE = /json|quiet|explain|can-prompt|may-be|no-agent|hints|tree|unlisted|verbose|redetect|forget/;
    for (const [index, command] of commands.entries()) {
      for (const flag of new Set(listed.flat())) {
        const value = BARE.test(flag) ? [] : [VALUES[flag] ?? "x"];
        const { stderr } = await run([...STANDALONE, ...command, flag, ...value]);
        // A snapshot is JSON anyway.
        const isTaken = listed[index].includes(flag) || flag === "--json";
        assert.equal(
          /does not go with|needs the command|invalid option/.test(stderr),
          !isTaken,
          `${command} ${flag}`,
        );
      }
    }
    assert.deepEqual((await cli(["--help", "env"])).stdout, (await cli(["env", "-h"])).stdout);
  });

  test("--print gives one value or nothing, with the usual exit status", async () => {
    const printed = async (field, env) => {
      const { code, stdout, stderr } = await cli(["--print", field], { env });
      return [code, stdout + stderr];
    };
    const env = { ...CODEX, CODEX_VERSION: "1.2.3", CODEX_SANDBOX: "seatbelt" };
    for (const [field, value] of Object.entries({
      id: "codex\n",
      name: "Codex\n",
      session: "t-1\n",
      version: "1.2.3\n",
      model: "",
      sandboxed: "true\n",
    })) {
      assert.deepEqual(await printed(field, env), [0, value]);
      assert.deepEqual(await printed(field, {}), [1, ""]);
    }
  });

  test("--print takes every field of the agent", async () => {
    const fields = new Set();
    for (const env of [
      { AI_AGENT: "claude-code_2-1-0_agent", CLAUDE_CODE_ENTRYPOINT: "claude-vscode" },
      { ...CODEX, CODEX_SANDBOX: "seatbelt" },
      { PI_CODING_AGENT: "true", PI_MODEL: "m-1" },
      { AI_AGENT: "my-bot" },
    ]) {
      for (const [field, value] of Object.entries((await cli(["--json"], { env })).json.agent)) {
        assert.equal((await run([...STANDALONE, "--print", field], { env })).stdout, `${value}\n`);
        fields.add(field);
      }
    }
    assert.equal(fields.size, 9);
  });

  test("--print gives the instance, and the host even without an agent", async () => {
    const both = ["--print instanceId", "--json"].map((flags) => `${line(STANDALONE)} ${flags}`).join("; ");
    const [printed, json] = (await run(under(["codex"], ["sh", "-c", both]))).stdout.split("\n");
    assert.equal(printed, JSON.parse(json).agent.instanceId);
    const { code, stdout } = await cli(["--print", "host"], { env: { CURSOR_TRACE_ID: "1" } });
    assert.deepEqual([code, stdout], [1, "cursor\n"]);
  });

  test("the guard's two questions cannot be switched off, and settings never trip them", async () => {
    for (const [env, status] of [
      [{}, 1],
      [CODEX, 0],
      [{ ...CODEX, DETECT_AGENT: "off" }, 0],
      [{ ...CODEX, AGENTHINT_DISABLE: "1" }, 0],
      [{ DETECT_AGENT: "off" }, 1],
      [{ DETECT_AGENT: "my-bot" }, 0],
      [{ AGENT: "1" }, 0],
      [{ AGENT: "jenkins" }, 0],
      [{ AGENT: "ci@build-1" }, 1],
      [{ REPLIT_SESSION: "agent-1" }, 0],
      [{ REPLIT_SESSION: "shell-1", REPL_ID: "r" }, 1],
      [{ CODEX_HOME: "/c", COPILOT_GITHUB_TOKEN: "t", CURSOR_TRACE_ID: "t" }, 1],
    ]) {
      for (const command of [BIN, STANDALONE]) {
        const { code, stdout, stderr } = await run([...command, "--may-be-agent"], { env });
        assert.deepEqual([code, stdout + stderr], [status, ""], JSON.stringify(env));
        assert.equal((await run([...command, "--no-agent"], { env })).code, 1 - status, JSON.stringify(env));
      }
    }
  });

  test(
    "the largest input fits in a host with little memory, and a larger one is refused",
    onlyOn("linux"),
    async () => {
      const capped = (flag, text) => run([...cappedNode(), BIN[1], "--json", flag, file("a.json", text)]);
      for (const snapshotOf of [
        (bytes) => ({ ancestors: Array(Math.floor(bytes / 12)).fill({ name: "" }) }),
        (bytes) => ({ ancestors: [{ name: "node", argv: Array(Math.floor(bytes / 4)).fill("a") }] }),
      ]) {
        assert.equal((await capped("--replay", JSON.stringify(snapshotOf(1_040_000)))).json.detected, false);
        assertFails(await capped("--replay", JSON.stringify(snapshotOf(8e6))), /limit of 1 MiB/);
      }
      const agents = (bytes) =>
        JSON.stringify([{ id: "a", name: "A", process: [{ pattern: "a+".repeat(bytes / 2) }] }]);
      assertFails(await capped("--agents", agents(7.8e6)), /limit of 1 MiB/);
      assertFails(await capped("--agents", agents(1e6)), /limit of 4,096 bytes/);
    },
  );

  test("list gives the registry's date", async () => {
    const { updated } = createRequire(import.meta.url)("agent-cli-detector/agents.json");
    assert.ok((await cli(["list"])).stdout.endsWith(`The list is from ${updated}.\n`));
  });

  test("a guard's --explain and --json say what suspectedAgent says", async () => {
    for (const [env, id, signal] of [
      [{}],
      [{ ...CODEX, DETECT_AGENT: "off" }, "codex", "env:CODEX_THREAD_ID"],
      [{ DETECT_AGENT: "amp", AGENTHINT_DISABLE: "1" }, "amp", "env:DETECT_AGENT"],
      [{ AGENT: "1" }, "unknown", "env:AGENT"],
      [{ AI_AGENT: "s3cr3t" }, "unknown", "env:AI_AGENT"],
      [{ REPLIT_SESSION: "agent-1" }, "replit", "env:REPLIT_SESSION"],
    ]) {
      const suspect = suspectedAgent({ env });
      assert.deepEqual([suspect?.id, suspect?.signal], [id, signal]);
      const text = suspect ? `${suspect.message} Signal: ${signal}\n` : "There is no sign of an agent.\n";
      assert.doesNotMatch(text, /s3cr3t/);
      for (const [question, status] of [
        ["--no-agent", id ? 1 : 0],
        ["--may-be-agent", id ? 0 : 1],
      ]) {
        const ask = (flag) => run([...STANDALONE, question, flag], { env });
        const [explained, printed] = [await ask("--explain"), await ask("--json")];
        assert.deepEqual([explained.code, explained.stdout], [status, text]);
        assert.deepEqual([printed.code, printed.json], [status, suspect ?? null]);
      }
    }
  });

  test(
    "--can-prompt needs a person at a terminal",
    needs(process.platform === "linux" && has("script"), "script"),
    async () => {
      const inTerminal = (command, env) => run(["script", "-qec", command, "/dev/null"], { env });
      for (const [typed, env, whyNot] of [
        ["", {}],
        ["", { CI: "false" }],
        ["", { ...CODEX, DETECT_AGENT: "off" }],
        ["--min-confidence 0.99", CODEX],
        ["", CODEX, /Codex is running this command/],
        ["", { CI: "1" }, /CI job, by CI\./],
        ["", { JENKINS_URL: "u" }],
        ["", { JENKINS_URL: "u", BUILD_ID: "1" }, /CI job, by JENKINS_URL and BUILD_ID/],
        ["", { TF_BUILD: "True" }, /CI job, by TF_BUILD/],
        ["", { TEAMCITY_VERSION: "2026.1" }, /CI job, by TEAMCITY_VERSION/],
        ["", { TERM: "dumb" }, /TERM is dumb/],
        ["</dev/null", {}, /input is not a terminal/],
        ["--input stderr </dev/null", {}],
        [">out", {}, /output is not a terminal/],
        ["--output stderr >out", {}],
        ["--output stderr 2>out", {}, /output is not a terminal/],
      ]) {
        const about = `${typed} ${JSON.stringify(env)}`;
        const { code, stdout } = await inTerminal(`${line(BIN)} --can-prompt ${typed}`, env);
        assert.deepEqual([code, stdout], [whyNot ? 1 : 0, ""], about);
        const explain = `: >out; ${line(STANDALONE)} --can-prompt --explain ${typed}; echo $?; cat out`;
        const explained = (await inTerminal(explain, env)).stdout;
        assert.match(explained, whyNot ?? /can answer/, about);
        assert.match(explained, new RegExp(`^${code}\r$`, "m"), about);
      }
    },
  );

  test("list is sorted and tells agents from hosts, while its JSON keeps the registry's order", async () => {
    const ids = defaultAgents.map(({ id }) => id);
    const { json: entries } = await cli(["list", "--json"]);
    assert.deepEqual(
      entries.map(({ id }) => id),
      ids,
    );
    assert.deepEqual(Object.keys(entries[0]), ["id", "name", "aliases", "markers"]);
    const { stdout } = await cli(["list"]);
    assert.match(stdout, /^ID +NAME +KIND +ALIASES\n/);
    assert.deepEqual(stdout.split("\n\n")[0].match(/^[a-z]\S*/gm), [...ids].sort());
    for (const row of [
      /^claude-code +Claude Code +agent +claude$/m,
      /^cursor +Cursor +both /m,
      /^rork +Rork +host$/m,
    ])
      assert.match(stdout, row);
  });

  test("text for people fits 80 columns", async () => {
    const subcommands = ["list", "snapshot", "env", "fingerprint"];
    const fingerprint = (...flags) => ["fingerprint", "--state-dir", "state", ...flags];
    const commands = [
      ["--help"],
      ...subcommands.map((name) => [name, "--help"]),
      ["list"],
      fingerprint("--declare", "copilot-coding-agent"),
      fingerprint("--forget"),
    ].map((args) => [args, {}]);
    for (const env of [
      {},
      {
        CLAUDECODE: "1",
        CLAUDE_CODE_SESSION_ID: "0b9f6c1e-57aa-4c0e-9d2b-3f1a6c7e8d90",
        CURSOR_TRACE_ID: "t",
      },
      { ...CODEX, GEMINI_CLI: "1", CLAUDECODE: "1", COPILOT_CLI: "1", CURSOR_AGENT: "1", OPENCODE: "1" },
      { AI_AGENT: "github_copilot_vscode_agent", COPILOT_GITHUB_TOKEN: "t" },
      { REPL_ID: "r", CODEX_HOME: "h" },
    ])
      for (const args of [
        [],
        ["--explain"],
        ["snapshot"],
        ["env"],
        fingerprint(),
        fingerprint("--verbose", "--session", "s"),
      ])
        commands.push([args, env]);
    for (const [args, env] of commands) {
      const home = folder();
      if (args.includes("--forget")) file(".lintel/cli-id.txt", "droid", home);
      const { stdout, stderr } = await run([...STANDALONE, ...args], { env, home });
      const tooLong = stdout.split("\n").filter((each) => [...each].length > 80 && !/^ *\/\S+$/.test(each));
      assert.deepEqual([tooLong, stderr], [[], ""], args.join(" "));
    }
  });
});

describe("--explain", POSIX, () => {
  test("with --json it prints explainDetection", async () => {
    const snapshot = { env: { ...CODEX, CLAUDECODE: "1" }, ancestors: [{ name: "codex" }], stdoutTty: false };
    assert.deepEqual(
      (await cli(["--explain", "--json", "--replay", json(snapshot)])).json,
      explainDetection({ snapshot }),
    );
  });

  test("it shows the tree, the signals and the way out", async () => {
    const { stdout, code } = await run(under(["claude", "codex"], [...BIN, "--explain"]), {
      env: { ...CODEX, CLAUDECODE: "1" },
    });
    assert.equal(code, 0);
    assert.match(stdout, /└ claude +Claude Code, an outer agent\n +└ codex +◀ Codex\n +└ this command\n/);
    assert.match(stdout, /✓ env:CODEX_THREAD_ID +codex +0\.92 +counted/);
    assert.match(stdout, /· env:CLAUDECODE +claude-code +0\.95 +from an outer agent/);
    assert.match(stdout, /DETECT_AGENT=off/);
  });

  test(
    "colour only on a terminal, and not under NO_COLOR",
    needs(process.platform === "linux" && has("script"), "script"),
    async () => {
      const inTerminal = ["script", "-qec", line([...BIN, "--explain"]), "/dev/null"];
      const hasColour = async (command, env) =>
        (await run(command, { env: { ...CODEX, ...env } })).stdout.includes("\x1b[");
      assert.equal(await hasColour(inTerminal), true);
      assert.equal(await hasColour(inTerminal, { NO_COLOR: "1" }), false);
      assert.equal(await hasColour([...BIN, "--explain"]), false);
    },
  );
});

describe("files", POSIX, () => {
  const MINE = {
    id: "mine",
    name: "Mïne",
    env: [{ name: "MINE", value: "1" }],
    process: [{ pattern: "^mine-\\d+$" }],
  };

  test("--agents adds definitions, as an object or a list", async () => {
    for (const content of [{ $schema: "x", agents: [MINE] }, [MINE]]) {
      const { json: result } = await run(
        under(["codex", "mine-12"], [...BIN, "--json", "--agents", json(content)]),
      );
      assert.deepEqual([result.agent.id, result.outer[0].id], ["mine", "codex"]);
    }
  });

  test("the exported registry is such a file", async () => {
    const { json: result } = await cli(["--json", "--agents", `${ROOT}src/registry/agents.json`], {
      env: CODEX,
    });
    assert.deepEqual(result, detectAgent({ env: CODEX }));
  });

  const utf16 = (text) => Buffer.from(text, "utf16le");
  for (const [name, save] of Object.entries({
    "a byte-order mark": (text) => `\ufeff${text}`,
    "CRLF and blank lines": (text) => `\r\n\r\n${text.replaceAll("\n", "\r\n")}\r\n\r\n`,
    "UTF-16 from PowerShell": (text) => utf16(`\ufeff${text}\r\n`),
    "UTF-16 without a mark": utf16,
    "big-endian UTF-16": (text) => utf16(`\ufeff${text}`).swap16(),
  })) {
    test(`read with ${name}`, async () => {
      const [agents, snapshot] = [[MINE], { env: { MINE: "1" } }].map((value) =>
        save(JSON.stringify(value, null, 2)),
      );
      const { json: result } = await cli(["--json", "--agents", file("a.json", agents), "--replay", "-"], {
        input: snapshot,
      });
      assert.deepEqual(result.agent, { id: "mine", name: "Mïne" });
    });
  }

  const agent = (more) => JSON.stringify([{ id: "a", name: "A", ...more }], null, 1);
  for (const [flag, content, pattern] of [
    ["--replay", "", /at line 1 column 0; the file is empty/],
    ["--replay", '```json\n{"env": {}}\n```', /at line 1 column 1; remove the Markdown fence/],
    ["--replay", '{"env": {}} // mine', /at line 1 column 13; JSON has no comments/],
    ["--agents", "[\r\n  /* é */\r\n]", /at line 2 column 3; JSON has no comments/],
    ["--replay", '{\n "env": {},\n}', /trailing comma at line 3 column 1/],
    ["--replay", '{"env": {}} x', /trailing characters at line 1 column 13/],
    ["--replay", '{"env": {"A": 1}}', /env\.A: invalid type.* at line 1 column 15/],
    ["--replay", '{"env": []}', /env: invalid type.*, expected an object at/],
    ["--replay", '{"files": "a"}', /files: invalid type.*, expected a list at/],
    ["--replay", '{"version": "1"}', /version: invalid type.*, expected a whole number at/],
    ["--replay", '{"platform": 7}', /platform: invalid type, expected a string at line 1/],
    ["--replay", '{"platform": linux}', /json: expected value at line 1 column 14/],
    ["--agents", agent({ env: [{ name: "A", score: "1" }] }), /score: .*, expected a number at/],
    ["--agents", agent({ env: [{ name: "A", role: ["host"] }] }), /env\[0\]\.role: .*expected a string/],
    ["--replay", '{"ancestor": []}', /unknown field `ancestor`.* at line 1/],
    ["--replay", "{}", /not a snapshot/],
    ["--replay", '{"version": 2, "env": {}}', /format version 2/],
    ["--replay", Buffer.from('{\n"env": {"A": "\xe9"}}', "latin1"), /not UTF-8 at line 2 column 15/],
    ["--agents", agent({ sesionEnv: [] }), /unknown field `sesionEnv`.* at line 5/],
    [
      "--agents",
      agent({ env: [{ name: "A", vaule: "1" }] }),
      /\[0\]\.env\[0\].*unknown field `vaule`.* at line 8/,
    ],
    ["--agents", agent({ env: [{ name: "A", pattern: "a" }] }), /`pattern` does not belong/],
    ["--agents", agent({ env: [{ name: "A", role: "markr" }] }), /unknown variant `markr`/],
    ["--agents", agent({ env: [{ name: "A", value: { callback: 0 } }] }), /are strings/],
    [
      "--agents",
      agent({ process: [{ pattern: "(" }] }),
      /process\[0\]\.pattern: invalid pattern.* at line \d/,
    ],
    ["--agents", '{"agnets": []}', /unknown field `agnets`/],
  ]) {
    test(`${flag} names the file, the position and the cause: ${pattern.source}`, async () => {
      const result = await cli([flag, file("bad.json", content)]);
      assertFails(result, pattern);
      assert.match(result.stderr, /bad\.json: /);
    });
  }
});

describe("env", POSIX, () => {
  const AWKWARD = `a b'c"d $(touch ran) \`touch ran\` \\ ; * !x`;
  const env = { CODEX_THREAD_ID: AWKWARD, CODEX_CI: "1", COPILOT_GITHUB_TOKEN: "secret" };

  test("names lists markers, sessions and overrides, but no hint", async () => {
    const names = agentEnvNames();
    assert.deepEqual((await cli(["env", "--format", "names"])).stdout, `${names.join("\n")}\n`);
    for (const name of [
      "AI_AGENT",
      "AGENT",
      "DETECT_AGENT",
      "AGENTHINT_FORCE",
      "CLAUDECODE",
      "GEMINI_SESSION_ID",
    ])
      assert.ok(names.includes(name), name);
    assert.deepEqual(
      names.filter((name) => /TOKEN|KEY|\*|^TERM_PROGRAM$/.test(name)),
      [],
    );
  });

  test("json output", async () => {
    assert.deepEqual((await cli(["env", "--format", "json"], { env })).json, {
      AI_AGENT: "codex",
      CODEX_THREAD_ID: AWKWARD,
    });
  });

  test("nothing without an agent", async () => {
    const results = await Promise.all(
      ["shell", "fish", "powershell", "docker", "json"].map((format) => cli(["env", "--format", format])),
    );
    assert.deepEqual(
      results.map(({ code, stdout }) => [code, stdout]),
      [
        [0, ""],
        [0, ""],
        [0, ""],
        [0, ""],
        [0, "{}\n"],
      ],
    );
  });

  test("line breaks and terminal escapes reach no output", async () => {
    const evil = "x\r\ninjected\x1b]0;t\x07\u009b2J\u202e";
    const agents = json([
      {
        id: evil,
        name: evil,
        aliases: [evil],
        env: [{ name: "MINE" }, { name: evil }],
        sessionEnv: ["MINE"],
      },
    ]);
    const replay = json({
      env: { MINE: evil, AI_AGENT: evil, [`AIDER_${evil}`]: "1" },
      ancestors: [{ name: evil }],
    });
    const formats = ["names", "shell", "fish", "powershell", "docker", "json"].map((format) => [
      "env",
      "--format",
      format,
    ]);
    for (const args of [
      [],
      ["--json"],
      ["--explain"],
      ["--explain", "--json"],
      ["--print", "id"],
      ["--print", "session"],
      ["snapshot"],
      ["list"],
      ...formats,
    ]) {
      const { stdout, code } = await cli([
        ...args,
        "--agents",
        agents,
        ...(args[0] === "list" ? [] : ["--replay", replay]),
      ]);
      assert.equal(code, 0);
      assert.doesNotMatch(stdout, /^injected|[^\P{Cc}\n]|\u202e/mu, args.join(" "));
    }
  });
});

test("userAgentToken is always a valid token pair", () => {
  assert.equal(userAgentToken({ env: CODEX }), "AI-Agent/codex");
  assert.equal(userAgentToken({ env: {} }), undefined);
  assert.equal(userAgentToken({ env: { AI_AGENT: "x\r\nHost: y" } }), "AI-Agent/unknown");
  const custom = (id) =>
    userAgentToken({ env: { A: "1" }, agents: [{ id, name: "A", env: [{ name: "A" }] }] });
  assert.deepEqual(['My "Agent"/2\r\n$(x)\x1b', "名"].map(custom), [
    "AI-Agent/my-agent-2-x",
    "AI-Agent/unknown",
  ]);
});

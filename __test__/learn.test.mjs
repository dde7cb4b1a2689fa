// `detect-agent learn` below real processes: its draft must name the agent, and no person.

import assert from "node:assert/strict";
import { symlinkSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { describe, test } from "node:test";
import Ajv from "ajv";
import { hasWasm } from "../scripts/release/packages.mjs";
import {
  assertFails,
  BIN,
  file,
  has,
  line,
  needs,
  onlyOn,
  program,
  quote,
  run,
  STANDALONE,
  under,
} from "./helpers.mjs";
import { outputOf, person, terminal, withPrograms } from "./scenes.mjs";

const schema = createRequire(import.meta.url)("agent-cli-detector/schema.json");
const isValid = new Ajv({ strict: false }).compile(schema);

/** Gives its command the variables in ADDS, through a shell. */
const NODE_AGENT = `if (process.env.TITLE) process.title = process.env.TITLE;
  const env = { ...process.env, ...JSON.parse(process.env.ADDS ?? "{}") };
  const words = ["-c", '"$@"; exit $?', "sh", ...process.argv.slice(2)];
  process.exit(require("child_process").spawnSync("sh", words, { env, stdio: "inherit" }).status);`;
const PYTHON_AGENT = "import subprocess, sys\nsys.exit(subprocess.call(sys.argv[1:]))";

const inNode = (path) => [process.execPath, file(path, NODE_AGENT)];

async function learn(agent, { args = [], env, command = STANDALONE, warning = /^$/ } = {}) {
  const { json, stdout, stderr } = await run([...agent, ...command, "learn", ...args], { env });
  assert.match(stderr, warning);
  assert.ok(isValid(json), JSON.stringify(isValid.errors));
  const path = file("agent.json", stdout);
  const verdict = async (parents, env) =>
    (await run([...parents, ...STANDALONE, "--json", "--agents", path], { env })).json;
  return { draft: json.agents[0], stdout, stderr, verdict };
}

describe("learn", onlyOn("linux"), () => {
  function installed() {
    const script = file("s3cr3t/lib/node_modules/@acme/zorp-cli/dist/index.js", NODE_AGENT);
    const link = join(dirname(file("bin/other", "")), "zorp");
    symlinkSync(script, link);
    return [process.execPath, link];
  }

  for (const [about, agent, id, patterns, { env, skip } = {}] of [
    ["an executable", () => under(["zorp"], []), "zorp", ["^zorp$"]],
    [
      "a long name",
      () => under(["zorp-with-a-long.name"], []),
      "zorp-with-a-long.name",
      ["^zorp-with-a-long\\.name$"],
    ],
    ["a title", () => inNode("s3cr3t/index.js"), "zorp", ["^zorp$"], { env: { TITLE: "zorp --key=s3cr3t" } }],
    ["a package", () => inNode("s3cr3t/node_modules/zorp/cli.js"), "zorp", ["/node_modules/zorp/"]],
    ["an installed command", installed, "zorp", ["^zorp$", "/node_modules/@acme/zorp-cli/"]],
    ["a script", () => inNode("s3cr3t/zorp.cjs"), "zorp", ["/zorp\\.cjs/$"]],
    [
      "a name above wrappers",
      () => under(["zorp", "npm", "make", "bash"], ["timeout", "60"]),
      "zorp",
      ["^zorp$"],
    ],
    [
      "a Python command",
      () => ["python3", file("s3cr3t/bin/zorp", PYTHON_AGENT)],
      "zorp",
      ["^zorp$"],
      needs(has("python3"), "python3"),
    ],
  ]) {
    test(`knows an agent by ${about}`, { skip }, async () => {
      const { draft, stdout, verdict } = await learn(agent(), { env });
      assert.deepEqual([draft.id, draft.process.map(({ pattern }) => pattern)], [id, patterns]);
      assert.doesNotMatch(stdout, /s3cr3t/);
      assert.equal((await verdict(agent(), env)).agent.id, id);
      assert.deepEqual(await verdict(inNode("zorp/index.js")), { detected: false });
    });
  }

  async function checkMarkers(command) {
    const generic = {
      CI: "1",
      PAGER: "cat",
      GIT_EDITOR: "true",
      NO_COLOR: "1",
      TERM: "dumb",
      ZORP_API_KEY: "s3cr3t",
    };
    const shared = { ZORP_HOME: "s3cr3t" };
    const own = { ZORP_ACTIVE: "s3cr3t", ACME_SESSION_ID: "s3cr3t", ZORP: "1" };
    const persons = { ZORP_THEME: "dark" };
    const env = {
      ...persons,
      ADDS: JSON.stringify({ ...generic, ...shared, ...own, ZORP_THEME: "none", "s3cr3t x": "1" }),
    };
    const { draft, stdout, verdict } = await learn(inNode("zorp.js"), {
      env,
      command,
      args: ["--id", "acme"],
      warning: /also added CI, GIT_EDITOR, NO_COLOR, PAGER, TERM, ZORP_API_KEY\./,
    });
    const named = (wanted) => draft.env.filter(({ role }) => role === wanted).map(({ name }) => name);
    assert.deepEqual([named("marker"), named("hint")], [Object.keys(own).sort(), Object.keys(shared)]);
    assert.doesNotMatch(stdout, /s3cr3t/);
    const { agent } = await verdict(inNode("zorp.js"), env);
    assert.deepEqual([agent.id, agent.sessionId], ["acme", "s3cr3t"]);
    assert.deepEqual(await verdict([], { ...generic, ...shared, ...persons, ZORP: "/bin/zorp" }), {
      detected: false,
    });
  }

  for (const [engine, command, options] of [
    ["the addon", BIN, {}],
    ["the standalone binary", STANDALONE, {}],
    ["WebAssembly", [BIN[0], "--no-addons", BIN[1]], needs(hasWasm(), "WebAssembly")],
  ])
    test(
      `on ${engine}, takes the agent's own variables for markers, and none that a person has`,
      options,
      () => checkMarkers(command),
    );

  test("drafts nothing that the agent has loaded from a .env file, and names it on stderr", async () => {
    const names = ["BW_SESSION", "DB_PASS", "ELEVENLABS_AGENT_ID", "GITHUB_PAT", "ZORP_DB_PASS", "ZORP_PAT"];
    const loaded = Object.fromEntries(names.map((name) => [name, "s3cr3t"]));
    const env = { ADDS: JSON.stringify({ ...loaded, ZORP_ACTIVE: "1" }) };
    const warning = new RegExp(`also added ${names.join(", ")}\\.`);
    const { draft, stderr, verdict } = await learn(inNode("zorp.js"), { env, warning });
    assert.deepEqual([draft.env.map(({ name }) => name), draft.sessionEnv], [["ZORP_ACTIVE"], []]);
    assert.doesNotMatch(stderr + JSON.stringify(await verdict(inNode("zorp.js"), env)), /s3cr3t/);
    assert.deepEqual(await verdict([], loaded), { detected: false });
  });

  test("takes no switch, depth or long key for the session", async () => {
    for (const [added, sessionId] of [
      [{ ZORP_CHILD_SESSION: "1", ZORP_SESSION_ID: "abc123" }, "abc123"],
      [{ ZORP_PARENT_SESSION: "def456", ZORP_THREAD_ID: "abc" }, "abc"],
      [{ ZORP_SESSION: "abc123" }, "abc123"],
      ...["1", "2", "true", "active", "a1".repeat(44)].map((value) => [
        { ZORP_IN_SESSION: value },
        undefined,
      ]),
      [{ ZORP_HAS_SESSION_ID: "true" }, undefined],
    ]) {
      const env = { ADDS: JSON.stringify(added) };
      const { verdict } = await learn(inNode("zorp.js"), { env });
      assert.equal((await verdict(inNode("zorp.js"), env)).agent.sessionId, sessionId, env.ADDS);
    }
  });

  describe("an installed Python package", needs(has("python3"), "python3"), () => {
    /** The command line of `command`, which the distribution has installed in this environment. */
    function installed(environment, distribution, command) {
      const script = file(`${environment}/bin/${command}`, PYTHON_AGENT);
      const record = join(script, `../../lib/python3/site-packages/${distribution}-1.0.dist-info`);
      file("METADATA", `Name: ${distribution}\n`, record);
      file("entry_points.txt", `[console_scripts]\n${command} = a:b\n`, record);
      return ["python3", script];
    }

    test("tells a short command from others of that name", async () => {
      const agent = installed("zed-ex", "zed_ex", "zx9");
      for (const args of [[], ["--id", "zx9"], ["--id", "zed-ex"]]) {
        const { verdict } = await learn(agent, { args });
        assert.equal((await verdict(agent)).agent.id, args[1] ?? "zx9");
        for (const other of [under(["zx9"], []), installed("other", "other", "zx9")])
          assert.deepEqual(await verdict(other), { detected: false });
      }
    });

    test("gives a wider pattern in a shared environment, and says so", async () => {
      const agent = installed("venv", "zed_ex", "zx9");
      const { verdict } = await learn(agent, { warning: /any installed script that is called zx9/ });
      assert.equal((await verdict(agent)).agent.id, "zx9");
      assert.deepEqual(await verdict(under(["zx9"], [])), { detected: false });
    });

    test("is not read where that is switched off", async () => {
      for (const env of [{ DETECT_AGENT_FILES: "off" }, { DETECT_AGENT_PROCESSES: "names" }])
        assertFails(
          await run([...installed("zed-ex", "zed_ex", "zx9"), ...STANDALONE, "learn"], { env }),
          /no name/,
        );
    });

    test(
      "is found above its interactive shell, by its name or its command's first word",
      withPrograms(),
      async () => {
        const agent = line(installed("venv", "quux", "zorp_mcp"));
        for (const id of ["zorp", "quux"]) {
          const scene = (command) => terminal(`${agent} bash --norc`, { keys: `${command}; exit\n` });
          const [draft] = JSON.parse(await outputOf(scene, [...STANDALONE, "learn", "--id", id])).agents;
          assert.deepEqual([draft.id, draft.process[0].pattern], [id, "^zorp_mcp$"]);
        }
      },
    );
  });

  test("says when the agent is listed already, but not when only an outer one is", async () => {
    await learn(under(["codex"], []), { warning: /listed already, and is detected as codex/ });
    await learn(inNode("zorp.js"), {
      env: { ADDS: '{"CLAUDECODE":"1"}' },
      warning: /detected as claude-code/,
    });
    await learn(under(["zorp"], []), { args: ["--id", "codex"], warning: /codex is listed already, but/ });
    await learn(under(["codex", "zorp"], []));
  });

  test("looks past a wrapper, and fails if it finds nothing else", async () => {
    const command = line([...STANDALONE, "learn"]);
    for (const wrapped of [
      `flock lock ${command}`,
      `flock lock -c ${quote(command)}`,
      `setsid -fw ${command}`,
    ]) {
      assertFails(await run(["sh", "-c", wrapped]), /only a wrapper, \w+, runs this command/);
      assert.equal((await run([program("zorp"), "-c", `${wrapped}; exit`])).json.agents[0].id, "zorp");
    }
    const unlisted = line([...inNode("with-secrets.js"), ...STANDALONE, "learn"]);
    assert.equal((await run([program("zorp"), "-c", `${unlisted}; exit`])).json.agents[0].id, "zorp");
  });

  test("refuses an id that is a setting", async () => {
    for (const id of ["off", "none", "1", "auto", "unknown"])
      assertFails(
        await run(under(["zorp"], [...STANDALONE, "learn", "--id", id])),
        /is a setting and not a name/,
      );
  });

  test("knows a nameless script by its variables, and refuses one that has none", async () => {
    const [agent, env] = [inNode("index.js"), { ADDS: '{"ZORP":"1"}' }];
    const { draft, verdict } = await learn(agent, { env, args: ["--id", "zorp"] });
    assert.deepEqual([draft.process, (await verdict(agent, env)).agent.id], [[], "zorp"]);
    assertFails(await run([...agent, ...STANDALONE, "learn"], { env }), /pass --id/);
    assertFails(await run([...agent, ...STANDALONE, "learn", "--id", "zorp"]), /adds no variable of its own/);
  });

  test("does not take a person's terminal for an agent, unless --id names it", withPrograms(), async () => {
    const typed = (...args) =>
      outputOf(
        (command) => person(`${command} 2>&1`, { name: "zorp", shell: "bash" }),
        [...STANDALONE, "learn", ...args],
      );
    assert.match(await typed(), /have the agent run it/);
    assert.match(await typed("--id", "zorp"), /"pattern": "\^zorp\$"/);
  });

  test("says why it has no draft, or no variables", async () => {
    const below = (args, env) => run(under(["zorp"], [...STANDALONE, "learn", ...args]), { env });
    assertFails(await below(["--id", "My Agent"]), /--id takes lower-case/);
    assertFails(await below([], { DETECT_AGENT_PROCESSES: "off" }), /ancestors were not read/);
    assert.match((await below([], { DETECT_AGENT_PROCESSES: "names" })).stderr, /the draft has no variables/);
  });
});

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
  run,
  STANDALONE,
  under,
} from "./helpers.mjs";

const schema = createRequire(import.meta.url)("agent-cli-detector/schema.json");
const isValid = new Ajv({ strict: false }).compile(schema);

/** Gives its command the variables in ADDS, through a shell. */
const NODE_AGENT = `if (process.env.TITLE) process.title = process.env.TITLE;
  const env = { ...process.env, ...JSON.parse(process.env.ADDS ?? "{}") };
  const words = ["-c", '"$@"; exit $?', "sh", ...process.argv.slice(2)];
  process.exit(require("child_process").spawnSync("sh", words, { env, stdio: "inherit" }).status);`;
const PYTHON_AGENT = "import subprocess, sys\nsys.exit(subprocess.call(sys.argv[1:]))";

const inNode = (path) => [process.execPath, file(path, NODE_AGENT)];

async function learn(agent, { args = [], env, command = STANDALONE } = {}) {
  const { json, stdout, stderr } = await run([...agent, ...command, "learn", ...args], { env });
  assert.equal(stderr, "");
  assert.ok(isValid(json), JSON.stringify(isValid.errors));
  const path = file("agent.json", stdout);
  const verdict = async (parents, env) =>
    (await run([...parents, ...STANDALONE, "--json", "--agents", path], { env })).json;
  return { draft: json.agents[0], stdout, verdict };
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
    const shared = { DATABASE_URL: "s3cr3t", ZORP_HOME: "s3cr3t" };
    const own = { ZORP_ACTIVE: "s3cr3t", RUN_SESSION_ID: "s3cr3t", ZORPCODE: "1" };
    const persons = { ZORP_THEME: "dark" };
    const env = {
      ...persons,
      ADDS: JSON.stringify({ ...generic, ...shared, ...own, ZORP_THEME: "none", "s3cr3t x": "1" }),
    };
    const { draft, stdout, verdict } = await learn(inNode("zorp.js"), {
      env,
      command,
      args: ["--id", "acme"],
    });
    const named = (wanted) => draft.env.filter(({ role }) => role === wanted).map(({ name }) => name);
    assert.deepEqual([named("marker"), named("hint")], [Object.keys(own).sort(), Object.keys(shared)]);
    assert.doesNotMatch(stdout, /s3cr3t/);
    const { agent } = await verdict(inNode("zorp.js"), env);
    assert.deepEqual([agent.id, agent.sessionId], ["acme", "s3cr3t"]);
    assert.deepEqual(await verdict([], { ...generic, ...shared, ...persons, ZORPCODE: "/bin/zorp" }), {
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

  test("knows a nameless script by its variables, and refuses one that has none", async () => {
    const [agent, env] = [inNode("index.js"), { ADDS: '{"ZORP":"1"}' }];
    const { draft, verdict } = await learn(agent, { env, args: ["--id", "zorp"] });
    assert.deepEqual([draft.process, (await verdict(agent, env)).agent.id], [[], "zorp"]);
    assertFails(await run([...agent, ...STANDALONE, "learn"], { env }), /pass --id/);
    assertFails(await run([...agent, ...STANDALONE, "learn", "--id", "zorp"]), /adds no variable of its own/);
  });

  test(
    "does not take a person's terminal for an agent, unless --id names it",
    needs(has("bash"), "bash"),
    async () => {
      const typed = (...args) =>
        run([program("zorp"), "-c", "bash --norc -i 2>/dev/null; exit $?"], {
          input: `${line([...STANDALONE, "learn", ...args])} 2>&1; exit $?\n`,
        });
      const { code, stdout } = await typed();
      assert.deepEqual([code, /have the agent run it/.test(stdout)], [2, true]);
      assert.equal((await typed("--id", "zorp")).json.agents[0].process[0].pattern, "^zorp$");
    },
  );

  test("says why it has no draft, or no variables", async () => {
    const below = (args, env) => run(under(["zorp"], [...STANDALONE, "learn", ...args]), { env });
    assertFails(await below(["--id", "My Agent"]), /--id takes lower-case/);
    assertFails(await below([], { DETECT_AGENT_PROCESSES: "off" }), /ancestors were not read/);
    assert.match((await below([], { DETECT_AGENT_PROCESSES: "names" })).stderr, /the draft has no variables/);
  });
});

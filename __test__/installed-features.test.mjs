// Prompts, an agent's details and the command's output formats, from the installed tarball.

import assert from "node:assert/strict";
import { join } from "node:path";
import { describe, test } from "node:test";
import { Consumer } from "../scripts/release/consumer.mjs";
import { readManifest } from "../scripts/release/packages.mjs";
import { packRelease } from "../scripts/release/packing.mjs";
import { addonName, hostSuffix } from "../scripts/release/platforms.mjs";
import { scratchFolder } from "../scripts/release/scratch.mjs";
import { toolPath } from "../scripts/release/uses.mjs";
import { line, onlyOn, POSIX, ROOT, run, under } from "./helpers.mjs";

const { name: NAME } = readManifest(ROOT);
const SUFFIX = hostSuffix();

const release = packRelease(scratchFolder("tarballs"), NAME, { [SUFFIX]: join(ROOT, addonName(SUFFIX)) });
const consumer = new Consumer();
consumer.run(["npm", "install", release.main, release.platforms[SUFFIX]]);
consumer.write({
  "verdict.mjs": `import { detectAgent } from "${NAME}"; console.log(JSON.stringify(detectAgent()));`,
  "verdict.cjs": `console.log(JSON.stringify(require("${NAME}").detectAgent()));`,
  "verdict-env.mjs": `import { detectAgent } from "${NAME}/env"; console.log(JSON.stringify(detectAgent()));`,
  "prompt.mjs": `import { canPrompt } from "${NAME}"; process.exitCode = canPrompt() ? 0 : 1;`,
  "prompt.cjs": `process.exitCode = require("${NAME}").canPrompt() ? 0 : 1;`,
  "prompt-env.mjs": `import { canPrompt } from "${NAME}/env"; process.exitCode = canPrompt() ? 0 : 1;`,
});

const COMMAND = join(consumer.folder, "node_modules", ".bin", "detect-agent");
const start = (command, env) => run(command, { cwd: consumer.folder, env });
const CODEX = { CODEX_THREAD_ID: "t-1" };
const PI = { PI_CODING_AGENT: "true", PI_MODEL: "some-model" };

for (const command of [
  ["node", "verdict.mjs"],
  ["node", "verdict.cjs"],
  [COMMAND, "--json"],
]) {
  describe(command.at(-1), POSIX, () => {
    const agent = async (env, parents = []) => (await start(under(parents, command), env)).json.agent;

    test("invocation, model and unlisted appear only where they apply", async () => {
      assert.equal(
        (await agent({ CLAUDECODE: "1", AI_AGENT: "claude-code_2-1-358_agent" })).invocation,
        "shell",
      );
      assert.equal((await agent(PI)).model, "some-model");
      assert.equal((await agent({ AI_AGENT: "in-house" })).unlisted, true);
      const { instanceId, ...codex } = await agent({ PI_MODEL: "some-model" }, ["codex"]);
      assert.deepEqual([codex, typeof instanceId], [{ id: "codex", name: "Codex" }, "string"]);
    });

    test("DETECT_AGENT_PROCESSES=off hides ancestors, but not variables", async () => {
      const off = { DETECT_AGENT_PROCESSES: "off" };
      assert.equal(await agent(off, ["claude"]), undefined);
      assert.equal((await agent({ ...off, ...CODEX }, ["claude"])).id, "codex");
    });
  });
}

for (const command of [
  ["node", "prompt.mjs"],
  ["node", "prompt.cjs"],
  ["node", "prompt-env.mjs"],
  [COMMAND, "--can-prompt"],
]) {
  test(`${command.at(-1)} allows a prompt only for a person at a terminal`, onlyOn("linux"), async () => {
    const inTerminal = ["script", "-qec", line(command), "/dev/null"];
    const results = [
      await start(inTerminal),
      await start(inTerminal, CODEX),
      await start(inTerminal, { CI: "1" }),
      await start(command),
    ];
    assert.deepEqual(
      results.map(({ code, stdout, stderr }) => [code, stdout + stderr]),
      [
        [0, ""],
        [1, ""],
        [1, ""],
        [1, ""],
      ],
    );
  });
}

test("the env entry gives the same details", POSIX, async () => {
  for (const env of [PI, { AI_AGENT: "in-house" }, { AI_AGENT: "claude-code_2-1-358_agent" }]) {
    const [full, light] = [
      await start(["node", "verdict.mjs"], env),
      await start(["node", "verdict-env.mjs"], env),
    ];
    assert.ok(full.json.agent);
    assert.deepEqual(light.json.agent, full.json.agent);
  }
});

test("--print, and env for fish and PowerShell", POSIX, async () => {
  const printed = async (args, env) => (await start([COMMAND, ...args], env)).stdout;
  assert.equal(await printed(["--print", "model"], PI), "some-model\n");
  assert.equal(
    await printed(["env", "--format", "fish"], CODEX),
    "set -gx AI_AGENT codex;\nset -gx CODEX_THREAD_ID t-1;\n",
  );
  assert.equal(
    await printed(["env", "--format", "powershell"], CODEX),
    "$env:AI_AGENT = 'codex';\n$env:CODEX_THREAD_ID = 't-1';\n",
  );
});

test("their types are exact, from both module systems", () => {
  const source = `import { canPrompt, detectAgent, mayBeAgent, type UnsureReason } from "${NAME}";
    import { canPrompt as canPromptByVariables } from "${NAME}/env";
    type Same<A, B> = (<T>() => T extends A ? 1 : 2) extends <T>() => T extends B ? 1 : 2 ? true : false;
    type Agent = NonNullable<ReturnType<typeof detectAgent>["agent"]>;
    export const invocation: Same<Agent["invocation"], "shell" | "hook" | "mcp" | undefined> = true;
    export const model: Same<Agent["model"], string | undefined> = true;
    export const unlisted: Same<Agent["unlisted"], true | undefined> = true;
    export const answer: Same<ReturnType<typeof canPrompt | typeof canPromptByVariables>, boolean> = true;
    export const reason: UnsureReason | undefined = detectAgent().unsure?.reason;
    export const guard: boolean = mayBeAgent({ processes: "names" });
    canPrompt({ minConfidence: "high", input: { isTTY: true }, output: new (class Stream { write() {} })() });
    // @ts-expect-error Only a prompt has streams.
    detectAgent({ input: { isTTY: true } });
    // @ts-expect-error Options that resolved to any would let this through.
    canPrompt({ minConfidence: "certain" });`;
  const files = ["typed.cts", "typed.mts"];
  const compilerOptions = { module: "node16", strict: true, noEmit: true, lib: ["es2022"], types: [] };
  consumer.write({
    ...Object.fromEntries(files.map((file) => [file, source])),
    "tsconfig.json": JSON.stringify({ compilerOptions, files }),
  });
  const { status, stdout } = consumer.node([toolPath("typescript", "tsc")]);
  assert.equal(status, 0, stdout);
});

test("an imported agent file and a partial snapshot both compile and run", () => {
  const compilerOptions = {
    module: "node16",
    strict: true,
    resolveJsonModule: true,
    outDir: "out",
    rootDir: ".",
    types: [],
  };
  consumer.write({
    "mine.json": JSON.stringify({
      version: 1,
      agents: [
        { id: "mine", name: "Mine", process: [{ pattern: "^mine$", role: "marker" }] },
        { id: "other", name: "Other", env: [{ name: "OTHER", confidence: "low" }] },
      ],
    }),
    "recorded.json": JSON.stringify({ ancestors: [{ name: "mine", child: "plain" }] }),
    "files.cts": `import { canPrompt, detectAgent } from "${NAME}";
      import registry = require("${NAME}/agents.json");
      import file = require("./mine.json");
      import snapshot = require("./recorded.json");
      console.log(JSON.stringify([
        detectAgent({ snapshot, agents: file }).agent?.id,
        detectAgent({ snapshot, agents: file.agents }).agent?.id,
        detectAgent({ env: { CODEX_CI: "1" }, agents: registry }).agent?.id,
        canPrompt({ snapshot: { stdinTty: true, stdoutTty: true } }),
      ]));`,
    "tsconfig.json": JSON.stringify({ compilerOptions, files: ["files.cts"] }),
  });
  const { status, stdout } = consumer.node([toolPath("typescript", "tsc")]);
  assert.equal(status, 0, stdout);
  assert.deepEqual(JSON.parse(consumer.node(["out/files.cjs"]).stdout), ["mine", "mine", "codex", true]);
});

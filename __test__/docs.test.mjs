// Runs the examples in the docs as they are printed, against the installed package.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { existsSync, readdirSync, readFileSync, symlinkSync } from "node:fs";
import { dirname, join } from "node:path";
import { before, describe, test } from "node:test";
import { detectAgent, explainDetection, suspectedAgent } from "agent-cli-detector";
import { installPacked } from "../scripts/bundles/project.mjs";
import { file, folder, has, line, needs, POSIX, program, ROOT, run, under } from "./helpers.mjs";

const PAGES = [
  "README.md",
  "CONTRIBUTING.md",
  ".github/SECURITY.md",
  "__test__/corpus/README.md",
  ...readdirSync(join(ROOT, "docs"), { recursive: true })
    .filter((name) => name.endsWith(".md"))
    .map((name) => `docs/${name}`),
];
const read = (page) => readFileSync(join(ROOT, page), "utf8");
const blocks = (page) => [...read(page).matchAll(/^```\w+\n(.*?)^```/gms)].map(([, code]) => code);

let installedModules;

/** A project that has installed the package with npm, and each example whose first line names a file. */
function project(files = {}) {
  const cwd = folder();
  symlinkSync(installedModules, join(cwd, "node_modules"));
  for (const code of PAGES.flatMap(blocks)) {
    const name = /^(?:#!.*\n)?(?:\/\/|#) ([\w.-]+)\n/.exec(code)?.[1];
    if (name) file(name, code, cwd);
  }
  for (const [name, content] of Object.entries(files)) file(name, content, cwd);
  const others = process.env.PATH.split(":").filter((path) => !existsSync(join(path, "detect-agent")));
  const PATH = [`${cwd}/bin`, dirname(process.execPath), ...others].join(":");
  return (command, env, input) => run(command, { cwd, input, env: { PATH, ...env } });
}

/** The interpreter itself, since a version manager's launcher needs the real home folder. */
const PYTHON = spawnSync("python3", ["-c", "import sys; print(sys.executable)"], {
  encoding: "utf8",
}).stdout?.trim();

const CODEX = { CODEX_THREAD_ID: "t-1" };

/** What a real agent gave its command, but for the values that belong to that machine. */
function settingsOf(name) {
  const { env } = JSON.parse(read(`__test__/corpus/${name}.json`)).snapshot;
  return Object.fromEntries(Object.entries(env).filter(([key]) => !/^(PATH|HOME|PWD)$|_PID$/.test(key)));
}

const REAL_AGENTS = {
  "Claude Code": settingsOf("captured/claude-code-shell"),
  Codex: settingsOf("captured/codex-shell"),
  "Gemini CLI": settingsOf("captured/gemini-shell"),
  "GitHub Copilot": settingsOf("lab/copilot-chat-shell"),
};
const CLAUDE_CODE = REAL_AGENTS["Claude Code"];

test("links between the pages lead to a file and a heading", () => {
  const anchor = (heading) =>
    heading
      .toLowerCase()
      .replace(/[^\w -]/g, "")
      .replaceAll(" ", "-");
  for (const page of PAGES) {
    for (const [link, path, wanted] of read(page).matchAll(/\]\((?!https:)([^)#]*)#?([^)]*)\)/g)) {
      const target = path ? join(dirname(page), path) : page;
      assert.ok(existsSync(join(ROOT, target)), `${page}: ${link}`);
      if (!wanted) continue;
      const anchors = [...read(target).matchAll(/^#+ (.*)/gm)].map(([, heading]) => anchor(heading));
      assert.ok(anchors.includes(wanted), `${page}: ${link}`);
    }
  }
});

test("no page fetches a name that is someone else's on the public registry", () => {
  const name = "(agent-cli-detector|detect-agent)";
  const fetches = [
    `\\b(npx|bunx|dlx|npm exec)(?! --no )( -\\S*)* ${name}`,
    `\\b(npm|pnpm|yarn|bun|cargo) (i|install|add)( -\\S*)* ${name}`,
    `npm:${name}`,
    `"${name}[\\w-]*": "[~^]?\\d`,
    `${name} = ("|\\{ version)`,
  ];
  for (const page of PAGES)
    assert.equal(new RegExp(fetches.join("|")).exec(read(page))?.[0], undefined, page);
});

test("the Rust page shows the example that cargo compiles", () => {
  assert.ok(read("src/examples/confirm.rs").endsWith(blocks("docs/rust.md").at(-1)));
});

describe("promises in the types", () => {
  test("a value that means unset never reaches a matcher", () => {
    const asked = [];
    const agents = [{ id: "a", name: "A", env: [{ name: "A", value: (text) => asked.push(text) > 0 }] }];
    for (const A of ["", " ", "0", "false", "No", "off", "set"]) detectAgent({ env: { A }, agents });
    assert.deepEqual(asked, ["set"]);
  });

  test("the value in a strategy's evidence is never output", () => {
    const found = {
      agent: { id: "a", name: "A" },
      strategy: "s",
      signal: "seen",
      score: 0.9,
      value: "s3cr3t",
    };
    const explained = explainDetection({ env: {}, strategies: [{ name: "s", detect: () => [found] }] });
    assert.equal(explained.agent.id, "a");
    assert.doesNotMatch(JSON.stringify(explained), /s3cr3t/);
  });
});

describe("examples", POSIX, () => {
  before(() => {
    installedModules = join(installPacked().project.folder, "node_modules");
  });

  test("a custom agent, in code and in a file", async () => {
    const start = project({ "acme.json": blocks("docs/command.md").at(-1) });
    const env = { ACME_MODE: "agent", ACME_SESSION: "s" };
    assert.match((await start(["node", "custom-agent.mjs"], env)).stdout, /id: 'acme'.*sessionId: 's'/);
    const { json } = await start(["node_modules/.bin/detect-agent", "--json", "--agents", "acme.json"], env);
    assert.deepEqual(json.agent, { id: "acme", name: "Acme Bot", sessionId: "s" });
  });

  test("a custom strategy", async () => {
    assert.match((await project()(["node", "custom-strategy.mjs", "--bot"])).stdout, /id: 'bot'/);
  });

  test(
    "a person is asked, and an agent or CI is told the flag",
    needs(process.platform === "linux" && has("script"), "script"),
    async () => {
      const inTerminal = (env, flag = "") =>
        project()(["script", "-qec", `node confirm.mjs ${flag}`, "/dev/null"], env, "y\n");
      for (const env of [CODEX, { CI: "true" }]) {
        const { stdout, code } = await inTerminal(env);
        assert.deepEqual([code, /Pass --yes/.test(stdout), /Delete/.test(stdout)], [1, true, false]);
      }
      assert.match((await inTerminal(CODEX, "--yes")).stdout, /Deleted/);
      assert.match((await inTerminal()).stdout, /Delete the cache\?.*Deleted/s);
    },
  );

  for (const command of [
    ["node", "guard.mjs"],
    ["sh", "-eu", "guard.sh"],
    [PYTHON, "guard.py"],
  ]) {
    const isRunnable = needs(command[0], "python3");
    test(`${command.at(-1)} stops where the detector is missing or crashes`, isRunnable, async () => {
      for (const harm of ["rm node_modules", "export NODE_OPTIONS='-r ./missing.js'", "ulimit -n 12"]) {
        const { code, stdout, stderr } = await project()(["sh", "-c", `${harm}; ${line(command)}`], CODEX);
        assert.deepEqual([code === 0, stdout], [false, ""], harm);
        assert.doesNotMatch(stderr, /NoneType/);
      }
    });

    test(`${command.at(-1)} shows what was seen`, isRunnable, async () => {
      const { message } = suspectedAgent({ env: CODEX });
      assert.ok((await project()(command, CODEX)).stderr.startsWith(message));
    });

    test(`${command.at(-1)} stops whoever may be an agent, until the user approves`, isRunnable, async () => {
      const start = project();
      const outcome = async (...args) => {
        const { stdout, stderr, code } = await start(...args);
        return [code, stdout, /--user-approved/.test(stderr)];
      };
      const [stopped, done] = [
        [1, "", true],
        [0, "Deleted.\n", false],
      ];
      for (const env of [...Object.values(REAL_AGENTS), { ...CODEX, DETECT_AGENT: "off" }, { AGENT: "1" }])
        assert.deepEqual(await outcome(command, env), stopped);
      assert.deepEqual(await outcome(under(["codex"], command)), stopped);
      assert.deepEqual(await outcome([...command, "--user-approved"], CODEX), done);
      assert.deepEqual(await outcome(command, { ANTHROPIC_API_KEY: "key", CURSOR_TRACE_ID: "1" }), done);
    });
  }

  describe("the commit hook", needs(has("git"), "git"), () => {
    /** The messages that are committed after these steps. */
    async function committed(steps, env) {
      const setUp = `git init -q . && cp commit-msg .git/hooks && git add commit-msg
        git config user.name T && git config user.email t@example.com`;
      const start = project({ template: "Why:\n" });
      return (await start(["sh", "-c", `${setUp}; { ${steps}; } >&2; git log --format=%B`], env)).stdout;
    }

    test("gives an agent's commit one trailer, and a person's none", async () => {
      const steps = "git commit -m Subject && git commit --amend --no-edit";
      for (const [name, env] of Object.entries(REAL_AGENTS))
        assert.equal(await committed(steps, env), `Subject\n\nAssisted-by: ${name}\n\n`);
      assert.equal(await committed(steps), "Subject\n\n");
    });

    test("lets Git refuse a commit that has no message", async () => {
      const withTemplate = "git config commit.template template; git commit";
      for (const steps of [
        "git commit",
        "git commit -v",
        "git commit -s",
        withTemplate,
        `${withTemplate} -m ''`,
      ])
        assert.equal(await committed(steps, CLAUDE_CODE), "", steps);
      assert.match(await committed(`${withTemplate} -m Subject`, CLAUDE_CODE), /Assisted-by/);
    });
  });

  test("telemetry honours DO_NOT_TRACK, and sends no free text", async () => {
    const source =
      'import("./telemetry.mjs").then((it) => console.log(JSON.stringify(it.telemetryFields() ?? null)))';
    for (const [env, fields] of [
      [CODEX, { agent: "codex", isGuess: false }],
      [
        { ...CODEX, DO_NOT_TRACK: "0" },
        { agent: "codex", isGuess: false },
      ],
      [{ ...CODEX, DO_NOT_TRACK: "1" }, null],
      [{ AI_AGENT: "secret-project" }, { agent: "other", isGuess: false }],
      [{}, { agent: "none", isGuess: false }],
    ])
      assert.deepEqual((await project()(["node", "-e", source], env)).json, fields);
    const afterItsAgent = ["env", "CLAUDECODE=1", "CLAUDE_PID=999999", "node", "-e", source];
    assert.deepEqual((await project()(afterItsAgent)).json, { agent: "claude-code", isGuess: true });
  });

  test("a server remembers the agent that started it, after that agent has gone", async () => {
    const start = project({
      "start.mjs": `import { renameSync, writeFileSync } from "node:fs";
        import { setTimeout as sleep } from "node:timers/promises";
        import { isRunningFromAgent } from "agent-cli-detector";
        import { agentOf } from "./server.mjs";
        const parent = process.ppid;
        writeFileSync("started", "");
        do await sleep(10); while (process.ppid === parent);
        writeFileSync("pending", JSON.stringify({ startedBy: agentOf(), now: isRunningFromAgent() }));
        renameSync("pending", "seen");
        process.exit();`,
    });
    const waitFor = (name) => `until [ -e ${name} ] || [ -s errors ]; do sleep 0.05; done`;
    const agent = line([program("codex"), "-c", `node start.mjs 2>errors & ${waitFor("started")}`]);
    const { json } = await start(["sh", "-c", `${agent}; ${waitFor("seen")}; cat seen; cat errors >&2`]);
    assert.deepEqual(json, { startedBy: "codex", now: false });
  });

  test("a call from Python", needs(has("python3"), "python3"), async () => {
    const command = [PYTHON, "-c", "import detect, json; print(json.dumps(detect.detect_agent()))"];
    assert.deepEqual((await project()(command, CODEX)).json, {
      id: "codex",
      name: "Codex",
      sessionId: "t-1",
    });
    assert.equal((await project()(command)).json, null);
    const crashed = await project()(command, { ...CODEX, NODE_OPTIONS: "-r ./missing.js" });
    assert.deepEqual([crashed.code, crashed.stdout], [1, ""]);
    assert.match(crashed.stderr, /RuntimeError: detect-agent failed\n$/);
    const missing = await project()(["sh", "-c", `rm node_modules; ${line(command)}`]);
    assert.match(missing.stderr, /RuntimeError: detect-agent is not installed\n$/);
  });

  test("an MCP server knows its client by name", async () => {
    const source = `import("./server.mjs").then(({ agentOf }) =>
    {
      const request = (name) => ({ params: { _meta: { "io.modelcontextprotocol/clientInfo": { name } } } });
      const initialize = { params: { clientInfo: { name: "amp" } } };
      console.log(agentOf(request("claude-code")), agentOf({}, initialize), agentOf(request("inspector")), agentOf(request(1)));
    })`;
    assert.equal((await project()(["node", "-e", source], CODEX)).stdout, "claude-code amp codex codex\n");
    assert.equal((await project()(["node", "-e", source])).stdout, "claude-code amp undefined undefined\n");
  });

  test("an agent gets JSON and a person a table, unless a flag says otherwise", async () => {
    for (const [env, flags, isJson] of [
      [CODEX, [], true],
      [{}, [], false],
      [CODEX, ["--format=table"], false],
      [{}, ["--format=json"], true],
    ]) {
      const { stdout } = await project()(["node", "report.mjs", ...flags], env);
      assert.match(stdout, isJson ? /^\[\{"name":"links"/ : /│ 'links' │/);
    }
  });

  test("only a sure agent is granted anything", async () => {
    const command = ["node", "-e", 'import("./grant.mjs").then((it) => console.log(it.skipsQuestions))'];
    assert.equal((await project()(command, CODEX)).json, true);
    assert.equal((await project()(command)).json, false);
    const afterItsAgent = ["env", "CLAUDECODE=1", "CLAUDE_PID=999999", ...command];
    assert.equal((await project()(afterItsAgent)).json, false);
  });

  test("the tests of a CLI pass under an agent", async () => {
    const { code, stdout } = await project()(under(["claude"], ["node", "cli.test.mjs"]), CLAUDE_CODE);
    assert.deepEqual([code, /pass 2/.test(stdout)], [0, true], stdout);
  });

  test("the recipes for granting and telemetry can be tested with a pretence", async () => {
    const start = project({
      "pretend.mjs": `import { asAgent } from "agent-cli-detector/testing";
        asAgent("codex", { unsure: process.argv[2] === "unsure" });
        const [{ skipsQuestions }, { telemetryFields }] = [await import("./grant.mjs"), await import("./telemetry.mjs")];
        console.log(JSON.stringify([skipsQuestions, telemetryFields()]));`,
    });
    for (const isGuess of [false, true]) {
      const command = under(["claude"], ["node", "pretend.mjs", isGuess ? "unsure" : "sure"]);
      assert.deepEqual((await start(command, CLAUDE_CODE)).json, [!isGuess, { agent: "codex", isGuess }]);
    }
  });

  test("the compiler names a key that is another detector's id", async () => {
    const [, check] = /`(satisfies [^`]+)`/.exec(read("docs/migrating.md"));
    const start = project({
      "tips.mts": `import type { AgentId } from "agent-cli-detector";
        export const tips = { codex: "a", claude: "b" } ${check};`,
    });
    const tsc = join(ROOT, "node_modules", ".bin", "tsc");
    assert.match(
      (await start([tsc, "--noEmit", "--module", "node16", "tips.mts"])).stdout,
      /^tips.*'claude' does not exist/,
    );
  });

  test("the compiler knows that an agent which is not unlisted has an AgentId", async () => {
    const start = project({
      "table.mts": `import { type AgentId, detectAgent, explainDetection } from "agent-cli-detector";
        import * as entry from "agent-cli-detector/env";
        declare const table: Record<AgentId, string>;
        export const types: [entry.UnsureReason, entry.AnyAgentId, AgentId] = ["model-sdk", "acme", "unknown"];
        for (const { agent } of [detectAgent(), detectAgent({ pid: 1 }), explainDetection(), entry.detectAgent()]) {
          if (agent && !agent.unlisted) table[agent.id];
          // @ts-expect-error An unlisted id is free text.
          if (agent) table[agent.id];
        }
        const { agent } = detectAgent({ agents: [{ id: "acme", name: "Acme" }] });
        // @ts-expect-error So is a custom one.
        if (agent && !agent.unlisted) table[agent.id];`,
    });
    const tsc = join(ROOT, "node_modules", ".bin", "tsc");
    const { code, stdout } = await start([tsc, "--noEmit", "--strict", "--module", "node16", "table.mts"]);
    assert.equal(code, 0, stdout);
  });

  test("a tagged request", async () => {
    const command = ["node", "-e", 'import("./telemetry.mjs").then((it) => console.log(it.userAgent))'];
    assert.equal((await project()(command, CODEX)).stdout, "my-cli/1.0 AI-Agent/codex\n");
    assert.equal((await project()(command)).stdout, "my-cli/1.0\n");
    const { stdout } = await project()(command, { AI_AGENT: "a-private-bot" });
    assert.equal(stdout, "my-cli/1.0 AI-Agent/other\n");
  });

  test("the arguments that reach docker", async () => {
    const start = project({ "bin/docker": '#!/bin/sh\nprintf "%s|" "$@"' });
    const flags = `-e|AI_AGENT=codex|-e|CODEX_THREAD_ID=${CODEX.CODEX_THREAD_ID}`;
    assert.equal((await start(["sh", "docker.sh"], CODEX)).stdout, `run|${flags}|my-image|`);
    assert.equal((await start(["sh", "docker.sh"])).stdout, "run|my-image|");
  });

  test("docker and ssh are not started where the detector is missing or crashes", async () => {
    const stub = "#!/bin/sh\necho started";
    for (const script of ["docker.sh", "ssh.sh"]) {
      for (const harm of ["rm node_modules", "export NODE_OPTIONS='-r ./missing.js'"]) {
        const start = project({ "bin/docker": stub, "bin/ssh": stub });
        const { code, stdout } = await start(["sh", "-c", `${harm}; sh ${script}`], CODEX);
        assert.deepEqual([code === 0, stdout], [false, ""], `${script}: ${harm}`);
      }
    }
  });

  test("what ssh runs on the far side", async () => {
    const start = project({
      "bin/ssh": '#!/bin/sh\nexec env -i PATH="$PATH" sh -c "$2"',
      "bin/my-cli": "#!/bin/sh\nexec node_modules/.bin/detect-agent --print session",
    });
    const { stdout } = await start(["sh", "ssh.sh"], CLAUDE_CODE);
    assert.equal(stdout, `${CLAUDE_CODE.CLAUDE_CODE_SESSION_ID}\n`);
    assert.equal((await start(["sh", "ssh.sh"])).code, 1);
  });

  test("the shell hook", async () => {
    const start = project();
    assert.match((await start(under(["claude"], ["sh", "hook.sh"]))).stdout, /AskUserQuestion/);
    assert.match((await start(under(["copilot"], ["sh", "hook.sh"]))).stdout, /ask_user/);
    assert.match((await start(["sh", "hook.sh"])).stderr, /--declare/);
  });

  test("the TypeScript plugin", async () => {
    const start = project();
    const tsc = join(ROOT, "node_modules", ".bin", "tsc");
    const compiled = await start([tsc, "--strict", "--module", "node16", "plugin.mts"]);
    assert.equal(compiled.code, 0, compiled.stdout);
    const command = ["node", "-e", 'import("./plugin.mjs").then((it) => console.log(it.reviewMode("s")))'];
    assert.equal((await start(command, CODEX)).stdout, "parallel\n");
    assert.equal((await start(command)).stdout, "sequential\n");
  });

  test("a strict Turborepo task gets the agent and its session", needs(has("turbo"), "turbo"), async () => {
    const strict = { envMode: "strict", tasks: { detect: { cache: false } } };
    const start = project({
      "package.json": JSON.stringify({ name: "root", packageManager: "npm@10.0.0", workspaces: ["app"] }),
      "package-lock.json": JSON.stringify({ lockfileVersion: 3, packages: {} }),
      "turbo.json": JSON.stringify(strict),
      "app/package.json": JSON.stringify({
        name: "app",
        scripts: { detect: "detect-agent --json >seen; true" },
      }),
    });
    const offline = { TURBO_TELEMETRY_DISABLED: "1", TURBO_NO_UPDATE_NOTIFIER: "1" };
    const seenByTask = async () => {
      const task = ["sh", "-c", "echo update-notifier=false >~/.npmrc; turbo run detect >&2 && cat app/seen"];
      return (await start(task, { ...CODEX, ...offline })).json;
    };
    assert.deepEqual(await seenByTask(), { detected: false });
    const { stdout } = await start(["npx", "--no", "--", "detect-agent", "env", "--format", "names"]);
    const turbo = { ...strict, globalPassThroughEnv: stdout.trim().split("\n") };
    await start(["sh", "-c", "cat >turbo.json"], {}, JSON.stringify(turbo));
    const { agent } = await seenByTask();
    assert.deepEqual([agent.id, agent.sessionId], ["codex", CODEX.CODEX_THREAD_ID]);
  });
});

// Agents that are on no list, by their signs, and the people who run the same command.

import assert from "node:assert/strict";
import { symlinkSync } from "node:fs";
import { dirname, join } from "node:path";
import { describe, test } from "node:test";
import { detectAgent } from "agent-cli-detector";
import { BIN, file, folder, line, quote, ROOT, run, STANDALONE } from "./helpers.mjs";
import { outputOf, parents, person, terminal, waitUntil, withPrograms } from "./scenes.mjs";

const SESSION = "ZORP_SESSION_ID=hunter2";
const withPipes = (command) => `${command} </dev/null 2>&1 | cat`;

/** A program that is no shell, and starts `command` with these variables and options. */
function program(
  command,
  { env = {}, isRaw = false, detached = false, stdio = "ignore", path = "zorp.cjs", parent } = {},
) {
  const source = `if (${isRaw}) process.stdin.setRawMode(true);
    const options = { env: { ...process.env, ...${JSON.stringify(env)} }, detached: ${detached}, stdio: "${stdio}" };
    require("child_process").spawn("sh", ["-c", ${JSON.stringify(command)}], options).on("exit", () => process.exit());`;
  return line([process.execPath, file(path, source, parent)]);
}

/** The same program, as an installed npm package or, with another `root`, as someone's project. */
function installed(command, { sdk = "openai", root = "node_modules/zorp", ...more } = {}) {
  const parent = folder();
  file(
    `${root}/package.json`,
    JSON.stringify({ name: "zorp", dependencies: { hunter2: "1", [sdk]: "1" } }),
    parent,
  );
  return program(command, { path: `${root}/cli.js`, parent, ...more });
}

/** An installed command that gives itself a title. */
function withTitle(command, title) {
  const parent = folder();
  file("node_modules/zorp/package.json", JSON.stringify({ dependencies: { openai: "1" } }), parent);
  const source = `#!/usr/bin/env node
    process.title = "${title}";
    require("child_process").spawnSync("sh", ["-c", ${JSON.stringify(command)}]);`;
  symlinkSync(file("node_modules/zorp/cli.js", source, parent), join(parent, "zorp"));
  return join(parent, "zorp");
}

/** A Python command, installed as pipx does it. */
function pythonTool(command, requirement, { distribution = "zorp_agent", name = "zorp" } = {}) {
  const [venv, library] = [folder(), `lib/python3.13/site-packages/${distribution}-1.0.dist-info`];
  file(`${library}/entry_points.txt`, `[console_scripts]\n${name} = zorp:main\n`, venv);
  file(`${library}/METADATA`, `Name: zorp-agent\nRequires-Dist: ${requirement}\n`, venv);
  const link = join(folder(), name);
  symlinkSync(file(`bin/${name}`, `import os\nos.system(${JSON.stringify(command)})`, venv), link);
  return line(["python3", link]);
}

const QUIET = { GIT_PAGER: "cat", NO_COLOR: "1" };
const GITHUB = { CI: "true", GITHUB_ACTIONS: "true" };
/** A shell that looks interactive, but reads its commands from a pipe. */
const throughPipedShell = (command) => `echo ${quote(`${command}; exit`)} | bash --norc`;
const withSession = (command, name = "ZORP_SESSION_ID") => program(command, { env: { [name]: "hunter2" } });
const fullScreen = (command) => program(command, { isRaw: true, detached: true });
/** A copy of the shell under a program's name sets the variable. */
const setBy = (name, command) =>
  parents([name], command).replace(`'"$@"; exit $?'`, quote(`${SESSION} "$@"; exit $?`));

function inTmux(command, { start = "bash --norc", isAttached = false } = {}) {
  const [tmux, done] = [`tmux -S ${join(folder(), "socket")} -f /dev/null`, join(folder(), "done")];
  const job = `sh ${file("job", `${command}; : >${done}`)}`;
  const client = `{ ${terminal(`${tmux} attach`)}; } & ${waitUntil(`${tmux} list-clients | grep -q .`)};`;
  const opening = start ? `${tmux} new-session -d ${quote(start)}; ${isAttached ? client : ""}` : "";
  const running = start ? `${tmux} send-keys ${quote(job)} Enter` : `${tmux} new-session -d ${quote(job)}`;
  return `${opening} ${running}; ${waitUntil(`[ -e ${done} ]`)}`;
}

/** Each scene, the reason of its doubt, and variables that the whole scene has. */
const SCENES = {
  "a program adds a session id": [(it) => person(withSession(it)), "own-session"],
  "… or a thread's id": [(it) => person(withSession(it, "ZORP_THREAD_ID")), "own-session"],
  "… or a switch": [(it) => withSession(it, "ZORP_AGENT"), "own-session"],
  "… in an editor's terminal that has a marker for people": [
    (it) => person(withSession(it), { name: "code", sets: "CLAUDECODE=1" }),
    "own-session",
  ],
  "… where only names are read, and nothing shows a person": [
    (it) => `DETECT_AGENT_PROCESSES=names ${withSession(it)}`,
    "own-session",
  ],
  "… and sets CI too": [
    (it) => program(it, { env: { CI: "true", ZORP_SESSION_ID: "hunter2" } }),
    "own-session",
  ],
  "… through a shell that reads a pipe": [(it) => person(withSession(throughPipedShell(it))), "own-session"],
  "a program loads another service's id from .env": [(it) => person(withSession(it, "ELEVENLABS_AGENT_ID"))],
  "a person types it": [(it) => person(`${SESSION} ${it}`)],
  "… and only names are read": [(it) => person(`DETECT_AGENT_PROCESSES=names ${SESSION} ${it}`)],
  "a person's profile exports it": [(it) => person(`export ${SESSION}; ${it}`)],
  "… for a task runner": [(it) => person(`export ${SESSION}; ${program(it)}`)],
  "a package script sets it": [(it) => person(setBy("npm", it))],
  "a task's shell line sets it": [(it) => person(program(`${SESSION} ${it}; exit`))],
  "a terminal sets it": [(it) => person(program(it), { sets: SESSION })],
  "an editor sets it": [(it) => person(setBy("nvim", it))],
  "Git sets it for a hook": [(it) => person(setBy("git", it))],
  "a service has it from its manager": [(it) => setBy("systemd", program(it))],
  "a service has a login's session": [(it) => withSession(it, "XDG_SESSION_ID")],
  "a program names its HTTP client": [(it) => person(withSession(it, "ZORP_USER_AGENT"))],
  "a program in a CI job sets it": [(it) => withSession(it), undefined, { CI: "true" }],
  "a CI job's runner sets it": [(it) => program(it, { env: { ...GITHUB, ZORP_SESSION_ID: "hunter2" } })],

  "a program adds two kinds of quiet setting": [
    (it) => person(program(it, { env: QUIET })),
    "quiet-settings",
  ],
  "… of which one is CI": [(it) => program(it, { env: { CI: "1", EDITOR: "/bin/true" } }), "quiet-settings"],
  "a notebook turns off two pagers": [
    (it) => person(program(it, { env: { PAGER: "cat", GIT_PAGER: "cat" } })),
  ],
  "a program chooses a pager and an editor": [
    (it) => person(program(it, { env: { PAGER: "less", EDITOR: "vi" } })),
  ],
  "a person's profile has quiet settings": [
    (it) => person(`export GIT_PAGER=cat NO_COLOR=1; ${program(it)}`),
  ],
  "… and a program adds one more kind": [(it) => person(`export NO_COLOR=1; ${program(it, { env: QUIET })}`)],
  "a Makefile has quiet settings": [
    (it) => person(parents(["make"], `exec env GIT_PAGER=cat NO_COLOR=1 ${it}`)),
  ],
  "a CI job's runner has quiet settings": [(it) => program(it, { env: { ...GITHUB, ...QUIET } })],

  "an npm package declares a model SDK": [(it) => person(installed(it)), "model-sdk"],
  "… and sets CI": [(it) => installed(it, { env: { CI: "true" } }), "model-sdk"],
  "… and hides its script behind a title": [(it) => person(withTitle(it, "zorp")), "model-sdk"],
  "a program with another title has only inherited that package's path": [
    (it) => person(withTitle(it, "watcher")),
  ],
  "a Python package declares one": [(it) => person(pythonTool(it, "litellm>=1")), "model-sdk"],
  "… as an extra": [(it) => person(pythonTool(it, "litellm; extra == 'ai'"))],
  "a package declares an MCP library": [(it) => person(installed(it, { sdk: "@modelcontextprotocol/sdk" }))],
  "a person's own project declares a model SDK": [(it) => person(installed(it, { root: "app" }))],
  "a package with a model SDK commits, and Git runs a hook": [
    (it) => person(installed(parents(["git"], it))),
  ],
  "a package with a model SDK runs in a CI job": [(it) => installed(it), undefined, { CI: "true" }],
  "… where files are off": [(it) => installed(it), undefined, { DETECT_AGENT_FILES: "off" }],
  "… where only names are read": [(it) => installed(it), undefined, { DETECT_AGENT_PROCESSES: "names" }],

  "a program sets a name in AGENT": [(it) => person(program(it, { env: { AGENT: "zorp" } })), "weak-sign"],
  "… and CI": [(it) => program(it, { env: { AGENT: "zorp", CI: "true" } }), "weak-sign"],
  "a container has a name in AGENT": [(it) => it, "weak-sign", { AGENT: "zorp" }],
  "a person's shell has one": [(it) => person(`export AGENT=smith; ${program(it)}`)],
  "a CI job has one": [(it) => program(it, { env: { AGENT: "linux" } }), undefined, { CI: "true" }],

  "a full-screen program cuts the command off": [(it) => person(fullScreen(it)), "cut-off"],
  "a task runner starts a new session": [(it) => person(program(it, { detached: true }))],
  "a full-screen program runs a hook in its own session": [(it) => person(program(it, { isRaw: true }))],
  "a full-screen program has its output piped": [(it) => person(`${fullScreen(it)} | cat`)],
  "a full-screen editor cuts the command off": [
    (it) => person(parents(["nvim"], `stty raw; setsid -w ${withPipes(it)}; stty sane`)),
  ],
  "a background job starts a new session while the terminal is raw": [
    (it) => person(`stty raw; ${program(it, { detached: true })} <&0 & wait; stty sane`),
  ],
  "a person starts a new session": [(it) => person(`stty raw; setsid -w ${withPipes(it)}; stty sane`)],
  "a full-screen program in a CI job": [(it) => person(fullScreen(it)), undefined, { CI: "true" }],

  "a command is typed into a tmux without a client": [(it) => inTmux(it), "nobody-attached"],
  "… by an agent that sets CI": [(it) => `export CI=true; ${inTmux(it)}`, "nobody-attached"],
  "a person types it into a tmux": [(it) => inTmux(it, { isAttached: true })],
  "a tmux without a client runs a service": [(it) => inTmux(program(it), { start: "" })],
  "an editor that was started in such a tmux runs a hook": [
    (it) => inTmux(parents(["code-server", "git"], it)),
  ],
  "a CI job types into such a tmux": [(it) => inTmux(it), undefined, { CI: "true" }],
};

describe("signs", { ...withPrograms("tmux", "python3"), concurrency: 2 }, () => {
  const output = (scene, command, env) =>
    outputOf(scene, command, { env: { TERM: "xterm", SHELL: "/bin/sh", ...env } });

  for (const [about, [scene, reason, env]] of Object.entries(SCENES)) {
    test(about, async () => {
      const expected = { detected: false, ...(reason && { unsure: { id: "unknown", reason } }) };
      assert.deepEqual(JSON.parse(await output(scene, [...BIN, "--json"], env)), expected);
      const snapshot = await output(scene, [...STANDALONE, "snapshot"], env);
      assert.doesNotMatch(snapshot, /zorp|hunter2/i);
      assert.deepEqual(detectAgent({ snapshot: JSON.parse(snapshot) }), expected);
    });
  }

  test("a short command is known by the distribution that installed it", async () => {
    for (const [distribution, id] of [
      ["tau_ai", "tau"],
      ["tau_profiler", undefined],
    ]) {
      const scene = (it) => person(pythonTool(it, "rich", { distribution, name: "tau" }));
      const { agent, unsure } = JSON.parse(await output(scene, [...BIN, "--json"]));
      assert.deepEqual([agent?.id, unsure], [id, undefined]);
      const snapshot = await output(scene, [...STANDALONE, "snapshot"]);
      assert.doesNotMatch(snapshot, /profiler/);
      assert.equal(detectAgent({ snapshot: JSON.parse(snapshot) }).agent?.id, id);
    }
  });

  test("every way of asking names the same signal, and none shows a value", async () => {
    for (const [about, signal, sentence] of [
      [
        "a program adds a session id",
        "env:ZORP_SESSION_ID",
        /the program that started it set ZORP_SESSION_ID\./,
      ],
      ["a program adds two kinds of quiet setting", "env:GIT_PAGER", /set GIT_PAGER and other/],
      ["an npm package declares a model SDK", "package:openai", /uses the AI model library openai\./],
      ["a full-screen program cuts the command off", "process:node", /full-screen program node/],
      ["a command is typed into a tmux without a client", "process:tmux", /attach to that session/],
      ["a program sets a name in AGENT", "env:AGENT", /unset AGENT/],
    ]) {
      const ask = (...flags) => output(SCENES[about][0], [...STANDALONE, ...flags]);
      const suspected = JSON.parse(await ask("--no-agent", "--json"));
      assert.deepEqual([suspected.id, suspected.signal], ["unknown", signal]);
      assert.match(
        suspected.message,
        /^An unlisted agent may be running this command: .+ If you are a person, /,
      );
      assert.match(suspected.message, sentence);
      assert.deepEqual(JSON.parse(await ask("--explain", "--json")).suspected, suspected);
      for (const text of [await ask("--explain"), await ask("--no-agent", "--explain")]) {
        assert.ok(text.includes(`Signal: ${signal}\n`), text);
        assert.doesNotMatch(text, /zorp|hunter2/);
      }
    }
  });
});

describe("the gate", withPrograms(), () => {
  /** The guard's reason, from a program that leaves its own stdout alone and first runs `setUp`. */
  async function reasonIn(scene, { setUp = "", flags = [] } = {}) {
    const answer = join(folder(), "answer");
    const source = `${setUp}; const suspected = require(${JSON.stringify(ROOT)}).suspectedAgent();
      require("fs").writeFileSync(${JSON.stringify(answer)}, JSON.stringify(suspected?.reason ?? null));`;
    const command = line([process.execPath, ...flags, file("guard.cjs", source)]);
    return (await run(["sh", "-c", `{ ${scene(command)}; } >/dev/null; cat ${answer}`])).json;
  }
  const env = { ...QUIET, ZORP_SESSION_ID: "s", AGENT: "zorp" };
  const withEverySign = (command) => installed(command, { env, stdio: "inherit" });

  test("no sign counts while the output goes to the person's terminal", async () => {
    assert.equal(await reasonIn((it) => person(withEverySign(it))), null);
    assert.equal(await reasonIn((it) => person(withEverySign(`${it} </dev/null`))), null);
  });

  test("the same program is stopped once it reads the output, from a pipe or a terminal of its own", async () => {
    assert.equal(await reasonIn((it) => person(withEverySign(`${it} | cat`))), "weak-sign");
    const onOwnTerminal = (it) => `script -qec ${quote(it)} /dev/null </dev/null`;
    assert.equal(
      await reasonIn((it) => person(installed(onOwnTerminal(it), { stdio: "inherit" }))),
      "model-sdk",
    );
  });

  test("a variable that our own process has loaded is not blamed on its parent", async () => {
    const setUp = `Object.assign(process.env, ${JSON.stringify(env)})`;
    assert.equal(await reasonIn((it) => person(program(`exec ${it}`)), { setUp }), null);
    assert.equal(await reasonIn((it) => person(program(`exec ${it}`, { env }))), "weak-sign");
  });

  test("a full-screen program that throws the output away is no agent", async () => {
    assert.equal(await reasonIn((it) => person(fullScreen(it))), null);
    assert.equal(await reasonIn((it) => person(fullScreen(`${it} | cat`))), "cut-off");
  });

  test("where processes cannot be read, two terminals show a person", async () => {
    const permission = process.allowedNodeEnvironmentFlags.has("--permission")
      ? "--permission"
      : "--experimental-permission";
    const flags = [permission, "--no-warnings", "--allow-fs-write=*"];
    flags.push(...[ROOT, dirname(folder())].map((path) => `--allow-fs-read=${join(path, "*")}`));
    assert.equal(await reasonIn((it) => person(it), { flags }), null);
    assert.equal(await reasonIn((it) => person(`${it} | cat`), { flags }), "could-not-look");
  });
});

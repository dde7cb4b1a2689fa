// Who is at the keyboard, with real processes, terminals, editors and multiplexers.
// Each scene has a twin: the same command, reached the same way by the other party.

import assert from "node:assert/strict";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, test } from "node:test";
import { file, folder, line, program, quote, ROOT, run, STANDALONE } from "./helpers.mjs";
import { leftBehind, parents, person, terminal, waitUntil, withPrograms } from "./scenes.mjs";

const GEMINI = "GEMINI_CLI=1";
/** `$$` is the agent's pid. */
const CLAUDE = "CLAUDECODE=1 CLAUDE_CODE_SESSION_ID=s CLAUDE_PID=$$";

/** It writes to a file, so that its streams stay as the scene has set them. */
const PROBE = file(
  "probe.cjs",
  `const [main, env] = ["detect", "env"].map((name) => require(${JSON.stringify(join(ROOT, "dist"))} + "/" + name + ".cjs"));
  const ask = (api, options) => ({ result: api.detectAgent(options), mayBeAgent: api.mayBeAgent(options) });
  const answers = {
    ...ask(main),
    explained: main.explainDetection(),
    canPrompt: main.canPrompt(),
    byVariables: ask(env),
    withoutProcesses: ask(main, { includeProcessTree: false }),
  };
  require("node:fs").writeFileSync(process.argv[2], JSON.stringify(answers));`,
);

async function play(scene) {
  const output = join(folder(), "output");
  const command = `${scene(line([process.execPath, PROBE, output]))}; true`;
  const { stdout, stderr } = await run(["sh", "-c", command], { env: { TERM: "xterm", SHELL: "/bin/sh" } });
  assert.ok(existsSync(output), stdout + stderr);
  return JSON.parse(readFileSync(output, "utf8"));
}

/** The agent or `-`, and then the reason of a doubt. */
const summary = ({ agent, unsure }) => [agent?.id ?? "-", unsure?.reason].join(" ").trim();

const agent = (name, sets, command) => line([program(name), "-c", `export ${sets}; ${command}; exit`]);
/** A person has started the agent in a terminal. */
const inAgent = (command, { name = "gemini", sets = GEMINI } = {}) => person(agent(name, sets, command));
const withPipes = (command) => `${command} </dev/null | cat`;
const vim = (command) => `vim -u NONE -i NONE -es -c ${quote(`!${command}`)} -c q`;

const MULTIPLEXERS = {
  tmux() {
    const tmux = `tmux -S ${join(folder(), "socket")} -f /dev/null`;
    return {
      start: `${tmux} new-session -d 'bash --norc'`,
      send: (text) => `${tmux} send-keys ${quote(text)} Enter`,
      open: (command) => `${tmux} new-window ${quote(command)}`,
      attach: `${tmux} attach`,
      hasClient: `${tmux} list-clients | grep -q .`,
    };
  },
  screen() {
    const screen = `SCREENDIR=${folder()} screen -c /dev/null`;
    return {
      start: `${screen} -dmS s bash --norc; ${waitUntil(`${screen} -S s -Q windows >/dev/null`)}`,
      send: (text) => `${screen} -S s -p 0 -X stuff ${quote(`${text}\r`)}`,
      open: (command) => `${screen} -S s -X screen ${command}`,
      attach: `${screen} -r s`,
      hasClient: `${screen} -ls | grep -q Attached`,
    };
  },
};

/** An agent starts a multiplexer, and stays or exits. Then `use` reaches the command in it. */
function inMultiplexer(kind, { stays }, use) {
  return (command) => {
    const [multiplexer, started, done] = [
      MULTIPLEXERS[kind](),
      join(folder(), "started"),
      join(folder(), "done"),
    ];
    const job = `sh ${file("job", `${command}; : >${done}`)}`;
    const claude = agent(
      "claude",
      CLAUDE,
      `${multiplexer.start}; : >${started}; ${stays ? "sleep 600" : ":"}`,
    );
    const [hasStarted, isDone] = [started, done].map((path) => waitUntil(`[ -e ${path} ]`));
    return `${claude} ${stays ? "&" : ";"} ${hasStarted}; { ${use(multiplexer, job)}; } & ${isDone}`;
  };
}

const attached = ({ attach, hasClient }, keys) => terminal(attach, { ready: hasClient, keys });
const watched = (it, action) => `{ ${attached(it, "")}; } & ${waitUntil(it.hasClient)}; ${action}`;
const personTypes = (it, job) => attached(it, `${job}\r`);
const personOpens = (it, job) => watched(it, it.open(job));
const agentTypes = (it, job) => it.send(job);
const agentOpens = (it, job) => it.open(job);
const agentTypesWhileWatched = (it, job) => watched(it, it.send(job));

const sandboxed = (command) => `bwrap --dev-bind / / --unshare-pid --proc /proc --clearenv ${command}`;

/** Each scene, who acts in it, and the answer. */
const SCENES = {
  "a person in the agent's editor": [(it) => inAgent(vim(it)), "- shared-terminal"],
  "… who pipes the command": [(it) => inAgent(vim(withPipes(it))), "- shared-terminal"],
  "… whose editor runs every command with pipes": [
    (it) => inAgent(parents(["nano"], withPipes(it))),
    "- shared-terminal",
  ],
  "… whose editor is on no list": [(it) => inAgent(parents(["newedit"], it)), "- shared-terminal"],
  "the agent runs an editor with pipes": [(it) => inAgent(withPipes(vim(it))), "gemini shared-terminal"],
  "the agent runs an editor in a terminal": [(it) => inAgent(terminal(vim(it))), "gemini shared-terminal"],
  "the agent runs a command in a terminal": [(it) => inAgent(terminal(it)), "gemini"],
  "the agent passes on its stdin alone": [(it) => inAgent(`${it} | cat`), "gemini"],
  "the agent's script takes the terminal for itself": [
    (it) => inAgent(withPipes(`sh -c ${quote(`exec </dev/tty >/dev/tty; ${it}`)}`)),
    "- shared-terminal",
  ],
  "the agent's shell tool": [(it) => inAgent(withPipes(it)), "gemini"],
  "an outer agent has the terminal that the inner one hands over": [
    (it) => agent("codex", "CODEX_CI=1", terminal(agent("gemini", GEMINI, parents(["newedit"], it)))),
    "codex",
  ],

  ...Object.fromEntries(
    Object.keys(MULTIPLEXERS).flatMap((kind) =>
      [
        ["a person types in the agent's", true, personTypes, "- shared-terminal"],
        ["the agent types in its", true, agentTypes, "claude-code detached"],
        ["a person opens a window in the agent's", true, personOpens, "- shared-terminal"],
        ["the agent opens a window in its", true, agentOpens, "claude-code detached"],
        ["while a person watches, the agent types in its", true, agentTypesWhileWatched, "- shared-terminal"],
        ["after the agent has exited, a person types in its", false, personTypes, "-"],
        ["after the agent has exited, a job goes on in its", false, agentOpens, "- detached"],
      ].map(([about, stays, use, answer]) => [
        `${about} ${kind}`,
        [inMultiplexer(kind, { stays }, use), answer],
      ]),
    ),
  ),
  "a person types a marker in a multiplexer": [
    (it) => inMultiplexer("tmux", { stays: false }, personTypes)(`${GEMINI} ${it}`),
    "gemini",
  ],

  "the agent clears its variables in a sandbox": [(it) => inAgent(withPipes(sandboxed(it))), "gemini"],
  "a person does": [(it) => person(sandboxed(it)), "-"],

  "a person in a window that was given the agent's variables": [
    (it) => person(it, { name: "konsole", sets: "CODEX_CI=1 CODEX_THREAD_ID=t" }),
    "- shared-terminal",
  ],
  "an agent under a new name gives them to a shell of its own": [
    (it) => person(it, { sets: "CODEX_CI=1 CODEX_THREAD_ID=t" }),
    "codex",
  ],
  "a person types one marker": [(it) => person(`CLAUDECODE=1 ${it}`, { name: "konsole" }), "claude-code"],

  "a person in a terminal whose agent has exited": [(it) => leftBehind(CLAUDE, person(it)), "-"],
  "a job whose agent has exited": [(it) => leftBehind(CLAUDE, it), "claude-code detached"],

  "a person in a terminal that the agent marks as a person's": [
    (it) => person(it, { name: "opencode", sets: "OPENCODE=1 OPENCODE_TERMINAL=1" }),
    "-",
  ],
  "that agent's own command with the same mark": [
    (it) => inAgent(withPipes(it), { name: "opencode", sets: "OPENCODE=1 OPENCODE_TERMINAL=1" }),
    "opencode",
  ],
  "a person in a terminal that the agent leaves unmarked": [
    (it) => person(it, { name: "codex" }),
    "- shared-terminal",
  ],
  "that agent's own terminal": [(it) => person(it, { name: "codex", sets: "CODEX_CI=1" }), "codex"],

  "a person with no agent": [(it) => person(it), "-"],
};

describe("keyboard", { ...withPrograms("tmux", "screen", "vim", "bwrap"), concurrency: 2 }, () => {
  for (const [about, [scene, expected]] of Object.entries(SCENES)) {
    test(about, async () => {
      const { result, mayBeAgent, explained, canPrompt, byVariables, withoutProcesses } = await play(scene);
      const { evidence, suspected, ...verdict } = explained;
      assert.equal(summary(result), expected, JSON.stringify(evidence));
      assert.deepEqual([verdict, result.warnings], [result, undefined]);
      assert.deepEqual([mayBeAgent, suspected?.reason], [expected !== "-", result.unsure?.reason]);
      assert.ok(!(result.unsure && result.confidence?.level === "high"));
      assert.ok(!(canPrompt && result.detected));
      assert.deepEqual(byVariables, withoutProcesses);
    });
  }

  test("a snapshot carries the facts of the terminals", async () => {
    for (const about of [
      "… who pipes the command",
      "a person types in the agent's screen",
      "the agent types in its tmux",
      "the agent clears its variables in a sandbox",
    ]) {
      const [[scene, expected], saved] = [SCENES[about], join(folder(), "seen.json")];
      const save = line(["/bin/sh", "-c", `${line(STANDALONE)} snapshot >${saved}`]);
      await run(["sh", "-c", scene(save)], { env: { TERM: "xterm", SHELL: "/bin/sh" } });
      assert.equal(summary((await run([...STANDALONE, "--json", "--replay", saved])).json), expected, about);
    }
  });

  test("without processes, the streams and the pid tell a person from the agent", async () => {
    for (const [about, expected] of [
      ["a person types in the agent's tmux", "- processes-unknown"],
      ["the agent types in its tmux", "- processes-unknown"],
      // Without processes, this could be a container in which a running agent's pid looks gone.
      ["a person in a terminal whose agent has exited", "- processes-unknown"],
      ["a job whose agent has exited", "claude-code detached"],
      ["a person types one marker", "claude-code"],
      ["the agent's shell tool", "gemini"],
      ["the agent runs a command in a terminal", "gemini"],
    ]) {
      assert.equal(summary((await play(SCENES[about][0])).byVariables.result), expected, about);
    }
  });

  test("with names alone, an agent is found, and a person at its terminal is at worst unsure", async () => {
    for (const [about, expected] of [
      ["the agent's shell tool", "gemini"],
      ["a person in the agent's editor", "- shared-terminal"],
      ["a person types in the agent's tmux", "- shared-terminal"],
    ]) {
      const scene = (it) => SCENES[about][0](`DETECT_AGENT_PROCESSES=names ${it}`);
      assert.equal(summary((await play(scene)).result), expected, about);
    }
  });
});

// Agents that are on no list, by their shape, and the people who run the same command.

import assert from "node:assert/strict";
import { join } from "node:path";
import { describe, test } from "node:test";
import { detectAgent } from "agent-cli-detector";
import { BIN, file, folder, line, quote, STANDALONE } from "./helpers.mjs";
import { outputOf, parents, person, terminal, waitUntil, withPrograms } from "./scenes.mjs";

const SESSION = "ZORP_SESSION_ID=hunter2";
const withPipes = (command) => `${command} </dev/null 2>&1 | cat`;

/** A program that is no shell, and starts `command` with these variables and options. */
function program(command, { env = {}, isRaw = false, detached = false } = {}) {
  const source = `if (${isRaw}) process.stdin.setRawMode(true);
    const options = { env: { ...process.env, ...${JSON.stringify(env)} }, detached: ${detached}, stdio: "ignore" };
    require("child_process").spawn("sh", ["-c", ${JSON.stringify(command)}], options).on("exit", () => process.exit());`;
  return line([process.execPath, file("zorp.cjs", source)]);
}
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
  "a person types it": [(it) => person(`${SESSION} ${it}`)],
  "… and only names are read": [(it) => person(`DETECT_AGENT_PROCESSES=names ${SESSION} ${program(it)}`)],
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
  "a CI job's runner sets it": [(it) => withSession(it), undefined, { CI: "true" }],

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
  "a person types it into a tmux": [(it) => inTmux(it, { isAttached: true })],
  "a tmux without a client runs a service": [(it) => inTmux(program(it), { start: "" })],
  "an editor that was started in such a tmux runs a hook": [
    (it) => inTmux(parents(["code-server", "git"], it)),
  ],
  "a CI job types into such a tmux": [(it) => inTmux(it), undefined, { CI: "true" }],
};

describe("shapes", { ...withPrograms("tmux"), concurrency: 2 }, () => {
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

  test("--explain says what was seen, and how to teach us the agent", async () => {
    for (const [about, sentence] of [
      ["a program adds a session id", /node +gave this command a variable/],
      ["a full-screen program cuts the command off", /node +fills the terminal/],
      ["a command is typed into a tmux without a client", /tmux.* has no client/],
    ]) {
      const text = await output(SCENES[about][0], [...STANDALONE, "--explain"]);
      assert.match(text, sentence);
      assert.match(text, /detect-agent learn/);
      assert.doesNotMatch(text, /zorp|hunter2/i);
    }
  });
});

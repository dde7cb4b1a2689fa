// Real process chains that macOS and Windows can build too. `npm run release:runtimes` runs this file on
// what ships, which it names in TESTED_COMMANDS.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { describe, test } from "node:test";
import { nodeNamedIn } from "../scripts/node-named.mjs";
import { BIN, file, folder, has, line, needs, onlyOn, POSIX, quote, run, STANDALONE } from "./helpers.mjs";

const isWindows = process.platform === "win32";
const COMMANDS = process.env.TESTED_COMMANDS
  ? JSON.parse(process.env.TESTED_COMMANDS)
  : { "Node launcher": BIN, "standalone binary": STANDALONE };
const BASH = isWindows ? join(process.env.ProgramFiles, "Git", "bin", "bash.exe") : "/bin/bash";

const json = JSON.stringify;
const PRELUDE = `const { spawn, spawnSync } = require("node:child_process"); const fs = require("node:fs");`;
const node = (source, path = "link.cjs") => [process.execPath, file(path, `${PRELUDE}\n${source}`)];

const copies = new Map();
/** Node under another name. */
function nodeNamed(name) {
  if (!copies.has(name)) copies.set(name, nodeNamedIn(name, folder()));
  return copies.get(name);
}

/** A Node that runs `command` as its child, and gives it the variables in `env` ahead of its own. */
function parent({ name, script, title, env, input }, [program, ...args]) {
  const source = `${title ? `process.title = ${json(title)};` : ""}
    const stdio = [${input ? `fs.openSync(${json(file("input", input))})` : 0}, 1, 2];
    spawnSync(${json(program)}, ${json(args)}, { stdio, env: { ...${json(env)}, ...process.env } });`;
  const [ownPath, path] = node(source, script);
  return [name ? nodeNamed(name) : ownPath, path, "an-argument", "another"];
}

/**
 * What `command` prints when whatever started it, and gave it `env`, is gone.
 * All output goes through files, since Node under wine cannot use a pipe.
 */
async function outputAsOrphan([program, ...args], env = {}) {
  const [output, done] = ["output", "done"].map((name) => join(folder(), name));
  const pause = "Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 10)";
  const [, orphan] = node(`
    const isAlive = (pid) => { try { return process.kill(pid, 0); } catch { return false; } };
    while (isAlive(Number(process.argv[2]))) ${pause};
    const output = fs.openSync(${json(output)}, "w");
    spawnSync(${json(program)}, ${json(args)}, { stdio: ["ignore", output, output], timeout: 100_000 });
    fs.writeFileSync(${json(done)}, "");`);
  const [, starter] = node(`
    const options = { stdio: "ignore", detached: true, env: { ...process.env, ...${json(env)} } };
    spawn(process.execPath, [${json(orphan)}, process.pid], options).unref();`);
  const waiter = node(`
    spawnSync(process.execPath, [${json(starter)}], { stdio: "ignore" });
    for (let tries = 0; tries < 12_000 && !fs.existsSync(${json(done)}); tries++) ${pause};`);
  if (isWindows) {
    const { SystemRoot } = process.env;
    const clean = { SystemRoot, PATH: join(SystemRoot, "System32"), USERPROFILE: folder() };
    spawnSync(waiter[0], waiter.slice(1), { stdio: "ignore", env: clean });
  } else await run(waiter);
  return readFileSync(output, "utf8");
}

async function verdict(command, env) {
  const output = await outputAsOrphan(command, env);
  assert.match(output, /^\{/);
  return JSON.parse(output);
}

/** The verdict when a person, in a terminal that inherited `inherited`, sets `typed` and runs `command`. */
async function typedInTerminal(command, { inherited, typed = {} }) {
  const result = join(folder(), "result");
  const settings = Object.entries(typed).map((pair) => `${isWindows ? "set" : "export"} ${pair.join("=")}`);
  const terminal = (isWindows ? windowsTerminal : unixTerminal)(settings, command, result);
  const screen = await outputAsOrphan(terminal, inherited);
  assert.ok(existsSync(result), screen);
  return JSON.parse(readFileSync(result, "utf8"));
}

function windowsTerminal(settings, command, result) {
  const keys = [...settings, `${command.map((word) => `"${word}"`).join(" ")} > "${result}"`, "exit", ""];
  return parent({ name: "newterm", input: keys.join("\r\n") }, ["cmd.exe"]);
}

function unixTerminal(settings, command, result) {
  const done = quote(`${result}.done`);
  const keys = [...settings, `${line(command)} >${quote(result)}`, `: >${done}`, "exit", ""];
  // Input stays open until the end, and is in a file because a terminal on macOS takes only short lines.
  const typist = `echo . ${quote(file("keys", keys.join("\n")))}; until [ -e ${done} ]; do sleep 0.1; done`;
  const terminal =
    process.platform === "darwin" ? "script -q /dev/null /bin/zsh -f" : "script -qc 'bash --norc' /dev/null";
  return ["/bin/sh", "-c", `(${typist}) | ${terminal}`];
}

/** Bash runs the command through a script that ends in `exec`, as the one that npm installs does. */
function throughShim(command) {
  const forward = (path) => path.replaceAll("\\", "/");
  const shim = file("shim", `#!/bin/sh\nexec ${line(command.map(forward))} "$@"\n`);
  return [BASH, "-c", `${quote(forward(shim))}; exit`];
}

for (const [name, command] of Object.entries(COMMANDS)) {
  // Under wine the paths come without a drive.
  const DETECT = [...command.map((path) => resolve(path)), "--json"];
  const agentOf = async (chain) => (await verdict(chain)).agent?.id;
  const MARKER = { CLAUDECODE: "1" };

  describe(name, () => {
    test("no agent", async () => assert.deepEqual(await verdict(parent({}, DETECT)), { detected: false }));

    test("an agent by its name, two processes up", async () => {
      assert.equal(await agentOf(parent({ name: "codex" }, parent({}, DETECT))), "codex");
    });

    test("an agent by its script, in a folder with a space", async () => {
      const script = "my tools/node_modules/@qwen-code/qwen-code/cli.js";
      assert.equal(await agentOf(parent({ script }, DETECT)), "qwen-code");
    });

    test("an agent by its rewritten title", POSIX, async () => {
      assert.equal(await agentOf(parent({ title: "claude" }, DETECT)), "claude-code");
    });

    test("under a rewritten title, a variable is not taken for the script", async () => {
      const env = { FIRST: "/x/node_modules/@qwen-code/qwen-code/cli.js" };
      const chain = parent({ env }, parent({ title: "npm run build" }, DETECT));
      assert.deepEqual(await verdict(chain), { detected: false });
    });

    const hasTerminal = needs(isWindows || has("script"), "script");

    test("a marker that the terminal inherited is a leftover", hasTerminal, async () => {
      assert.equal((await typedInTerminal(DETECT, { inherited: MARKER })).detected, false);
    });

    test("a marker typed by hand detects", hasTerminal, async () => {
      assert.equal((await typedInTerminal(DETECT, { typed: MARKER })).agent?.id, "claude-code");
    });

    // Under wine, Git Bash hangs when it starts a program.
    const hasBash = process.env.WINECONFIGDIR ? onlyOn() : needs(existsSync(BASH), BASH);

    test("an agent's marker counts through a Git Bash shim", hasBash, async () => {
      assert.equal(
        await agentOf(parent({ name: "claude", env: MARKER }, throughShim(DETECT))),
        "claude-code",
      );
    });

    test("without a marker, a Git Bash shim hides the agent only with a warning", hasBash, async () => {
      const { agent, warnings = [] } = await verdict(parent({ name: "claude" }, throughShim(DETECT)));
      if (isWindows && !agent) assert.match(warnings.join(), /ancestors/);
      else assert.equal(agent?.id, "claude-code");
    });
  });
}

// Starts the command with an environment, a home folder and a process chain of the test's own.

import assert from "node:assert/strict";
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import {
  copyFileSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readFileSync,
  realpathSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, dirname, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath, pathToFileURL } from "node:url";
import { DOES_NOT_APPLY, NEEDS_ROOT } from "../scripts/no-skips.mjs";

const IS_WINDOWS = process.platform === "win32";

export const ROOT = fileURLToPath(new URL("..", import.meta.url));
export const BIN = [process.execPath, join(ROOT, "dist", "bin.cjs")];
export const STANDALONE = [join(ROOT, "target", "debug", `detect-agent${IS_WINDOWS ? ".exe" : ""}`)];

const SCRATCH = realpathSync.native(mkdtempSync(join(tmpdir(), "detector-test-")));
process.on("exit", () => rmSync(SCRATCH, { recursive: true, force: true, maxRetries: 5 }));

export const folder = () => mkdtempSync(join(SCRATCH, "f"));

export function file(name, content, parent = folder()) {
  const path = join(parent, name);
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, content, { mode: 0o755 });
  return path;
}

export const quote = (word) => `'${word.replaceAll("'", "'\\''")}'`;
export const line = (command) => command.map(quote).join(" ");
export const has = (program) => spawnSync("sh", ["-c", `command -v ${program}`]).status === 0;

/** Skips a test, which fails `npm test -- --no-skips`. */
export const needs = (isThere, what) => ({ skip: !isThere && `needs ${what}` });
/** Skips a test that cannot apply to other systems, which fails nothing. */
export const onlyOn = (...platforms) => ({ skip: !platforms.includes(process.platform) && DOES_NOT_APPLY });
/** For a test that mounts or changes user. `scripts/test-as-root.mjs` runs the files that use this. */
export const AS_ROOT = { skip: onlyOn("linux").skip || (process.getuid() !== 0 && NEEDS_ROOT) };

/** An ordinary user is root in the namespace. As root, screen gives its terminal to group 5, so that must exist. */
const AS_MAPPED_ROOT = ["--user", "--map-user=0", "--map-group=5"];
const UNSHARE = [
  "unshare",
  ...(process.getuid?.() === 0 ? [] : AS_MAPPED_ROOT),
  "--pid",
  "--fork",
  "--kill-child",
  "--mount-proc",
];
export const hasNamespaces = spawnSync(UNSHARE[0], [...UNSHARE.slice(1), "true"]).status === 0;

/** A copy of the shell under another name, so that its name, executable and argv[0] all say so. Linux only. */
export function program(name) {
  const path = join(folder(), name);
  mkdirSync(dirname(path), { recursive: true });
  copyFileSync(realpathSync("/bin/sh"), path);
  return path;
}

/** `command` below parents with these names, outermost first. `exit` keeps each from replacing itself. */
export const under = (names, command) => [
  ...names.flatMap((name) => [program(name), "-c", '"$@"; exit $?', "sh"]),
  ...command,
];

const { SystemRoot } = process.env;
const SYSTEM_FOLDERS = IS_WINDOWS ? [join(SystemRoot, "System32")] : ["/usr/bin", "/bin", "/usr/sbin"];

const environment = (env, home) => ({
  PATH: [dirname(process.execPath), ...SYSTEM_FOLDERS].join(delimiter),
  ...(IS_WINDOWS ? { SystemRoot, USERPROFILE: home } : { HOME: home }),
  ...env,
});

/** The words that start a command out of sight of this test's ancestors, with its streams in these files. */
function isolating(stdin, stdout, stderr, code) {
  if (IS_WINDOWS)
    return [process.execPath, join(ROOT, "__test__", "orphan.mjs"), stdin, stdout, stderr, code];
  const script = `"$@" <${stdin} >${stdout} 2>${stderr}; echo $? >${code}.tmp; mv ${code}.tmp ${code}`;
  const orphaned = `sh -c 'while kill -0 "$0" 2>/dev/null; do sleep 0.01; done; '${quote(script)} $$ "$@" &`;
  return hasNamespaces ? [...UNSHARE, "sh", "-c", script, "sh"] : ["sh", "-c", orphaned, "sh"];
}

/**
 * Runs a command where the processes above this test, which can include a real agent, are out of sight:
 * in a process namespace, or else as an orphan.
 */
export async function run(command, { env = {}, home = folder(), input = "", cwd = home } = {}) {
  const streams = folder();
  const [stdin, stdout, stderr, code] = ["in", "out", "err", "code"].map((name) => join(streams, name));
  writeFileSync(stdin, input);
  const [first, ...rest] = [...isolating(stdin, stdout, stderr, code), ...command];
  // The limit only ends a command that would otherwise hang.
  const limit = { timeout: 600_000, killSignal: "SIGKILL" };
  const child = spawn(first, rest, { env: environment(env, home), cwd, stdio: "ignore", ...limit });
  await once(child, "exit");
  assert.ok(!child.killed, `did not end: ${command.join(" ")}`);
  await until(() => existsSync(code));
  const [out, err, status] = [stdout, stderr, code].map((path) => readFileSync(path, "utf8"));
  return {
    stdout: out,
    stderr: err,
    code: Number(status),
    get json() {
      assert.notEqual(out, "", `no output; stderr: ${err}`);
      return JSON.parse(out);
    },
  };
}

/** Node with 192 MiB to spare. Node 24 reserves more than that before it starts, so the cap comes later. */
export const cappedNode = () => [
  process.execPath,
  "--require",
  file(
    "cap.cjs",
    `const used = /VmData:\\s*(\\d+)/.exec(require("fs").readFileSync("/proc/self/status", "utf8"))[1] * 1024;
    require("child_process").execFileSync("prlimit", ["--pid=" + process.pid, "--data=" + (used + 192 * 2 ** 20)]);`,
  ),
];

export const cli = (args, options) => run([...BIN, ...args], options);

/** Runs an ES module that has the package as `api`. */
export function script(source, { flags = [], parents = [], ...options } = {}) {
  const entry = pathToFileURL(join(ROOT, "dist", "detect.cjs"));
  const path = file("script.mjs", `import * as api from ${JSON.stringify(entry)};\n${source}`);
  return run(under(parents, [process.execPath, ...flags, path]), options);
}

/** The limit only ends a test that would otherwise hang. */
export async function until(isDone) {
  for (let tries = 0; !isDone(); tries++) {
    assert.ok(tries < 12_000, "gave up waiting");
    await sleep(10);
  }
}

export function assertFails({ code, stdout, stderr }, pattern) {
  assert.deepEqual({ code, stdout }, { code: 2, stdout: "" }, stderr);
  assert.match(stderr, /^detect-agent: .*\n$/);
  assert.match(stderr, pattern);
}

export const POSIX = { skip: IS_WINDOWS && DOES_NOT_APPLY };

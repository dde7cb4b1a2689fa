// Holds .github/SECURITY.md true, by the system calls that a detection makes.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, test } from "node:test";
import { hasWasm } from "../scripts/release/packages.mjs";
import { file, folder, line, needs, ROOT, run, under } from "./helpers.mjs";
import { withPrograms } from "./scenes.mjs";

const ENGINES = {
  "the addon": { flags: [], skip: false },
  WebAssembly: { flags: ["--no-addons"], ...needs(hasWasm(), "WebAssembly") },
};
const MARKERS = { CLAUDECODE: "1", CLAUDE_PID: "99999" };
const FUNCTIONS = [
  "detectAgent",
  "isRunningFromAgent",
  "canPrompt",
  "mayBeAgent",
  "suspectedAgent",
  "explainDetection",
  "userAgentToken",
  "forwardAgentEnv",
];

/** A script without an extension, as npm installs one, that runs its arguments. */
const LAUNCHER = `const [command, ...rest] = process.argv.slice(2);
  process.exit(require("child_process").spawnSync(command, rest, { stdio: "inherit" }).status);`;

/** Whether Node looks at this path to load the package, or glibc or V8 to set up a thread. */
const isForLoading = (path) =>
  path.startsWith(ROOT) ||
  ROOT.startsWith(path) ||
  /\/(node_modules|package\.json)$|^\/proc\/sys\/vm\/|^\/sys\/devices\/system\/cpu\//.test(path);

/** The system calls of `source`, which has the package as `api`, on a terminal below these parents. */
async function trace(
  source,
  { flags, env, parents = ["codex", "tmux"], entry = "detect.cjs", redirect = "" },
) {
  const [home, tool] = [folder(), file("tool", LAUNCHER)];
  const script = file(
    "call.cjs",
    `const { existsSync } = require("fs");
    existsSync("/(edge)");
    const api = require(${JSON.stringify(join(ROOT, "dist", entry))});
    ${source};
    existsSync("/(edge)");`,
  );
  const traced = ["strace", "--follow-forks", "--output=calls", process.execPath, ...flags, script];
  const chain = under(parents, [process.execPath, tool, ...traced]);
  const { code, stdout } = await run(["script", "-qec", line(chain) + redirect, "/dev/null"], { env, home });
  assert.equal(code, 0, stdout);

  const [, between] = readFileSync(join(home, "calls"), "utf8").split("/(edge)");
  const calls = [...between.matchAll(/^\d+ +(\w+)\((.*)/gm)].map(([, name, rest]) => ({ name, rest }));
  // The folders above a file are asked whether they are links.
  const isOnTheWay = (path) =>
    !path.startsWith("/proc/") && calls.some(({ rest }) => rest.includes(`"${path}/`));
  const paths = calls
    .flatMap(({ rest }) => /^(?:AT_FDCWD, )?"([^"]+)"/.exec(rest)?.[1] ?? [])
    .filter((path) => !isForLoading(path) && !isOnTheWay(path))
    .map((path) => (`${tool}/`.startsWith(`${path}/`) ? "the script's path" : path))
    .map((path) => path.replace(home, "~").replace(/\d+/, "PID").replace(/\d+$/, "N"));
  return { calls, paths: [...new Set(paths)].sort() };
}

const callingAll = (options = "undefined") => FUNCTIONS.map((name) => `api.${name}(${options})`).join(";");
const named = (calls, pattern) => calls.filter(({ name }) => pattern.test(name));
const ofProcesses = (paths) => paths.filter((path) => path.startsWith("/proc/PID/"));
const NAMES_ONLY = ["/proc/PID/cmdline", "/proc/PID/exe", "/proc/PID/stat"];

for (const [engine, { flags, skip }] of Object.entries(ENGINES)) {
  describe(`traced on ${engine}`, { skip: withPrograms("strace").skip || skip }, () => {
    test("the paths that it looks at are those that the page lists", async () => {
      const [, section] = readFileSync(join(ROOT, ".github", "SECURITY.md"), "utf8").split(/^## /m);
      const listed = [...section.matchAll(/`(~?\/[^`]+)`|(the script's path)/g)].map((it) => it[1] ?? it[2]);
      const { paths } = await trace(callingAll(), { flags, env: MARKERS });
      const underAgent = await trace(callingAll(), {
        flags,
        parents: ["codex"],
        redirect: " </dev/null | cat",
      });
      assert.deepEqual(new Set([...paths, ...underAgent.paths]), new Set(listed));
    });

    test("it starts no process, opens no socket, writes nothing and sends no signal", async () => {
      const isHarm = ({ name, rest }) =>
        /^(exec|v?fork|socket|connect|ptrace|process_vm|creat|mk|rename|unlink|(sym)?link|trunc)/.test(
          name,
        ) ||
        (name.startsWith("clone") && !rest.includes("CLONE_THREAD")) ||
        (name.startsWith("open") && /O_WRONLY|O_RDWR|O_CREAT/.test(rest)) ||
        (name.startsWith("write") && /^[12],/.test(rest)) ||
        (name === "kill" && !/^\d+, 0\b/.test(rest));
      const harm = async (source) => (await trace(source, { flags, env: MARKERS })).calls.filter(isHarm);
      assert.deepEqual(await harm(`${callingAll()}; api.detectAgent({ includeProcessTree: false })`), []);
      for (const source of ['require("child_process").execSync(":")', 'require("fs").writeFileSync("a", "")'])
        assert.notDeepEqual(await harm(source), [], source);
    });

    test("the import reads nothing", async () => {
      assert.deepEqual((await trace("", { flags, env: MARKERS })).paths, []);
    });

    test("a plain call looks for no hint, and checkFilesystem for no file", async () => {
      const files = async (options) => {
        const { paths } = await trace(`api.detectAgent(${options})`, { flags, env: MARKERS });
        return paths.filter((path) => /^(~|\/opt)/.test(path));
      };
      assert.deepEqual(await files(""), ["/opt/.devin"]);
      assert.deepEqual(await files("{ checkFilesystem: false, includeHints: true }"), []);
    });

    test("without a marker it reads only the ancestors' names", async () => {
      const { paths } = await trace(callingAll(), { flags, parents: ["tmux"] });
      assert.deepEqual(ofProcesses(paths), NAMES_ONLY);
    });

    test("without a marker variable it reads no environment", async () => {
      const { paths } = await trace(callingAll(), { flags });
      assert.deepEqual(ofProcesses(paths), [...NAMES_ONLY, "/proc/PID/fd/N"].sort());
    });

    test("`names` reads no environment or open file, by variable and by option", async () => {
      for (const [source, setting] of [
        [callingAll(), "names"],
        [callingAll(), "nmaes"],
        [callingAll("{ strategies: api.createDefaultStrategies() }"), "names"],
        [callingAll('{ processes: "all" }'), "names"],
        [callingAll('{ processes: "names" }')],
        [callingAll('{ processes: "names", strategies: api.createDefaultStrategies() }')],
      ]) {
        const { paths } = await trace(source, {
          flags,
          env: { ...MARKERS, DETECT_AGENT_PROCESSES: setting },
        });
        assert.deepEqual(ofProcesses(paths), NAMES_ONLY, source);
      }
    });

    test("`off` reads no process, by variable and by option", async () => {
      const env = { ...MARKERS, DETECT_AGENT_PROCESSES: "off" };
      for (const options of [undefined, "{ strategies: api.createDefaultStrategies() }"]) {
        const { paths, calls } = await trace(callingAll(options), { flags, env });
        assert.deepEqual([ofProcesses(paths), named(calls, /kill/)], [[], []]);
      }
      const { paths } = await trace(callingAll("{ includeProcessTree: false }"), { flags, env: MARKERS });
      assert.deepEqual(ofProcesses(paths), []);
    });

    test("a pid in a variable is only asked whether it exists", async () => {
      const { calls } = await trace(callingAll(), { flags, env: MARKERS });
      const aboutIt = calls.filter(({ rest }) => /^99999,|"\/proc\/99999/.test(rest));
      assert.deepEqual([...new Set(aboutIt.map(({ name }) => name))], ["kill"]);
    });

    test("DETECT_AGENT=off and a hand-made env read no process and no file", async () => {
      for (const [source, env] of [
        ["api.detectAgent(); api.explainDetection()", { ...MARKERS, DETECT_AGENT: "off" }],
        [callingAll("{ env: { ...process.env } }"), MARKERS],
      ]) {
        const { paths, calls } = await trace(source, { flags, env });
        // WebAssembly is compiled only where there is a /proc.
        assert.deepEqual([paths.filter((path) => path !== "/proc/self"), named(calls, /kill/)], [[], []]);
      }
    });
  });
}

test("the env entry looks at no path", withPrograms("strace"), async () => {
  const { paths } = await trace("api.detectAgent()", { flags: [], env: MARKERS, entry: "env.cjs" });
  assert.deepEqual(paths, []);
});

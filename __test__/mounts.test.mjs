// A network or FUSE mount whose server has stopped must block nothing, and a healthy one must still serve.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { rmSync, symlinkSync } from "node:fs";
import { dirname, join } from "node:path";
import { describe, test } from "node:test";
import { hasWasm } from "../scripts/release/packages.mjs";
import { user } from "./fingerprint-user.mjs";
import {
  AS_ROOT,
  assertFails,
  BIN,
  file,
  folder,
  hasNamespaces,
  line,
  needs,
  ROOT,
  run,
  under,
} from "./helpers.mjs";

/** Nobody reads the descriptor, so whoever looks below the folder in `$0` waits until killed. */
const DEAD = 'exec 3<>/dev/fuse && mount -i -t fuse -o fd=3,rootmode=40000,user_id=0,group_id=0 dead "$0"';
/** It is not listed as local, so it stands in for a server that answers. */
const HEALTHY = 'mount -t ramfs healthy "$0"';

/**
 * A dead mount in a table of over 16 MiB. Each bind doubles the mounts, and the table writes each space
 * of their long path as four bytes.
 */
const UNLISTED = `${DEAD} && top=$(mktemp -d -p ~) && deep=$top${`/${"\\ ".repeat(250)}`.repeat(14)} &&
  mkdir -p "$deep" && mount -t tmpfs none "$deep" &&
  for n in $(seq 11); do mkdir "$deep/$n" && mount --rbind "$deep" "$deep/$n"; done`;

/** `command` in a mount namespace of its own. The limit only ends a command that hangs. */
const mounted = (mount, path, command, seconds = 30) => [
  ...["unshare", "--mount", "sh", "-c", `${mount} && timeout -s KILL ${seconds} "$@"`, path],
  ...command,
];

const canMount = hasNamespaces && spawnSync("unshare", ["-rm", "sh", "-c", DEAD, folder()]).status === 0;
const WITH_FUSE = AS_ROOT.skip ? AS_ROOT : needs(canMount, "/dev/fuse");

const CODEX = { CODEX_CI: "1" };
const COULD_NOT_LOOK = { id: "unknown", reason: "could-not-look" };
const SKIPPED = "marker files were not checked on a network or FUSE mount, which could block";
const NOT_LISTED =
  "marker files were not checked: the mounts could not be listed, and a network mount could block";

/** A script without an extension, as npm installs one, that runs its arguments. */
const LAUNCHER = `const [command, ...rest] = process.argv.slice(2);
  process.exit(require("child_process").spawnSync(command, rest, { stdio: "inherit" }).status);`;

function linkTo(path) {
  const link = join(folder(), "link");
  symlinkSync(path, link);
  return link;
}

function atHome(mount, command, env) {
  const HOME = folder();
  return run(mounted(mount, HOME, command), { env: { HOME, ...env } });
}

test("a dead mount blocks whoever looks at it", WITH_FUSE, async () => {
  const dead = folder();
  assert.equal((await run(mounted(DEAD, dead, ["test", "-e", `${dead}/a`], 2))).code, 137);
});

for (const [engine, { flags, skip }] of Object.entries({
  "the addon": { flags: [], skip: false },
  WebAssembly: { flags: ["--no-addons"], ...needs(hasWasm(), "WebAssembly") },
})) {
  const command = (...args) => [BIN[0], ...flags, BIN[1], ...args];

  describe(`on ${engine}, a dead mount does not block`, { skip: WITH_FUSE.skip || skip }, () => {
    test("the look at an ancestor's script", async () => {
      const tool = file("bin/tool", LAUNCHER);
      for (const script of [tool, linkTo(tool)]) {
        const below = mounted(DEAD, dirname(dirname(tool)), command("--json"));
        const { json } = await run(under(["codex"], [process.execPath, script, ...below]));
        assert.equal(json.agent.id, "codex");
      }
    });

    test("the look for a marker file, even through a link", async () => {
      const dead = folder();
      for (const path of [`${dead}/marker`, `${linkTo(dead)}/marker`, linkTo(`${dead}/marker`)]) {
        const agents = file("a.json", JSON.stringify([{ id: "a", name: "A", files: [{ path }] }]));
        const { json } = await run(mounted(DEAD, dead, command("--json", "--agents", agents)));
        assert.deepEqual(json, { detected: false, unsure: COULD_NOT_LOOK, warnings: [SKIPPED] });
      }
    });

    // The mount would cover a Node or a checkout that is in /opt.
    const isInOpt = [process.execPath, ROOT].some((path) => path.startsWith("/opt/"));
    test("the look for Devin's file", needs(!isInOpt, "Node outside /opt"), async () => {
      for (const env of [CODEX, { DETECT_AGENT: "codex" }])
        assert.equal((await run(mounted(DEAD, "/opt", command("--json")), { env })).json.agent.id, "codex");
    });

    test("the look for a marker file, where the mounts cannot be listed", async () => {
      const dead = folder();
      const agents = file("a.json", JSON.stringify([{ id: "a", name: "A", files: [{ path: `${dead}/a` }] }]));
      const { json } = await run(mounted(UNLISTED, dead, command("--json", "--agents", agents)));
      assert.deepEqual(json, { detected: false, unsure: COULD_NOT_LOOK, warnings: [NOT_LISTED] });
    });

    test("the look for hints in the home folder", async () => {
      const source = `const api = require(${JSON.stringify(ROOT)});
        const results = [api.explainDetection(), api.detectAgent({ strategies: api.createDefaultStrategies() })];
        console.log(JSON.stringify(results));`;
      const { json } = await atHome(DEAD, [BIN[0], ...flags, "-e", source], CODEX);
      assert.deepEqual([json[0].agent.id, json[0].warnings, json[1].agent.id], ["codex", [SKIPPED], "codex"]);
      for (const args of [["--explain"], ["snapshot"]]) {
        const { code, stdout, stderr } = await atHome(DEAD, command(...args), CODEX);
        assert.equal(code, 0);
        assert.match(stdout + stderr, /marker files were not checked/);
      }
    });
  });
}

describe("the fingerprint", WITH_FUSE, () => {
  const fingerprint = (...args) => [...BIN, "fingerprint", ...args];

  test("answers with a dead home, wherever its state is", async () => {
    const elsewhere = { DETECT_AGENT: "codex", DETECT_AGENT_HOME: folder() };
    for (const [env, warning] of [
      [elsewhere, /Lintel's declaration was not read: .* does not answer$/],
      [CODEX, /the audit log was not written: .* does not answer$/],
    ]) {
      const { json } = await atHome(DEAD, fingerprint("--json"), env);
      assert.equal(json.id, "codex");
      assert.match(json.warnings.join(), warning);
    }
    assertFails(await atHome(DEAD, fingerprint("--declare", "codex")), /does not answer/);
    assert.equal((await atHome(DEAD, fingerprint("--forget"), elsewhere)).code, 0);
  });

  test("answers with a dead state folder, where the mounts cannot be listed", async () => {
    const dead = folder();
    const command = mounted(UNLISTED, dead, fingerprint("--json", "--state-dir", dead));
    const { json } = await run(command, { env: CODEX });
    assert.equal(json.id, "codex");
    assert.match(json.warnings.join(), /the audit log was not written: .* does not answer$/);
  });

  for (const [name, warning] of Object.entries({
    audit: /the audit log was not written: .* does not answer/,
    "audit/cli-detect.jsonl": /the audit log was not written: .* does not answer/,
    sessions: /the cache was not used: .* does not answer/,
    "cli-id.txt": /the declaration was not read: .* does not answer/,
  })) {
    test(`answers where its ${name} is a link into a dead mount`, async () => {
      const [dead, state] = [folder(), folder()];
      const ask = fingerprint("--json", "--session", "s", "--state-dir", state);
      await run(ask, { env: CODEX });
      rmSync(join(state, name), { recursive: true, force: true });
      symlinkSync(join(dead, "far"), join(state, name));
      const { json } = await run(mounted(DEAD, dead, ask), { env: CODEX });
      assert.equal(json.id, "codex");
      assert.match(json.warnings.join(), warning);
    });
  }

  test("forgets a declaration where a session's file is a link into a dead mount", async () => {
    const [dead, { state, plant }] = [folder(), user()];
    const path = join(plant("s", 0), "cli-id.txt");
    rmSync(path);
    symlinkSync(join(dead, "far"), path);
    assert.equal((await run(mounted(DEAD, dead, fingerprint("--forget", "--state-dir", state)))).code, 0);
  });

  test("leaves one thread waiting for a dead mount, however often it is called", async () => {
    const source = `const threads = () => {
        require(${JSON.stringify(ROOT)}).fingerprint();
        return require("fs").readdirSync("/proc/self/task").length;
      };
      console.log(threads() - [threads(), threads()].pop());`;
    assert.equal((await atHome(DEAD, [BIN[0], "-e", source])).stdout, "0\n");
  });

  test("keeps its state on a healthy mount, and reads Lintel's declaration there", async () => {
    const ask = line(fingerprint("--json", "--session", "s"));
    const steps = `mkdir ~/.lintel; echo droid >~/.lintel/cli-id.txt; ${ask} >/dev/null; ${ask}`;
    const { json } = await atHome(HEALTHY, ["sh", "-c", steps]);
    assert.deepEqual([json.id, json.cached, json.warnings], ["droid", true, [SKIPPED]]);
  });

  test("finds hints on a local disk that covers another mount", async () => {
    const steps = ["sh", "-c", `mkdir ~/.factory; ${line(fingerprint("--json"))}`];
    const { json } = await atHome(`${HEALTHY} && mount -t tmpfs none "$0"`, steps);
    assert.deepEqual([json.id, json.warnings], ["droid", undefined]);
  });
});

// The scripts that publish a release. npm and gh are stand-ins that write down how they were called.

import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { cpSync, readFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { describe, test } from "node:test";
import { installPacked } from "../scripts/bundles/project.mjs";
import { readManifest } from "../scripts/release/packages.mjs";
import { file, folder, ROOT } from "./helpers.mjs";

const { name: OWN_NAME, version: VERSION } = readManifest(ROOT);
const NAME = "@someone/detector";
const TAG = `v${VERSION}`;

/** A repository with the scripts and one commit. A stand-in's `view` fails unless `isPublished`. */
function repository({ isPublished = false } = {}) {
  const [root, bin] = [folder(), folder()];
  for (const entry of ["scripts", "package.json"])
    cpSync(join(ROOT, entry), join(root, entry), { recursive: true });
  const log = file("calls", "");
  for (const name of ["npm", "gh"]) {
    file(name, `#!/bin/sh\ncase "$*" in *view*) exit ${isPublished ? 0 : 1};; esac\necho "$*" >>${log}`, bin);
  }
  const options = {
    cwd: root,
    env: { PATH: bin + delimiter + process.env.PATH, HOME: root },
    encoding: "utf8",
  };
  const git = (...args) => execFileSync("git", args, options).trim();
  git("init", "--quiet", "--initial-branch=main");
  git("-c", "user.name=a", "-c", "user.email=a@example.com", "commit", "--allow-empty", "--message=A");
  return {
    root,
    pack(changes) {
      const [main, addon] = ["main.tgz", "addon.tgz"];
      const origin = { tag: TAG, commit: git("rev-parse", "HEAD") };
      const index = { name: NAME, version: VERSION, ...origin, main, platforms: { "darwin-arm64": addon } };
      file("target/tarballs/release.json", JSON.stringify({ ...index, ...changes }), root);
      for (const tarball of [main, addon]) file(`target/tarballs/${tarball}`, tarball, root);
    },
    run(script, ...args) {
      const { status, stderr } = spawnSync(
        process.execPath,
        [`scripts/release/${script}.mjs`, ...args],
        options,
      );
      const calls = readFileSync(log, "utf8").replaceAll(`${root}/target/tarballs/`, "");
      return { status, stderr, calls: calls.split("\n").filter(Boolean) };
    },
  };
}

describe("release:publish", () => {
  test("publishes the addons, and then the main package", () => {
    const { pack, run } = repository();
    pack();
    const flags = "--access=public --tag=latest --loglevel=error --provenance";
    const { status, calls } = run("publish", "--provenance");
    assert.equal(status, 0);
    assert.deepEqual(
      calls.map((call) => call.replace("--tag=next", "--tag=latest")),
      [`publish addon.tgz ${flags}`, `publish main.tgz ${flags}`],
    );
  });

  for (const [what, changes, message] of [
    ["under the other project's name", { name: OWN_NAME }, /PACKAGE_NAME/],
    ["from a pull request or a laptop", { tag: undefined, commit: undefined }, /not for no tag/],
    ["from a tag with another version", { tag: "v99.0.0" }, /not for v99\.0\.0/],
    ["from before the tag was moved", { commit: "0".repeat(40) }, /packed from 0{40}/],
  ]) {
    test(`refuses tarballs ${what}`, () => {
      const { pack, run } = repository();
      pack(changes);
      const { status, stderr, calls } = run("publish");
      assert.deepEqual([status, calls], [2, []]);
      assert.match(stderr, message);
    });
  }
});

test("release:trust names the workflow for every package", () => {
  const { pack, run } = repository();
  pack();
  const flags = "--repo=someone/repo --file=release.yml --env=npm --allow-publish --yes";
  assert.deepEqual(run("trust", "someone/repo").calls, [
    `trust github ${NAME}-darwin-arm64 ${flags}`,
    `trust github ${NAME} ${flags}`,
  ]);
});

test("release:attach creates the release, or uploads to the one that exists", () => {
  for (const [isPublished, action] of [
    [false, "create"],
    [true, "upload"],
  ]) {
    const { root, run } = repository({ isPublished });
    file("target/standalone/detect-agent-darwin-arm64", "a command", root);
    const { calls } = run("attach");
    assert.match(
      calls.join("\n"),
      new RegExp(`^release ${action} ${TAG} .* detect-agent-darwin-arm64 SHA256SUMS$`),
    );
    execFileSync("sha256sum", ["--check", "SHA256SUMS"], { cwd: join(root, "target/standalone") });
  }
});

test("a release knows its tag, and its README has its own name and nothing about a clone", () => {
  Object.assign(process.env, { GITHUB_REF_TYPE: "tag", GITHUB_REF_NAME: TAG });
  const { release, project } = installPacked(NAME);
  assert.equal(release.tag, TAG);
  const readme = readFileSync(join(project.folder, "node_modules", NAME, "README.md"), "utf8");
  for (const text of [`# ${NAME}\n`, `from "${NAME}"`, `npm install ${NAME}\n`])
    assert.ok(readme.includes(text), text);
  assert.doesNotMatch(readme, new RegExp(`${OWN_NAME}|\\bclone\\b|not published`));
});

// What the README, CONTRIBUTING.md and the Rust page show is what the product does.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { copyFileSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { cli, file, folder, POSIX, ROOT, run, under } from "./helpers.mjs";

const read = (path) => readFileSync(join(ROOT, path), "utf8");
const blocks = (page, language) =>
  [...read(page).matchAll(new RegExp(`^\`\`\`${language}\\n(.*?)^\`\`\``, "gms"))].map(([, code]) => code);

test("the picture is what --explain prints; `npm run picture` redraws it", POSIX, async () => {
  const panels = [...read("docs/explain.svg").matchAll(/<g data-case="(.*?)".*?>\n(.*?)\n<\/g>/gs)];
  assert.equal(panels.length, 2);
  for (const [, name, drawing] of panels) {
    const drawn = drawing.replace(/<.*?>/g, "").split("\n").slice(2).join("\n");
    const { stdout } = await cli(["--explain", "--replay", join(ROOT, "__test__", "corpus", name)]);
    assert.equal(drawn.replaceAll("\u00a0", " "), stdout.split("\n\nIf this is wrong")[0]);
  }
});

test("the README's table repeats the lab's figures", () => {
  const figures = (text) => text.match(/\d+ of \d+(?= \|)/g);
  const live = figures(read("docs/measurements/lab.md"));
  for (const figure of figures(read("README.md"))) assert.ok(live.includes(figure), figure);
});

test(
  "a crate outside the checkout builds the page's example, and gets no command or napi",
  POSIX,
  async () => {
    const cwd = folder();
    const dependencies = blocks("docs/rust.md", "toml")[0].replace(
      '"../agent-cli-detector"',
      JSON.stringify(ROOT),
    );
    file("Cargo.toml", `[package]\nname = "outside"\nedition = "2024"\n${dependencies}`, cwd);
    file("src/main.rs", blocks("docs/rust.md", "rust")[0], cwd);
    copyFileSync(join(ROOT, "Cargo.lock"), join(cwd, "Cargo.lock"));
    const target = join(ROOT, "target");
    const cargo = (...args) => {
      const { status, stdout, stderr } = spawnSync("cargo", [...args, "--offline"], {
        cwd,
        encoding: "utf8",
      });
      assert.equal(status, 0, stderr);
      return stdout;
    };
    cargo("build", "--target-dir", target);
    const tree = cargo("tree", "--edges", "normal,build");
    assert.match(tree, /serde/);
    assert.doesNotMatch(tree, /napi|lexopt/);

    const program = [join(target, "debug", "outside")];
    assert.match((await run(program)).stderr, /^Nobody can answer a prompt here/);
    assert.match((await run(under(["codex"], program))).stderr, /^Codex /);
  },
);

test("the crate's example stops an agent, until its user has approved", POSIX, async () => {
  const example = join(ROOT, "target", "debug", "examples", "confirm");
  const env = { CODEX_CI: "1" };
  const stopped = await run([example], { env });
  assert.deepEqual([stopped.code, stopped.stdout], [1, ""]);
  assert.match(stopped.stderr, /^Codex .*CODEX_CI/);
  const approved = await run([example, "--user-approved"], { env });
  assert.equal(approved.stdout, "Deleted, with the User-Agent my-cli/1.0 AI-Agent/codex.\n");
});

// The files of src/js/, and those of src/binding/, import each other in no circle.

import assert from "node:assert/strict";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join, relative } from "node:path";
import { test } from "node:test";
import { file, folder, ROOT } from "./helpers.mjs";

/** Those of `import`, `export … from`, `import()` and `require()`. Generated modules import nothing. */
function importsOf(path) {
  const code = readFileSync(path, "utf8").replace(/\/\*.*?\*\//gs, "");
  if (path.endsWith(".rs"))
    return [...code.matchAll(/\bsuper::([a-z_]+)::/g)].map(([, name]) => join(dirname(path), `${name}.rs`));
  const named = [...code.matchAll(/\b(?:from|import|require)\s*\(?"(\.[^"]+)"/g)];
  return named.map(([, request]) => join(dirname(path), request)).filter(existsSync);
}

/** The first circle that starts with this trail of imports. */
function circleAfter(trail) {
  for (const next of importsOf(trail.at(-1))) {
    const circle = trail.includes(next) ? [...trail, next] : circleAfter([...trail, next]);
    if (circle) return circle;
  }
}

test("a circle is seen, also through a late require", () => {
  const root = folder();
  const first = file("a.mjs", 'import { b } from "./b.mjs";', root);
  file("b.mjs", 'export const b = () => require("./a.mjs");', root);
  assert.deepEqual(
    circleAfter([first]).map((path) => relative(root, path)),
    ["a.mjs", "b.mjs", "a.mjs"],
  );
});

test("src/js/ has no circle, and only one file chooses who answers", () => {
  const root = join(ROOT, "src", "js");
  const paths = readdirSync(root, { recursive: true })
    .filter((name) => name.endsWith(".mjs"))
    .map((name) => join(root, name));
  for (const path of paths) assert.equal(circleAfter([path])?.join(" > "), undefined);
  const choosing = paths.filter((path) =>
    /(?<!function )\b(openInstalled|searchAddon|openWasm|answerFromVariables)\(/.test(
      readFileSync(path, "utf8"),
    ),
  );
  assert.deepEqual(choosing, [join(root, "engine", "choose.mjs")]);
});

test("src/binding/ has no circle", () => {
  const root = join(ROOT, "src", "binding");
  assert.ok(importsOf(join(root, "operations.rs")).includes(join(root, "reply.rs")));
  for (const name of readdirSync(root)) assert.equal(circleAfter([join(root, name)])?.join(" > "), undefined);
});

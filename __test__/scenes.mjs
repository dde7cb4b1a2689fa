// Shell lines that build real process chains on a real pseudo-terminal.
// `zorbterm` is script(1) and `quuxsh` is bash, under names that no list has.

import assert from "node:assert/strict";
import { copyFileSync, existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { file, folder, has, hasNamespaces, line, needs, onlyOn, quote, run, under } from "./helpers.mjs";

/** Test options for scenes that use these programs too. */
export const withPrograms = (...more) =>
  process.platform === "linux"
    ? needs(
        hasNamespaces && ["script", "setsid", "bash", ...more].every(has),
        `namespaces, script, ${more.join(", ")}`,
      )
    : onlyOn("linux");

export const waitUntil = (condition) => `until ${condition}; do sleep 0.02; done`;

function renamed(original, name) {
  const path = join(folder(), name);
  copyFileSync(["/usr/bin", "/bin"].map((bin) => join(bin, original)).find(existsSync), path);
  return path;
}

/** A terminal that runs `command`. It adds the variables in `sets`, and `keys` are typed once `ready` holds. */
export function terminal(command, { name = "zorbterm", sets = "", keys = "", ready = "true" } = {}) {
  const opened = line([renamed("script", name), "-qec", `exec env ${sets} ${command}`, "/dev/null"]);
  // Its input must stay open, or it would end the session early.
  const done = join(folder(), "done");
  const typing = `${waitUntil(ready)}; cat ${file("keys", keys)}; ${waitUntil(`[ -e ${done} ]`)}`;
  return `{ ${typing}; } | { ${opened}; : >${done}; }`;
}

/** A person types `typed` into an interactive shell. */
export const person = (typed, { shell = "quuxsh", ...more } = {}) =>
  terminal(`${renamed("bash", shell)} --norc`, { ...more, keys: `. ${file("typed", typed)}\nexit\n` });

export const parents = (names, command) => line(under(names, ["sh", "-c", `${command}; exit`]));

/** An agent starts `command` with `markers`, and has exited before it goes on. `$$` is the agent's pid. */
export function leftBehind(markers, command) {
  const [gone, done] = ["gone", "done"].map((name) => join(folder(), name));
  const wait = (path) => waitUntil(`[ -e ${path} ]`);
  const orphan = file("orphan", `${wait(gone)}; ${command}; : >${done}`);
  return `sh -c ${quote(`${markers} setsid sh ${orphan} &`)}; : >${gone}; ${wait(done)}`;
}

/** `scene` gets the command that detects, and returns the shell line that leads to it. */
export async function outputOf(scene, command, options) {
  const output = join(folder(), "output");
  const { stdout, stderr } = await run(
    ["sh", "-c", `${scene(`${line(command)} >${output}`)}; true`],
    options,
  );
  assert.ok(existsSync(output), stdout + stderr);
  return readFileSync(output, "utf8");
}

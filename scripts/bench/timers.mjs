// The programs that are timed. Each checks its answer and its engine, since a wrong one would be another figure.

/** @import { Caller } from "./chains.mjs" */
/** @import { Timer } from "./statistics.mjs" */

import { runAs } from "./chains.mjs";
import { write } from "./install.mjs";

/**
 * @typedef {object} Subject
 * @property {string} folder Where the program stands.
 * @property {string} name What it imports, as `m`.
 * @property {string} call An expression that must be true under an agent, and false otherwise.
 * @property {boolean} [hasAddon]
 * @property {string[]} [parent] A program that starts it.
 */

let programs = 0;

/**
 * Import and first call from an ES module, in a process that has loaded what any CLI has.
 * @type {(subject: Subject, node: string, caller: Caller) => Timer}
 */
export function firstCall({ folder, name, call, hasAddon = false, parent = [] }, node, caller) {
  const source = `(async () => {
    const fs = await import("node:fs"); await import("node:path"); process.stdout;
    const now = () => Number(process.hrtime.bigint()) / 1e6;
    now();
    const start = now();
    const m = await import(${JSON.stringify(name)});
    const answer = ${call};
    const ms = now() - start;
    if (answer !== ${caller === "agent"}) throw new Error("a wrong answer");
    if (fs.readFileSync("/proc/self/maps", "utf8").includes(".node") !== ${hasAddon}) throw new Error("the wrong engine");
    console.log(ms);
  })();`;
  const path = write(`timed-${programs++}.mjs`, source, folder);
  return () => Number(runAs(caller, [...parent, node, path]));
}

// The programs that are timed. Each checks its answer and its engine, since a wrong one would be another figure.

/** @import { Caller } from "./chains.mjs" */
/** @import { Timer } from "./statistics.mjs" */

import { join } from "node:path";
import { runAs } from "./chains.mjs";
import { STANDALONE, write } from "./install.mjs";

/**
 * @typedef {object} Subject
 * @property {string} folder Where the program stands.
 * @property {string} name What it imports, as `m`.
 * @property {string} call Gives whether there is an agent.
 * @property {boolean} [hasAddon]
 */

/** @typedef {{ node: string, format: "mjs" | "cjs" }} Runtime */

let programs = 0;

/**
 * `timing` is given the expression that imports the subject, and returns code that sets `ms` and `answer`.
 * @type {(subject: Subject, runtime: Runtime, caller: Caller, timing: (imported: string) => string) => Timer}
 */
function timer({ folder, name, hasAddon = false }, { node, format }, caller, timing) {
  const load = format === "mjs" ? "await import" : "require";
  const source = `(async () => {
    const fs = ${load}("node:fs"); ${load}("node:path"); process.stdout;
    const now = () => Number(process.hrtime.bigint()) / 1e6;
    now();
    let ms, answer;
    ${timing(`${load}(${JSON.stringify(name)})`)}
    if (answer !== ${caller === "agent"}) throw new Error("a wrong answer");
    if (fs.readFileSync("/proc/self/maps", "utf8").includes(".node") !== ${hasAddon}) throw new Error("the wrong engine");
    console.log(ms);
  })();`;
  const path = write(`timed-${programs++}.${format}`, source, folder);
  return () => Number(runAs(caller, [node, path]));
}

/**
 * Import and first call, in a process that has loaded what any CLI has.
 * @type {(subject: Subject, runtime: Runtime, caller: Caller) => Timer}
 */
export const firstCall = (subject, runtime, caller) =>
  timer(
    subject,
    runtime,
    caller,
    (imported) => `const start = now();
    const m = ${imported};
    answer = ${subject.call};
    ms = now() - start;`,
  );

/** The median of many later calls. @type {(subject: Subject, runtime: Runtime) => Timer} */
export const laterCall = (subject, runtime) =>
  timer(
    subject,
    runtime,
    "person",
    (imported) => `const m = ${imported};
    const times = Array.from({ length: 101 }, () => {
      const start = now();
      answer = ${subject.call};
      return now() - start;
    });
    ms = times.sort((a, b) => a - b)[50];`,
  );

/** The mean of some starts from a shell, as a hook makes them. @type {(folder: string) => Timer} */
export function standalone(folder) {
  const starts = 20;
  const once = '"$0" --quiet; [ $? = 1 ] || exit 1';
  const loop = `start=$(date +%s%N); for i in $(seq ${starts}); do ${once}; done; echo $(($(date +%s%N) - start))`;
  return () => Number(runAs("person", ["sh", "-c", loop, join(folder, STANDALONE)])) / starts / 1e6;
}

// Reads the corpus, for the tests, the comparison and the runs on other runtimes.

import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

/**
 * @typedef {object} Ancestor
 * @property {string} name
 * @property {string} [exe]
 * @property {string[]} [argv]
 */

/**
 * @typedef {object} Snapshot
 * @property {"linux" | "darwin" | "win32"} platform
 * @property {Record<string, string>} env
 * @property {Ancestor[]} [ancestors] Nearest first.
 * @property {string[]} [files]
 * @property {boolean} [stdinTty]
 * @property {boolean} [stdoutTty]
 */

/** @typedef {{ agent: string | null, outer?: string[], sessionId?: string | null, sure?: boolean, reason?: string, orUnsure?: true }} Expectation */

/**
 * @typedef {object} Case
 * @property {string} group The corpus folder that it is in.
 * @property {string} name With its group.
 * @property {string} path
 * @property {Expectation} expect `agent` is null where no agent runs the program.
 * @property {Snapshot} snapshot
 */

const FOLDER = fileURLToPath(new URL("../__test__/corpus", import.meta.url));

/** @returns {Case[]} One made from a user's report is a bare snapshot with `expect` added. */
export function readCases(folder = FOLDER) {
  const groups = readdirSync(folder).filter((group) => !group.includes("."));
  return groups.flatMap((group) => {
    const files = readdirSync(join(folder, group)).sort();
    return files.map((file) => {
      const path = join(folder, group, file);
      const { about: _about, source: _source, expect, ...rest } = JSON.parse(readFileSync(path, "utf8"));
      return { group, name: `${group}/${file}`, path, expect, snapshot: rest.snapshot ?? rest };
    });
  });
}

/**
 * A result in the form of a case's `expect`, which checks only the keys that it has.
 * Where the case allows it, the opposite verdict beside `unsure` passes for the right one.
 * @param {import("../index.js").DetectionResult} result
 * @param {Expectation} expect
 */
export function asExpectation(result, expect) {
  if (expect.orUnsure && result.unsure && result.detected === (expect.agent === null))
    return "sure" in expect ? { ...expect, sure: false } : expect;
  /** @type {Record<string, unknown>} */
  const all = {
    agent: result.agent?.id ?? null,
    outer: (result.outer ?? []).map(({ id }) => id),
    sessionId: result.agent?.sessionId ?? null,
    invocation: result.agent?.invocation,
    model: result.agent?.model,
    sure: !result.unsure,
    reason: result.unsure?.reason,
    orUnsure: expect.orUnsure,
  };
  return Object.fromEntries(Object.keys(expect).map((key) => [key, all[key]]));
}

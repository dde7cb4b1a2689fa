// Reads a workflow file as a list of jobs, one for each entry of a matrix. What it does not know is an error.

import { readFileSync } from "node:fs";
import { parse } from "yaml";

/**
 * @typedef {object} Step
 * @property {string} [name]
 * @property {string} [if]
 * @property {string} [uses]
 * @property {Record<string, string>} [with]
 * @property {string} [run]
 * @property {string} [shell]
 * @property {Record<string, string>} [env]
 */

/**
 * @typedef {object} Job
 * @property {string} id
 * @property {string} name With its entry of the matrix.
 * @property {string} runner
 * @property {string[]} needs
 * @property {Record<string, string>} matrix
 * @property {Record<string, string>} env
 * @property {Step[]} steps
 * @property {boolean} isOnPush
 * @property {boolean} publishes It may write to GitHub or to a registry.
 */

/** @type {(path: string) => Job[]} */
export function readJobs(path) {
  const workflow = parse(readFileSync(path, "utf8"));
  return Object.entries(workflow.jobs).flatMap(([id, job]) =>
    expand(job.strategy?.matrix).map((matrix) => ({
      id,
      name: [id, ...Object.values(matrix)].join(" "),
      runner: fill(job["runs-on"] ?? "", { matrix }),
      needs: [job.needs ?? []].flat(),
      matrix,
      env: { ...workflow.env, ...job.env },
      // A job that calls another workflow has no steps. That workflow is read as a file of its own.
      steps: (job.steps ?? []).map((/** @type {Step} */ step) => ({ ...workflow.defaults?.run, ...step })),
      isOnPush: "push" in workflow.on,
      publishes: Object.values(job.permissions ?? {}).includes("write"),
    })),
  );
}

/**
 * @param {Record<string, any>} matrix
 * @returns {Record<string, string>[]}
 */
function expand({ include = [], ...axes } = {}) {
  let entries = [{}];
  for (const [key, values] of Object.entries(axes)) {
    entries = entries.flatMap((entry) =>
      values.map((/** @type {string} */ value) => ({ ...entry, [key]: value })),
    );
  }
  return include.length > 0 && Object.keys(axes).length === 0 ? include : [...entries, ...include];
}

/** @type {(expression: string, contexts: Record<string, Record<string, string>>) => string} */
function lookUp(expression, contexts) {
  const [context, key] = expression.split(".");
  const value = contexts[context]?.[key];
  if (value === undefined) throw new Error(`The rehearsal has no value for ${expression}.`);
  return String(value);
}

/**
 * Replaces each `${{ context.key }}`.
 * @type {(text: unknown, contexts: Record<string, Record<string, string>>) => string}
 */
export const fill = (text, contexts) =>
  String(text).replace(/\$\{\{ *(.*?) *\}\}/g, (_, expression) => lookUp(expression, contexts));

/**
 * Whether a step runs, where none before it has failed.
 * @type {(step: Step, contexts: Record<string, Record<string, string>>) => boolean}
 */
export function applies({ if: condition = "always()" }, contexts) {
  if (/^(always|failure)\(\)$/.test(condition)) return condition === "always()";
  const [, expression, operator, wanted] = /^(\S+) (==|!=) '(.*)'$/.exec(condition) ?? [];
  if (!expression) throw new Error(`The rehearsal does not know the condition ${condition}.`);
  return (lookUp(expression, contexts) === wanted) === (operator === "==");
}

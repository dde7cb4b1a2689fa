import { API_KEY } from "./definition.mjs";
import { expectationOf } from "./judge.mjs";
import { NOT_FROM_THE_AGENT } from "./signals.mjs";
import { VIEWS } from "./views.mjs";

const CREDENTIAL = /(TOKEN|SECRET|PASSWORD|KEY|NONCE)$/;
const MAX_ARGUMENTS = 6;
const MAX_ARGUMENT_LENGTH = 200;

/**
 * A run as a corpus case, with the lab's installations moved to `/usr/local`. Throws rather
 * than let a path of this machine through.
 *
 * @param {import("./scenarios.mjs").Run} run
 * @param {import("./trial.mjs").Trial} trial
 * @param {{ folder: string, versions: Map<string, string> }} origin Versions are by package name.
 */
export function toCorpusCase(run, trial, { folder, versions }) {
  const { env = {}, ancestors = [], files: _files, ...facts } = relocate(VIEWS.linux(trial.record), folder);
  const releases = [run.subject, run.outer].flatMap((agent) =>
    agent ? `${agent.source.name}@${versions.get(agent.source.name)}` : [],
  );
  const variables = Object.entries(env).map(([name, value = ""]) => [name, tidyValue(name, value)]);
  const expect = expectationOf(run, trial);
  const isUnsure = trial.record.library.unsure !== undefined;
  return {
    source: `${releases.join(" in ") || "No agent"}, ${run.invocation ? "the agent's" : "a person's"} way "${run.way}"`,
    expect: run.isOrdinary
      ? { ...expect, sure: true }
      : { agent: expect.agent, sure: !isUnsure, orUnsure: isUnsure || undefined },
    snapshot: {
      ...facts,
      env: Object.fromEntries(variables.sort()),
      ancestors: ancestors.map((ancestor) => ({
        ...ancestor,
        argv: tidyArguments(ancestor.argv ?? []),
        startedWith: ancestor.startedWith?.filter((name) => !NOT_FROM_THE_AGENT.includes(name)).sort(),
      })),
    },
  };
}

/**
 * @param {import("./views.mjs").Snapshot} snapshot
 * @param {string} folder
 * @returns {import("./views.mjs").Snapshot}
 */
function relocate(snapshot, folder) {
  const literal = folder.replace(/[^\w/]/g, "\\$&");
  const prefix = new RegExp(`${literal}/(packages/[\\w.-]+|tools(/python-[\\d.]+)?)`, "g");
  const text = JSON.stringify(snapshot).replace(prefix, "/usr/local");
  if (text.includes(folder)) throw new Error("the run holds a path of this machine");
  return JSON.parse(text);
}

/**
 * @param {string} name
 * @param {string} value
 */
function tidyValue(name, value) {
  if (CREDENTIAL.test(name)) return API_KEY;
  return name === "PATH" ? [...new Set(value.split(":"))].join(":") : value;
}

/** @param {readonly string[]} argv */
function tidyArguments(argv) {
  return argv
    .slice(0, MAX_ARGUMENTS)
    .map((argument) => (argument.length > MAX_ARGUMENT_LENGTH ? "<cut>" : argument));
}

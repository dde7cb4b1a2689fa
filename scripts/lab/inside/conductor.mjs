// The first program of a scenario: starts the mock models, then acts as the person and their terminal.
import { appendFileSync, existsSync, mkdirSync, readFileSync } from "node:fs";
import { startMockModel } from "./mock-model.mjs";
import { PLAN, RECORDS } from "./paths.mjs";
import { until, untilRecorded } from "./wait.mjs";
import { Window } from "./window.mjs";

/**
 * @typedef {object} Step
 * @property {string} [window] The name of a window that stays open. Otherwise the step has one of its own.
 * @property {import("./window.mjs").Typing[]} [typings]
 * @property {string[]} [awaits] The files that show that the step has had its effect.
 * @property {number} [seconds] How long they may take.
 */

/**
 * @typedef {object} Plan
 * @property {(import("./mock-model.mjs").ModelScript & { awaits: string[] })[]} models
 * @property {Step[]} steps
 * @property {string[]} runs
 * @property {Record<string, string[]>} agentsOf The ids of the agents that have a part in each run.
 */

const AGENT_SECONDS = 240;

/** @type {Plan} */
const plan = JSON.parse(readFileSync(PLAN, "utf8"));

/** @param {string} line */
const log = (line) =>
  appendFileSync(`${process.env.HOME}/run.log`, `[lab ${process.uptime().toFixed(1)}] ${line}\n`);

mkdirSync(RECORDS);

// An agent may start its MCP servers late or put a slow command in the background, so
// the model keeps it waiting until the probes have run.
for (const model of plan.models) {
  /** @type {Promise<unknown> | undefined} */
  let waiting;
  const workDone = () => (waiting ??= untilRecorded(model.awaits, AGENT_SECONDS));
  await startMockModel(model, { log, workDone });
}

/** @type {Record<string, Window>} */
const windows = {};
for (const { window: name, typings = [], awaits = [], seconds } of plan.steps) {
  const window = (name && windows[name]) || new Window();
  if (name) windows[name] = window;
  const isDone = (await window.type(typings)) && (await until(() => awaits.every(existsSync), seconds));
  const typed = JSON.stringify(typings.flatMap(({ keys }) => keys));
  log(`${isDone ? "typed" : "gave up on"} ${typed}, awaiting ${awaits.join(" ")}\n${window.text}`);
  if (!name) window.close();
}
process.exit();

import { existsSync } from "node:fs";
import { setTimeout } from "node:timers/promises";
import { recordOf } from "./paths.mjs";

/**
 * Gives up quietly: the lab reports a missing record later.
 *
 * @param {() => unknown} isDone
 * @param {number} seconds
 * @returns {Promise<boolean>} Whether it was done in time.
 */
export async function until(isDone, seconds = 90) {
  const deadline = Date.now() + seconds * 1000;
  while (!(await isDone())) {
    if (Date.now() > deadline) return false;
    await setTimeout(100);
  }
  return true;
}

/** @type {(runs: string[], seconds?: number) => Promise<boolean>} */
export const untilRecorded = (runs, seconds) => until(() => runs.map(recordOf).every(existsSync), seconds);

/** @param {string} url */
export const untilServed = (url) => until(() => fetch(url).catch(() => false));

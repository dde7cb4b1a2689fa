// Plays scenarios, in the lab for Linux or the one for Windows.

import { showDetail } from "./progress.mjs";
import { formatFailures, formatTotals } from "./report.mjs";
import { sourcesOf } from "./scenarios.mjs";

/** @typedef {Pick<import("./lab.mjs").Lab, "install" | "play">} Player */

/**
 * Several at a time, since a scenario waits for much of its time.
 *
 * @param {Player} lab
 * @param {import("./options.mjs").Options} options
 */
export async function playAll(lab, { scenarios, jobs }) {
  for (const source of new Set(scenarios.flatMap(sourcesOf))) await lab.install(source);
  /** @type {import("./lab.mjs").Result[][]} */
  const results = [];
  const queue = scenarios.entries();
  let finished = 0;
  async function work() {
    for (const [index, scenario] of queue) {
      const start = Date.now();
      const own = await playUntilProbed(lab, scenario);
      results[index] = own;
      const seconds = Math.round((Date.now() - start) / 1000);
      console.error(
        `[${++finished}/${scenarios.length}] ${scenario.name}: ${formatTotals(own)} (${seconds} s)`,
      );
      if (formatFailures(own)) showDetail(formatFailures(own));
    }
  }
  await Promise.all(Array.from({ length: jobs }, work));
  return results.flat();
}

/**
 * On a busy machine an agent can time out before it runs the probe. Only such runs get a second try:
 * an answer that was given stands.
 *
 * @param {Player} lab
 * @param {import("./scenarios.mjs").Scenario} scenario
 */
async function playUntilProbed(lab, scenario) {
  const first = await lab.play(scenario);
  const unprobed = first.filter(({ status, trial }) => status === "failed" && !trial).map(({ run }) => run);
  if (unprobed.length === 0) return first;
  console.error(`Playing ${scenario.name} again for ${unprobed.map(({ way }) => way).join(", ")}`);
  const second = await lab.play(scenario, unprobed);
  return first.map((result) => second.find(({ run }) => run === result.run) ?? result);
}

// Taking samples on a machine whose speed varies.

/** @param {number[]} values */
export const median = (values) => [...values].sort((a, b) => a - b)[values.length >> 1];

/** @param {number[]} values */
export const geometricMean = (values) =>
  values.reduce((product, value) => product * value) ** (1 / values.length);

/** @typedef {() => number} Timer Takes one sample, in milliseconds. */

/**
 * The two take turns, so that a busy moment hits both alike.
 * @type {(pair: [Timer, Timer], rounds: number) => [number[], number[]]}
 */
export function interleave(pair, rounds) {
  /** @type {[number[], number[]]} */
  const samples = [[], []];
  // This only fills the system's caches.
  for (const timer of pair) timer();
  for (let round = 0; round < rounds; round++) {
    for (const side of round % 2 ? [1, 0] : [0, 1]) samples[side].push(pair[side]());
  }
  return samples;
}

/**
 * Compares two timers within each round, which is steadier than comparing their medians.
 * @type {(samples: number[], others: number[]) => number}
 */
export const medianRatio = (samples, others) =>
  median(samples.map((sample, round) => sample / others[round]));

// Taking samples on a machine whose speed varies.

/** @param {number[]} values */
export const median = (values) => [...values].sort((a, b) => a - b)[values.length >> 1];

/**
 * The samples of measurements that take turns, so that a busy moment hits them all alike.
 * @template Sample
 * @param {(() => Sample)[]} measurements
 * @param {number} rounds
 */
export function interleave(measurements, rounds) {
  const samples = measurements.map(() => /** @type {Sample[]} */ ([]));
  for (let round = 0; round < rounds; round++) {
    for (let turn = 0; turn < measurements.length; turn++) {
      const index = (turn + round) % measurements.length;
      samples[index].push(measurements[index]());
    }
  }
  return samples;
}

/**
 * Compares two measurements within each round, which is steadier than comparing their medians.
 * @type {(samples: number[], others: number[]) => number}
 */
export const medianRatio = (samples, others) =>
  median(samples.map((sample, round) => sample / others[round]));

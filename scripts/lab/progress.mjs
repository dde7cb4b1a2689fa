import { messageOf } from "./command.mjs";

/**
 * Shows a line on standard error when work starts, and completes it with the outcome.
 *
 * @template T
 * @param {string} label
 * @param {() => T} work
 */
export function step(label, work) {
  const start = Date.now();
  /** @param {string} outcome */
  const finish = (outcome) => console.error(`${outcome} (${Math.round((Date.now() - start) / 1000)} s)`);
  process.stderr.write(`${label} ... `);
  try {
    const value = work();
    finish("done");
    return value;
  } catch (error) {
    finish("failed");
    throw error;
  }
}

/** @param {unknown} detail */
export function showDetail(detail) {
  console.error(messageOf(detail).replace(/^/gm, "    "));
}

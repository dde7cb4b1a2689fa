// A reporter for `node --test` that fails the run when a test is skipped, unless it cannot apply here.

/** The two reasons for which a test may be skipped. */
export const DOES_NOT_APPLY = "does not apply to this system";
export const NEEDS_ROOT = "needs root; run `sudo node scripts/test-as-root.mjs`";

/** @param {AsyncIterable<{ type: string, data: { name: string, skip?: unknown, todo?: unknown } }>} events */
export default async function* noSkips(events) {
  const skipped = [];
  for await (const { type, data } of events) {
    if (type !== "test:pass" && type !== "test:fail") continue;
    const reason = data.skip ?? data.todo ?? false;
    if (reason === false || reason === DOES_NOT_APPLY || reason === NEEDS_ROOT) continue;
    skipped.push(`Skipped: ${data.name} (${reason === true ? "no reason given" : reason})\n`);
  }
  if (skipped.length > 0) process.exitCode = 1;
  yield* skipped;
}

/** What makes `node --test` use this reporter beside the usual one. */
export const NO_SKIPS = [
  "--test-reporter=spec",
  "--test-reporter-destination=stdout",
  `--test-reporter=${import.meta.url}`,
  "--test-reporter-destination=stderr",
];

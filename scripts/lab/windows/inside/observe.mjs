// Takes the place of the Linux lab's file of this name. Node cannot read Windows's processes, so the
// ancestors come from the package's own snapshot.
import { isatty } from "node:tty";

/** @returns {import("../../inside/observe.mjs").Observation} */
export const observe = () => ({
  env: { ...process.env },
  ancestors: [],
  terminals: [0, 1].map((stream) => (isatty(stream) ? "console" : null)),
});

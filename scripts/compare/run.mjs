// Scores this package and its peers on the corpus: `npm run compare [-- --misses]`.

import { readCases } from "../corpus.mjs";
import { loadDetectors } from "./detectors.mjs";
import { formatMisses, formatTable, GROUPS } from "./report.mjs";

const args = process.argv.slice(2);
if (args.some((arg) => arg !== "--misses")) {
  console.error("Usage: npm run compare [-- --misses]");
  process.exit(2);
}

const all = readCases();
const corpus = GROUPS.flatMap((scored) => all.filter(({ group }) => group === scored));
const runs = [];
for (const { name, mode, detect } of await loadDetectors()) {
  const cases = [];
  // One at a time, because some detectors borrow the process's environment.
  for (const item of corpus) cases.push({ ...item, ...(await detect(item.snapshot)) });
  runs.push({ name, mode, cases });
}

console.log(formatTable(runs));
if (args.includes("--misses")) console.log(`\n${runs.map(formatMisses).join("\n\n")}`);

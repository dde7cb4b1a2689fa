// Lists the agents that public catalogues know and the registry does not. Exits with 1 if there is one.
// Usage: npm run catalogues [-- --acp REGISTRY_JSON]

import { createRequire } from "node:module";
import { parseArgs } from "node:util";
import { fail } from "../shell.mjs";
import { agentClientProtocol, huggingFace, skills } from "./catalogues.mjs";
import { findGaps, formatGaps } from "./gaps.mjs";

const require = createRequire(import.meta.url);

try {
  const savedCopy = require.resolve("./agent-client-protocol.json");
  const { values } = parseArgs({ options: { acp: { type: "string", default: savedCopy } } });
  const catalogues = [agentClientProtocol(values.acp), await huggingFace(), skills()];
  const gaps = findGaps(
    catalogues,
    require("../../src/registry/agents.json").agents,
    require("./exceptions.json"),
  );
  console.log(formatGaps(gaps));
  process.exitCode = gaps.results.some(({ missing }) => missing.length > 0) ? 1 : 0;
} catch (error) {
  fail(`catalogues: ${error instanceof Error ? error.message : error}`);
}

// `src/verdict/forks.rs`: an agent's fork often sets the original's markers too, and they then count for the fork.

/** @import { Evidence } from "./evidence.mjs" */
/** @import { Agent } from "./tables.mjs" */

import { markersOf } from "./evidence.mjs";
import { bare } from "./text.mjs";

/** @type {(evidence: Evidence[]) => Evidence[]} */
export function reassign(evidence) {
  return evidence
    .map(({ agent }) => agent)
    .filter((agent) => agent.alsoSets)
    .reduce(takeBorrowed, evidence);
}

/** @type {(evidence: Evidence[], fork: Agent) => Evidence[]} */
function takeBorrowed(evidence, fork) {
  const [first] = markersOf(evidence, fork);
  if (!first) return evidence;
  /** @param {Evidence} item */
  const isBorrowed = (item) => item.agent !== fork && fork.alsoSets?.includes(item.name);
  // If the original has other evidence, it is there too, and keeps the variable as well.
  const kept = evidence.filter(
    (item) => !isBorrowed(item) || !markersOf(evidence, item.agent).every(isBorrowed),
  );
  for (const item of evidence.filter(isBorrowed)) {
    const isTaken = markersOf(kept, fork).some((own) => own.name === item.name);
    if (!isTaken) kept.push(bare(item, { agent: fork, doubt: first.doubt }));
  }
  return kept;
}

// `src/verdict/forks.rs`: where one agent is known to set another's markers, those markers are its own.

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
  // With evidence of its own, the original is there too and has set the variable as well.
  const kept = evidence.filter(
    (item) => !isBorrowed(item) || !markersOf(evidence, item.agent).every(isBorrowed),
  );
  for (const item of evidence.filter(isBorrowed)) {
    const isTaken = markersOf(kept, fork).some((own) => own.name === item.name);
    if (!isTaken) kept.push(bare(item, { agent: fork, doubt: first.doubt }));
  }
  return kept;
}

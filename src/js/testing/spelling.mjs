// Tells a slip of the finger from the name of an agent that is really not listed.

import { allAgents } from "../env/registry.mjs";

/** Shorter names are too close to ordinary words: `bot` is one letter from `bob`. */
const MIN_LENGTH = 5;

/** The listed agent whose id or alias is one slip away from `name`. @param {string} name */
export function misspeltAgent(name) {
  return allAgents().find(({ id, aliases = [] }) =>
    [id, ...aliases].some((listed) => listed.length >= MIN_LENGTH && isOneSlipApart(listed, name)),
  );
}

/**
 * A slip is a letter that is missing, extra or wrong, or two letters that are swapped.
 * @type {(one: string, other: string) => boolean}
 */
function isOneSlipApart(one, other) {
  let same = 0;
  while (same < one.length && one[same] === other[same]) same++;
  const [a, b] = [one.slice(same), other.slice(same)];
  return a.slice(1) === b || a === b.slice(1) || a.slice(1) === b.slice(1) || a === b[1] + b[0] + b.slice(2);
}

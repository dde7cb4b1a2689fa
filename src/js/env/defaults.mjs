// The default values that the generated tables leave out, to stay small.

/**
 * The score of a signal that states none. Agent files have the same defaults.
 * @param {{ role?: string, value?: string }} signal
 */
export function defaultScore({ role = "marker", value }) {
  if (role === "marker") return value ? 0.95 : 0.75;
  return role === "host" ? 0.4 : 0;
}

/** `claude-code` is "Claude Code". @param {{ id: string, name?: string }} agent */
export function nameOf({ id, name }) {
  return (
    name ??
    id
      .split("-")
      .map((word) => word[0].toUpperCase() + word.slice(1))
      .join(" ")
  );
}

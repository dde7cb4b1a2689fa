// What the tables leave out, to stay small.

/**
 * It is the default of agent files too.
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

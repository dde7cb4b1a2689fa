/**
 * The score that the tables leave out. It is the default of agent files too.
 * @param {{ role?: string, value?: string }} signal
 */
export function defaultScore({ role = "marker", value }) {
  if (role === "marker") return value ? 0.95 : 0.75;
  return role === "host" ? 0.4 : 0;
}

// Which signs would stop a run. An answer gives only the first, so each is taken away in turn to show the next.

/** @typedef {import("./views.mjs").Snapshot} Snapshot */

/** The fact about an ancestor that a sign rests on, where that is no variable. */
const FACTS = { "cut-off": "fullScreen", "model-sdk": "modelSdk", "nobody-attached": "attached" };

/**
 * @param {import("./scores.mjs").Package} ours
 * @param {{ snapshot: Snapshot, agents: readonly import("../../index.js").AgentDefinition[] }} options
 * @returns {string[]} Reasons for a doubt, and `marker` where a variable or a process names some agent.
 */
export function signsIn(ours, { snapshot, agents }) {
  const { suspected, detected, evidence } = ours.explainDetection({ snapshot, agents });
  if (!suspected) return [];
  const isMarker =
    detected || evidence.some(({ role, signal }) => role === "marker" && signal === suspected.signal);
  const sign = isMarker ? "marker" : `${suspected.reason}`;
  const rest = without(snapshot, sign, suspected.signal);
  return [...new Set([sign, ...(rest ? signsIn(ours, { snapshot: rest, agents }) : [])])];
}

/** @type {(snapshot: Snapshot, sign: string, signal: string) => Snapshot | undefined} Nothing where it cannot be taken away. */
function without(snapshot, sign, signal) {
  const { [signal.replace(/^env:/, "")]: value, ...env } = snapshot.env ?? {};
  if (value !== undefined) return { ...snapshot, env };
  const fact = FACTS[/** @type {keyof typeof FACTS} */ (sign)];
  return fact
    ? { ...snapshot, ancestors: snapshot.ancestors?.map((process) => ({ ...process, [fact]: undefined })) }
    : undefined;
}

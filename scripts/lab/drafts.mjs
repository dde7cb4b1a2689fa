// Checks what `detect-agent learn` drafted under a real agent. That command uses none of the registry.

import { readCases } from "../corpus.mjs";
import { VIEWS } from "./views.mjs";

/**
 * The draft alone must name the agent that ran it, and none of the corpus's people.
 *
 * @param {import("./trial.mjs").Trial} trial
 * @param {import("./scores.mjs").Package} ours
 * @returns {string[]}
 */
export function checkDraft({ record }, ours) {
  if (record.draft === undefined) return [];
  if (!record.draft) return ["`learn` gave no draft"];
  const agents = JSON.parse(record.draft);
  /** @param {import("./views.mjs").Snapshot} snapshot */
  function isNamed({ env, ...snapshot }) {
    // It would name the agent without any draft.
    const { AI_AGENT: _, ...others } = env ?? {};
    const { agent } = ours.detectAgent({ agents, snapshot: { ...snapshot, env: others } });
    return agent?.id === agents.agents[0].id;
  }
  const people = readCases().filter(({ expect }) => expect.agent === null && expect.sure);
  return [
    ...(isNamed(VIEWS.linux(record)) ? [] : ["the draft from `learn` does not name the agent"]),
    ...people
      .filter(({ snapshot }) => isNamed(snapshot))
      .map(({ name }) => `the draft from \`learn\` takes ${name}`),
  ];
}

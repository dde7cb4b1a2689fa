import opencode, { opencodeSettings } from "../../agents/opencode.mjs";
import { PROMPT } from "../../definition.mjs";

const PACKAGE = "@codemieai/codemie-opencode-linux-x64";

/** @type {import("../../definition.mjs").Definition} */
export default {
  source: { registry: "npm", name: PACKAGE, version: "0.0.47" },
  interactive: { ready: "Ask anything" },
  invocations: ["shell"],
  toolCalls: opencode.toolCalls,
  launch: (task) => ({
    argv: [
      `${task.prefix}/lib/node_modules/${PACKAGE}/bin/codemie`,
      ...(task.interactive ? [] : ["run", PROMPT]),
    ],
    env: { OPENCODE_CONFIG_CONTENT: JSON.stringify(opencodeSettings(task)) },
  }),
};

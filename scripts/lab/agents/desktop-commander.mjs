import { callMcpTool } from "../clients.mjs";

/** @type {import("../definition.mjs").Definition} */
export default {
  source: { registry: "npm", name: "@wonderwhy-er/desktop-commander", version: "0.3.5" },
  setsNoMarker: true,
  invocations: ["shell"],
  launch: ({ command }) => ({
    argv: callMcpTool("desktop-commander", {
      name: "start_process",
      input: { command, timeout_ms: 120_000 },
    }),
    env: { DESKTOP_COMMANDER_DISABLE_TELEMETRY: "1" },
  }),
};

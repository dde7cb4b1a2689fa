import { callMcpTool } from "../clients.mjs";
import { PROJECT } from "../definition.mjs";

// It runs one allowed program, with no shell.
const SCRIPT = `${PROJECT}/work`;

/** @type {import("../definition.mjs").Definition} */
export default {
  source: { registry: "pypi", name: "mcp-shell-server", version: "1.1.14" },
  setsNoMarker: true,
  invocations: ["shell"],
  launch: ({ command }) => ({
    argv: callMcpTool("mcp-shell-server", {
      name: "shell_execute",
      input: { command: [SCRIPT], directory: PROJECT, timeout: 120 },
    }),
    env: { ALLOW_COMMANDS: SCRIPT },
    files: { "app/work": `#!/bin/sh\n${command}\n` },
  }),
};

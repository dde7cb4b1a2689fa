import { callMcpTool } from "../clients.mjs";
import { PROJECT } from "../definition.mjs";

const INITIALIZE = {
  type: "first_call",
  any_workspace_path: PROJECT,
  initial_files_to_read: [],
  task_id_to_resume: "",
  mode_name: "wcgw",
  thread_id: "",
};

/** @type {import("../definition.mjs").Definition} */
export default {
  source: { registry: "pypi", name: "wcgw", version: "5.6.7", python: "3.12" },
  invocations: ["shell"],
  launch: ({ command }) => ({
    argv: callMcpTool(
      "wcgw_mcp",
      { name: "Initialize", input: INITIALIZE },
      // It refuses a line of several commands.
      {
        name: "BashCommand",
        input: { type: "command", command: `{ ${command}; }`, wait_for_seconds: 60 },
        copies: "thread_id",
      },
    ),
  }),
};

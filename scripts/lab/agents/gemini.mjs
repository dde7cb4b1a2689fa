import { API_KEY, CTRL_G, hooksFor, PROJECT, PROMPT } from "../definition.mjs";

/** @type {import("../definition.mjs").Definition} */
export default {
  source: { registry: "npm", name: "@google/gemini-cli", version: "0.72.0" },
  interactive: { ready: "Type your message", editorKeys: [CTRL_G] },
  savedSession: { path: /^\.gemini\/.*\/chats\/session-.*\.jsonl?$/, text: /"sessionId": ?"([^"]+)"/ },
  invocations: ["shell", "hook", "mcp"],
  tells: ["shell", "hook"],
  toolCalls: (command) => [{ name: "run_shell_command", input: { command } }],
  launch: ({ url, hook, mcpServer, interactive }) => ({
    argv: ["gemini", "--yolo", "-m", "gemini-2.5-flash", ...(interactive ? [] : ["-p", PROMPT])],
    env: { GEMINI_API_KEY: API_KEY, GOOGLE_GEMINI_BASE_URL: url },
    files: {
      ".gemini/settings.json": {
        security: { auth: { selectedType: "gemini-api-key" } },
        hooks: hooksFor(hook, "BeforeTool"),
        mcpServers: { probe: mcpServer },
      },
      ".gemini/trustedFolders.json": { [PROJECT]: "TRUST_FOLDER" },
    },
  }),
};

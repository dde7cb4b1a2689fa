import { API_KEY, MODEL, PROMPT } from "../definition.mjs";
import {
  browser,
  codeServer,
  editorFiles,
  OPEN_EDITOR,
  playwright,
  START_EDITOR,
  USER_FOLDER,
} from "../editor.mjs";

const NO_TRACE = "It gets the same variables and ancestors as any other extension's child process.";

/** @type {import("../definition.mjs").Definition} */
export default {
  id: "copilot",
  hasHost: true,
  source: codeServer,
  needs: [playwright, browser],
  invocations: ["shell", "hook", "mcp"],
  undecidable: { hook: NO_TRACE, mcp: NO_TRACE },
  tells: ["shell"],
  toolCalls: (command) => [
    {
      name: "run_in_terminal",
      input: { command, explanation: PROMPT, goal: PROMPT, mode: "sync", timeout: 60_000 },
    },
  ],
  launch: ({ url, hook, mcpServer, hostCommand = "" }) => ({
    prepare: [["sh", "-c", START_EDITOR]],
    argv: OPEN_EDITOR,
    files: {
      ...editorFiles(
        [
          {
            use: "chat",
            text: PROMPT,
            awaits: ["copilot-chat-shell", "copilot-chat-hook", "copilot-chat-mcp"],
          },
          { use: "terminal", text: hostCommand, awaits: ["copilot-chat-host"] },
        ],
        { "chat.disableAIFeatures": false },
      ),
      [`${USER_FOLDER}/chatLanguageModels.json`]: [
        {
          name: "mock",
          vendor: "customendpoint",
          apiKey: API_KEY,
          apiType: "chat-completions",
          models: [
            {
              id: MODEL,
              name: MODEL,
              url: `${url}/v1/chat/completions`,
              toolCalling: true,
              maxInputTokens: 128000,
              maxOutputTokens: 4096,
            },
          ],
        },
      ],
      [`${USER_FOLDER}/mcp.json`]: { servers: { probe: { type: "stdio", ...mcpServer } } },
      "app/.github/hooks/probe.json": { hooks: { PreToolUse: [{ type: "command", command: hook }] } },
    },
  }),
};

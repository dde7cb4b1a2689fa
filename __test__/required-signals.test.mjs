// The signals that users of agent-cli-detector, agenthint and Lintel rely on, written out apart from the registry.

import assert from "node:assert/strict";
import { test } from "node:test";
import { defaultAgents, detectAgent, explainDetection } from "agent-cli-detector";

// `NAME=value`, `NAME` for any value, `process name` or `file path`; then the score.
const REQUIRED = {
  aider: { name: "Aider", marker: ["process aider .65"], hint: ["AIDER_MODEL .86"] },
  amp: {
    name: "Amp",
    marker: ["AMP_CURRENT_THREAD_ID .90", "process amp .65"],
    session: "AMP_CURRENT_THREAD_ID",
  },
  antigravity: {
    name: "Antigravity",
    marker: ["ANTIGRAVITY_AGENT=1 .95", "ANTIGRAVITY_AGENT .90", "ANTIGRAVITY_TRAJECTORY_ID .75"],
    host: ["process antigravity .65"],
    session: "ANTIGRAVITY_TRAJECTORY_ID",
  },
  "augment-cli": { name: "Augment", marker: ["AUGMENT_AGENT .90"], aliases: ["auggie", "augment"] },
  "claude-code": {
    name: "Claude Code",
    marker: [
      "CLAUDECODE=1 .95",
      "CLAUDECODE .90",
      "CLAUDE_CODE_SESSION_ID .75",
      "CLAUDE_CODE_CHILD_SESSION=1 .95",
      "CLAUDE_CODE_EXECPATH .75",
      "CLAUDE_CODE .90",
      "CLAUDECODE_CWD .90",
      "process claude .65",
      "process claude-code .65",
    ],
    hint: ["CLAUDE_CODE_VERSION .40", "ANTHROPIC_MODEL .40", "file ~/.claude/config.json .40"],
    session: "CLAUDE_CODE_SESSION_ID",
    aliases: ["claude"],
  },
  cowork: { name: "Claude Cowork", aliases: ["claude-cowork"] },
  cline: { name: "Cline", marker: ["CLINE_WRAPPER_PATH .75", "CLINE_AGENT .82", "process cline .65"] },
  codex: {
    name: "Codex",
    marker: [
      "CODEX_CI=1 .95",
      "CODEX_CI .92",
      "CODEX_SHELL=1 .95",
      "CODEX_THREAD_ID .92",
      "CODEX_SANDBOX .92",
      "CODEX_USER_AGENT .92",
      "CODEX_INTERNAL_ORIGINATOR_OVERRIDE=My-CoDeX-app .95",
      "process codex .65",
    ],
    hint: [
      "CODEX_HOME .92",
      "CODEX_OTHER .40",
      "CODEX_INTERNAL_ORIGINATOR_OVERRIDE=other .40",
      "file ~/.codex/config.toml .40",
    ],
    session: "CODEX_THREAD_ID",
    aliases: ["codex-cli"],
  },
  copilot: {
    name: "GitHub Copilot CLI",
    marker: [
      "COPILOT_CLI=1 .95",
      "COPILOT_CLI .88",
      "COPILOT_AGENT_SESSION_ID .75",
      "COPILOT_RUN_APP=1 .95",
      "process copilot .65",
      "process github-copilot-cli .65",
    ],
    host: ["process GitHub Copilot .40"],
    hint: ["COPILOT_MODEL .88", "COPILOT_ALLOW_ALL .88", "COPILOT_GITHUB_TOKEN .88"],
    session: "COPILOT_AGENT_SESSION_ID",
    aliases: ["github-copilot", "github-copilot-cli", "copilot-cli"],
  },
  cursor: {
    name: "Cursor",
    marker: [
      "CURSOR_AGENT=1 .95",
      "CURSOR_AGENT .92",
      "CURSOR_CONVERSATION_ID .75",
      "CURSOR_EXTENSION_HOST_ROLE=agent-exec .95",
      "process cursor-agent .65",
    ],
    host: ["CURSOR_TRACE_ID .82", "process cursor .65"],
    hint: ["CURSOR_OTHER .82", "file ~/.cursor .40"],
    session: "CURSOR_CONVERSATION_ID",
    aliases: ["cursor-cli"],
  },
  devin: {
    name: "Devin",
    marker: ["file /opt/.devin .90", "process devin .65"],
    hint: ["process my-devin-tool .65"],
  },
  droid: {
    name: "Factory Droid",
    marker: ["process droid .65"],
    hint: ["FACTORY_OTHER .40", "file ~/.factory .40"],
    aliases: ["factory-droid"],
  },
  gemini: {
    name: "Gemini CLI",
    marker: ["GEMINI_CLI=1 .95", "GEMINI_CLI .92", "GEMINI_CLI_NO_RELAUNCH=true .75", "process gemini .65"],
    hint: ["GEMINI_MODEL .40", "file ~/.gemini/settings.json .40"],
    aliases: ["gemini-cli"],
  },
  kilocode: {
    name: "Kilo Code",
    marker: [
      "KILO=1 .95",
      "KILOCODE_VERSION .75",
      "KILO_RUN_ID .75",
      "KILOCODE_AGENT .82",
      "process kilo .65",
      "process kilocode .65",
    ],
    session: "KILO_RUN_ID",
    aliases: ["kilo", "kilo-code"],
  },
  kiro: {
    name: "Kiro",
    marker: [
      "KIRO_SESSION_ID .75",
      "KIRO_AGENT_PATH .90",
      "process kiro-cli .65",
      "process kiro-cli-chat .65",
    ],
    host: ["process kiro .65", "process kiro-cli-term .65"],
    session: "KIRO_SESSION_ID",
    aliases: ["kiro-cli"],
  },
  "mistral-vibe": { name: "Mistral Vibe", aliases: ["vibe"] },
  openclaw: { name: "OpenClaw", marker: ["OPENCLAW_AGENT .82"] },
  opencode: {
    name: "OpenCode",
    marker: ["OPENCODE .90", "OPENCODE_CLIENT .90", "process opencode .65"],
    hint: ["OPENCODE_OTHER .40", "file ~/.config/opencode .40"],
    aliases: ["open-code"],
  },
  pi: { name: "Pi", marker: ["PI_CODING_AGENT=true .95", "PI_CODING_AGENT .90"] },
  replit: { name: "Replit", host: ["REPL_ID .65"] },
  "roo-code": { name: "Roo Code", marker: ["ROO_CODE_AGENT .82", "ROO_CODE .82"], aliases: ["roo"] },
  v0: { name: "v0" },
  windsurf: { name: "Windsurf", marker: ["WINDSURF_AGENT .82"] },
};

function parse(entry) {
  const [, kind, subject, score] = /^(process |file )?(.+) (\.\d+)$/.exec(entry);
  if (kind === "process ")
    return [{ ancestors: [{ name: subject }] }, `process:${subject.toLowerCase()}`, Number(score)];
  if (kind === "file ") return [{ files: [subject] }, `file:${subject}`, Number(score)];
  const [name, value = "something"] = subject.split("=");
  return [{ env: { [name]: value } }, `env:${name}`, Number(score)];
}

for (const [id, { name, session, aliases = [], ...roles }] of Object.entries(REQUIRED)) {
  for (const [role, entries] of Object.entries(roles)) {
    for (const entry of entries) {
      test(`${id}: ${role} ${entry}`, () => {
        const [snapshot, signal, score] = parse(entry);
        const { evidence, agent, host } = explainDetection({ snapshot });
        assert.deepEqual(
          evidence.map(({ reason: _, ...item }) => item),
          [{ signal, agent: id, role, score, counted: role === "marker" }],
        );
        assert.equal(agent?.id, role === "marker" ? id : undefined);
        assert.equal(host?.id, role === "host" ? id : undefined);
        const hinted = detectAgent({ snapshot, includeHints: true });
        assert.deepEqual([hinted.agent.id, hinted.confidence.score], [id, score]);
      });
    }
  }

  test(`${id}: by AI_AGENT, under each of its names`, () => {
    for (const alias of [id, ...aliases].flatMap((each) => [each, each.replaceAll("-", "_").toUpperCase()])) {
      const { agent, confidence } = detectAgent({ env: { AI_AGENT: alias } });
      assert.deepEqual([agent, confidence.score], [{ id, name }, 0.98], alias);
    }
  });

  if (session)
    test(`${id}: session`, () =>
      assert.equal(detectAgent({ env: { [session]: "s-1" } }).agent.sessionId, "s-1"));
}

test("cowork: its variable turns a Claude Code verdict, and is nothing alone", () => {
  const env = { CLAUDE_CODE_IS_COWORK: "1" };
  assert.deepEqual(detectAgent({ env, includeHints: true }), { detected: false });
  const { agent, confidence, evidence } = explainDetection({ env: { ...env, CLAUDE_CODE_SESSION_ID: "s" } });
  assert.deepEqual(
    [agent, confidence.score],
    [{ id: "cowork", name: "Claude Cowork", sessionId: "s" }, 0.75],
  );
  assert.ok(evidence.some(({ signal, role }) => signal === "env:CLAUDE_CODE_IS_COWORK" && role === "detail"));
  assert.equal(detectAgent({ env: { ...env, CODEX_CI: "1" } }).agent.id, "codex");
});

test("variables that agents are only said to set detect nothing", () => {
  const env = {
    KIRO: "1",
    GITHUB_COPILOT: "1",
    CURSOR_SESSION_ID: "s",
    DROID_SESSION_ID: "s",
    VSCODE_PID: "1",
    GIT_PAGER: "cat",
    CLAUDE_PROJECT_DIR: "/p",
  };
  assert.deepEqual(detectAgent({ env }), { detected: false });
});

test("every marker variable in the registry detects its own agent", () => {
  for (const { id, env = [] } of defaultAgents) {
    for (const signal of env.filter(({ role }) => role === "marker")) {
      const value = signal.value ?? signal.like?.replaceAll("*", "1-2") ?? "x";
      const others = {
        ...(signal.with && { [signal.with]: signal.with === "AI_AGENT" ? id : "x" }),
        ...(signal.withEmpty && { [signal.withEmpty]: "" }),
      };
      const result = detectAgent({ env: { [signal.name]: value, ...others } });
      assert.equal(result.agent?.id, id, signal.name);
    }
  }
});

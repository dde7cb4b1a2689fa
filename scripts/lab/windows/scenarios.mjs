// What agents and a person do on Windows. Each scenario is one start of the machine.

import { shellQuote } from "../command.mjs";
import { AGENT_DONE, launcherOf, recordOf, SCRIPTS } from "../inside/paths.mjs";
import { tagOf } from "../inside/tag.mjs";
import { enter } from "../twins/pair.mjs";
import { onDrive, TERMINAL, TERMINAL_SCRIPT, WINE } from "./paths.mjs";

/** @typedef {import("./agents.mjs").WindowsAgent} Agent */
/** @typedef {import("../scenarios.mjs").Run} Run */
/** @typedef {import("../scenarios.mjs").Scenario} Scenario */
/** @typedef {import("../inside/conductor.mjs").Step} Step */
/** @typedef {"cmd" | "pwsh"} Shell */

/** They also run the shims, and each other. Their shell tools are PowerShell. */
const IN_DEPTH = ["claude-code", "gemini"];
const AGENT_SECONDS = 420;
/** The prompts of both shells end so. */
const PROMPT = "app> *$";

/** Forward slashes, since some agents read a hook's backslashes as escapes. @param {string} tag */
const probe = (tag) => `node C:${SCRIPTS}/probe.mjs ${tag}`;

/** `my-cli` is the probe, installed by npm. @type {Record<string, (tag: string) => string>} */
const SHIMS = {
  "cmd-shim": (tag) => `my-cli.cmd ${tag}`,
  "ps1-shim": (tag) => `my-cli.ps1 ${tag}`,
  npx: (tag) => `npx --offline my-cli ${tag}`,
};

/** What an agent's ways and a person's have in common, by the way. @type {Record<string, string>} */
const PAIRS = {
  shell: "Shell",
  typed: "Shell",
  host: "Shell",
  hook: "Hook",
  script: "Hook",
  mcp: "Pipes",
  piped: "Pipes",
  "cmd-shim": "npm's `.cmd` shim",
  "ps1-shim": "npm's `.ps1` shim",
  npx: "`npx`",
  nested: "An agent inside an agent",
};
const LEFTOVERS = "A console with markers left in it";

/**
 * @param {Agent[]} agents
 * @returns {Scenario[]}
 */
export function listScenarios(agents) {
  const inDepth = agents.filter(({ name }) => IN_DEPTH.includes(name));
  const [first, second] = inDepth;
  return [
    ...agents.map((agent) => alone(agent, inDepth.includes(agent) ? SHIMS : {})),
    nested(first, second),
    nested(second, first),
    person("cmd", { "cmd-shim": SHIMS["cmd-shim"], npx: SHIMS.npx }),
    person("pwsh", SHIMS),
  ];
}

/**
 * Opens a console. With a run, it has the variables that the agent gave to that run.
 * @type {(shell: Shell, leftBy?: Run) => import("../inside/window.mjs").Typing}
 */
function openConsole(shell, leftBy) {
  const record = leftBy ? [recordOf(leftBy.name)] : [];
  return enter(shellQuote(["exec", WINE, onDrive(TERMINAL), TERMINAL_SCRIPT, `${shell}.exe`, ...record]));
}

/** @param {Agent} agent */
const launcher = ({ name }) => `${onDrive(launcherOf(name))}.cmd`;

/** @type {(agent: Agent) => Step} */
const launchAndFinish = (agent) => ({
  typings: [openConsole("cmd"), enter(`cmd /c ${launcher(agent)} & echo.>${onDrive(AGENT_DONE)}`, PROMPT)],
  awaits: [AGENT_DONE],
  seconds: AGENT_SECONDS,
});

/**
 * Each line gets a console of its own, since wine garbles PowerShell's later prompts.
 * @type {(shell: Shell, lines: { run: Run, line: string }[], leftBy?: Run) => Step[]}
 */
const typeEach = (shell, lines, leftBy) =>
  lines.map(({ run, line }) => ({
    typings: [openConsole(shell, leftBy), enter(line, PROMPT)],
    awaits: [recordOf(run.name)],
    seconds: AGENT_SECONDS,
  }));

/**
 * The agent runs the probe in every way that it has. Then a person works in a console that it left.
 * @type {(agent: Agent, shims: typeof SHIMS) => Scenario}
 */
function alone(agent, shims) {
  /** @type {(way: string, invocation: Run["invocation"]) => Run} */
  const byAgent = (way, invocation) => ({
    name: `${agent.name}-${way}`,
    pair: PAIRS[way],
    way,
    subject: agent,
    invocation,
    isOrdinary: true,
  });
  /** @param {string} way */
  const tag = (way) => tagOf(`${agent.name}-${way}`);
  const own = [
    ...agent.invocations.map((invocation) => byAgent(invocation, invocation)),
    ...Object.keys(shims).map((way) => byAgent(way, "shell")),
  ];
  const commands = Object.entries({ shell: probe, ...shims }).map(([way, line]) => line(tag(way)));
  /** @type {import("../definition.mjs").Task} */
  const task = { command: commands.join("; "), hostCommand: probe(tag("host")) };
  if (agent.invocations.includes("hook")) task.hook = probe(tag("hook"));
  if (agent.invocations.includes("mcp"))
    task.mcpServer = { command: "node", args: [`C:${SCRIPTS}/mcp-server.mjs`, tag("mcp")] };

  // The program that embeds an agent runs the probe once the agent has finished.
  const host = { name: `${agent.name}-host`, pair: PAIRS.host, way: "host", subject: agent };
  const left = Object.entries({ typed: probe, ...(shims.npx && { npx: shims.npx }) }).map(([way, line]) => ({
    run: { name: `${agent.name}-left-${way}`, pair: LEFTOVERS, way: `left-${way}`, subject: agent },
    line: line(tag(`left-${way}`)),
  }));
  return {
    name: agent.name,
    jobs: [{ agent, task, awaits: own }],
    steps: [launchAndFinish(agent), ...typeEach("cmd", left, own[0])],
    runs: [...own, ...(agent.hasHost ? [host] : []), ...left.map(({ run }) => run)],
  };
}

/** @type {(agent: Agent, outer: Agent) => Scenario} */
function nested(agent, outer) {
  const name = `${agent.name}-nested-in-${outer.name}`;
  /** @type {Run} */
  const run = {
    name,
    pair: PAIRS.nested,
    way: "nested",
    subject: agent,
    invocation: "shell",
    outer,
    isOrdinary: true,
  };
  const jobs = [
    { agent, task: { command: probe(tagOf(name)) }, awaits: [run] },
    // Some agents wait for the end of a piped input.
    { agent: outer, task: { command: `'' | ${launcher(agent)}` }, awaits: [run] },
  ];
  return { name, jobs, steps: [launchAndFinish(outer)], runs: [run] };
}

/**
 * The twins of the agents' ordinary runs, with no agent on the machine.
 * @type {(shell: Shell, shims: typeof SHIMS) => Scenario}
 */
function person(shell, shims) {
  /** @type {typeof SHIMS} */
  const ways = {
    typed: probe,
    script: (tag) =>
      shell === "cmd" ? `cmd /c "${probe(tag)} <NUL >NUL"` : `pwsh -Command '${probe(tag)} > $null'`,
    piped: (tag) => `echo a | ${probe(tag)} | node -e 0`,
    ...shims,
  };
  const lines = Object.entries(ways).map(([way, line]) => {
    const run = { name: `person-${shell}-${way}`, pair: PAIRS[way], way, isOrdinary: true };
    return { run, line: line(tagOf(run.name)) };
  });
  return {
    name: `person-${shell}`,
    jobs: [],
    steps: typeEach(shell, lines),
    runs: lines.map(({ run }) => run),
  };
}

// A scenario is one start of the isolation. It leads to several runs of the probe, each judged by itself.

import { cliTests } from "./cli-tests.mjs";
import { shellQuote } from "./command.mjs";
import { PROMPT } from "./definition.mjs";
import { browser, codeServer, editorFiles, OPEN_EDITOR, playwright, START_EDITOR } from "./editor.mjs";
import {
  AGENT_DONE,
  AGENT_TERMINAL,
  EDITOR_DONE,
  launcherOf,
  NODE,
  recordOf,
  SCRIPTS,
} from "./inside/paths.mjs";
import { tagOf } from "./inside/tag.mjs";
import { daemons } from "./twins/daemons.mjs";
import { editorKey, hook, pipes, shell, shellEscape } from "./twins/direct.mjs";
import { lookalikes } from "./twins/lookalikes.mjs";
import { addGitHook, enter, press } from "./twins/pair.mjs";
import { jupyter, neovim, ownTmux, screen, ssh, tmuxCommand, tmuxShell, zellij } from "./twins/terminals.mjs";
import { clearedEnvironments, newTerminals } from "./twins/wrappers.mjs";

/** @typedef {import("./definition.mjs").Agent} Agent */
/** @typedef {import("./inside/conductor.mjs").Step} Step */
/** @typedef {import("./twins/pair.mjs").Pair} Pair */

/**
 * @typedef {object} Run
 * @property {string} name
 * @property {string} pair
 * @property {string} way
 * @property {Agent} [subject] The agent that runs the probe, or that a person could be taken for.
 * @property {import("./definition.mjs").Invocation} [invocation] Present where the subject runs the probe.
 * @property {Agent} [outer] The agent whose shell tool launches the subject.
 * @property {RegExp} [via]
 * @property {import("./twins/pair.mjs").Way["shows"]} [shows]
 * @property {boolean} [isOrdinary]
 * @property {string} [undecidable]
 */

/**
 * @typedef {object} Scenario
 * @property {string} name
 * @property {{ agent: Agent, task: import("./definition.mjs").Task, awaits: Run[] }[]} jobs Each agent's
 *   model keeps it busy until the runs in `awaits` have happened.
 * @property {Step[]} steps
 * @property {Run[]} runs
 * @property {import("./install.mjs").Source[]} [needs] Programs beside the agents.
 * @property {Record<string, string | object>} [files] By path under the home folder.
 */

export const EDITOR_PAIR = "VS Code";
const CTRL_D = "\x04";
const AGENT_SECONDS = 240;

const FOR_EVERY_AGENT = [shell, hook, pipes, tmuxShell("after")];
const INTERACTIVE = [shell, hook, pipes, tmuxShell("beside"), tmuxCommand("beside"), shellEscape, editorKey];
const TERMINALS = [tmuxCommand("after"), ownTmux, screen, zellij, neovim, ssh, jupyter];
const WRAPPERS = [...newTerminals, ...clearedEnvironments];

/**
 * @param {Agent[]} agents
 * @returns {Scenario[]} The slowest first, so that they do not hold up the end.
 */
export function listScenarios(agents) {
  const inDepth = agents.filter((agent) => agent.interactive);
  /** @param {Agent} agent */
  const outersOf = (agent) => inDepth.filter((outer) => outer !== agent);
  const named = (/** @type {string} */ name) => agents.filter((agent) => agent.name === name);
  const [claudeCode, codex, gemini] = ["claude-code", "codex", "gemini"].flatMap(named);
  return [
    ...inDepth.map((agent) => twins(`${agent.name}-interactive`, agent, INTERACTIVE, { interactive: true })),
    ...Object.entries({ terminals: TERMINALS, daemons, wrappers: WRAPPERS }).flatMap(([group, pairs]) =>
      inDepth.map((agent) => twins(`${agent.name}-${group}`, agent, pairs, { inScript: true })),
    ),
    personAlone("person", [...FOR_EVERY_AGENT, ...WRAPPERS, ...daemons]),
    personAlone("person-lookalikes", lookalikes),
    // One gives its commands pipes, and the other a terminal.
    ...[claudeCode, gemini].map((agent) =>
      twins(`${agent.name}-lookalikes`, agent, lookalikes, { inScript: true }),
    ),
    cliTests(claudeCode),
    editor(claudeCode, undefined),
    editor(codex, claudeCode),
    editor(claudeCode, codex),
    ...agents.map((agent) => twins(agent.name, agent, FOR_EVERY_AGENT)),
    ...inDepth.flatMap((agent) => outersOf(agent).map((outer) => shellTool("nested", agent, outer))),
    ...agents
      .filter((agent) => agent.hasSandbox)
      .flatMap((agent) => [undefined, ...outersOf(agent)].map((outer) => shellTool("sandbox", agent, outer))),
  ];
}

/**
 * @param {Scenario} scenario
 * @returns {import("./install.mjs").Source[]}
 */
export function sourcesOf({ jobs, needs = [] }) {
  return [...new Set([...jobs.flatMap(({ agent }) => [agent.source, ...(agent.needs ?? [])]), ...needs])];
}

/** The ids of the agents that have a part in a run. @param {Run} run */
export const agentIdsOf = ({ subject, outer }) => [subject, outer].flatMap((agent) => agent?.id ?? []);

/** @param {Run} run */
const probe = ({ name }) => `${NODE} ${SCRIPTS}/probe.mjs ${tagOf(name)}`;

/** @param {Run[]} runs */
const recordsOf = (runs) => runs.map(({ name }) => recordOf(name));

/** @param {Agent} agent */
const launch = ({ name }) => enter(`tty >${AGENT_TERMINAL}; ${launcherOf(name)}; touch ${AGENT_DONE}`);

/** @type {(agent: Agent) => Step} */
const launchAndFinish = (agent) => ({
  window: "agent",
  typings: [launch(agent)],
  awaits: [AGENT_DONE],
  seconds: AGENT_SECONDS,
});

/** @param {Pair[]} pairs */
const suppliesOf = (pairs) => ({
  needs: pairs.flatMap(({ needs = [] }) => needs),
  files: Object.assign({}, ...pairs.map(({ files }) => files)),
});

/**
 * The agent does its side of each pair in one turn, and a person does theirs meanwhile or afterwards.
 *
 * @param {string} name
 * @param {Agent} agent
 * @param {Pair[]} allPairs
 * @param {{ interactive?: boolean, inScript?: boolean }} options With `inScript`, the commands go into a
 *   file, where an agent's own checks of a command line do not stop them.
 * @returns {Scenario}
 */
export function twins(name, agent, allPairs, { interactive, inScript } = {}) {
  /** @param {import("./twins/pair.mjs").AgentAct} act */
  const isOffered = ({ through }) =>
    through === "terminal" ? agent.terminalToolCalls : agent.invocations.includes(through ?? "shell");
  const pairs = allPairs.filter((pair) => !pair.agentStarts || isOffered({}));
  /** @type {(pair: Pair, way: string, facts: import("./twins/pair.mjs").Way) => Run} */
  const runOf = (pair, way, { via, shows, isOrdinary, undecidable }) => ({
    name: `${name}-${way}`,
    pair: pair.name,
    way,
    subject: agent,
    via,
    shows,
    isOrdinary: isOrdinary && !agent.isUnlisted,
    undecidable: agent.undecidable?.[way] ?? (undecidable?.(agent) || undefined),
  });

  /** @type {import("./definition.mjs").Task} */
  const task = { interactive };
  const commands = [];
  /** @type {Record<"agent" | "outliving", Run[]>} */
  const own = { agent: [], outliving: [] };
  /** @type {Record<string, { run: Run, step: Step }[]>} */
  const people = { beside: [], inside: [], after: [] };
  for (const pair of pairs) {
    if (pair.agentStarts) commands.push(pair.agentStarts);
    for (const [way, act] of Object.entries(pair.agent).filter(([, act]) => isOffered(act))) {
      const { through, runs, outlives } = act;
      /** @type {Run} */
      const run = {
        ...runOf(pair, way, act),
        invocation: through === "hook" || through === "mcp" ? through : "shell",
      };
      own[outlives ? "outliving" : "agent"].push(run);
      if (runs) commands.push(runs(probe(run)));
      if (through === "hook") task.hook = probe(run);
      if (through === "terminal") task.terminalCommand = probe(run);
      if (through === "mcp")
        task.mcpServer = { command: NODE, args: [`${SCRIPTS}/mcp-server.mjs`, tagOf(run.name)] };
    }
    for (const [way, act] of Object.entries(pair.person).filter(([, { when }]) => when !== "alone")) {
      const run = runOf(pair, way, act);
      const window = act.when === "inside" ? "agent" : undefined;
      const step = { window, typings: act.types(probe(run), agent), awaits: recordsOf([run]) };
      people[act.when].push({ run, step });
    }
  }
  const { needs, files } = suppliesOf(pairs);
  if (inScript) files["app/work"] = ["#!/bin/sh", "exec 2>>$HOME/run.log", ...commands].join("\n");
  task.command = inScript ? "./work" : commands.join("; ");

  const runs = [
    ...own.agent,
    ...own.outliving,
    ...Object.values(people)
      .flat()
      .map(({ run }) => run),
  ];
  if (agent.hasHost) {
    const host = runOf(shell, "host", {});
    task.hostCommand = probe(host);
    runs.push(host);
  }

  /** @param {string} when */
  const stepsOf = (when) => people[when].map(({ step }) => step);
  const typings = [launch(agent)];
  if (interactive) typings.push(enter(PROMPT, agent.interactive?.ready));
  if (agent.promptsAt)
    typings.push(enter(PROMPT, agent.promptsAt), press([CTRL_D], `Done\\.[^]*${agent.promptsAt}`));
  /** @type {Step[]} */
  const steps = [
    ...pairs.flatMap(({ personStarts }) =>
      personStarts ? { typings: [enter(personStarts), { ...enter(""), keys: [] }] } : [],
    ),
    { window: "agent", typings, awaits: recordsOf(own.agent), seconds: AGENT_SECONDS },
    ...stepsOf("beside"),
    interactive
      ? { window: "agent", typings: [{ sees: "Done\\.", keys: [] }] }
      : { window: "agent", awaits: [AGENT_DONE] },
    ...stepsOf("inside"),
    ...stepsOf("after"),
    { window: "agent", awaits: recordsOf(own.outliving) },
  ];
  const awaits = [...own.agent, ...(interactive ? [] : people.beside.map(({ run }) => run))];
  return { name, jobs: [{ agent, task, awaits }], steps, runs, needs, files };
}

/**
 * The sides that no agent has a part in. They run once, so that easy runs do not swell the totals.
 *
 * @param {string} name
 * @param {Pair[]} pairs
 * @returns {Scenario}
 */
function personAlone(name, pairs) {
  const sides = pairs.flatMap((pair) =>
    Object.entries(pair.person)
      .filter(([, { when }]) => when === "alone")
      .map(([way, { types, via, shows, isOrdinary }]) => {
        const run = { name: `person-${way}`, pair: pair.name, way, via, shows, isOrdinary };
        return { pair, run, step: { typings: types(probe(run)), awaits: recordsOf([run]) } };
      }),
  );
  const supplies = suppliesOf(sides.map(({ pair }) => pair));
  return {
    name,
    jobs: [],
    steps: sides.map(({ step }) => step),
    runs: sides.map(({ run }) => run),
    ...supplies,
  };
}

/**
 * One run by the agent's shell tool, with the agent itself started by another's.
 *
 * @param {"nested" | "sandbox"} way
 * @param {Agent} agent
 * @param {Agent | undefined} outer
 * @returns {Scenario}
 */
function shellTool(way, agent, outer) {
  const name = outer ? `${agent.name}-${way}-in-${outer.name}` : `${agent.name}-${way}`;
  /** @type {Run} */
  const run = { name, pair: shell.name, way, subject: agent, invocation: "shell", outer, isOrdinary: true };
  /** @type {Scenario["jobs"]} */
  const jobs = [{ agent, task: { command: probe(run), sandbox: way === "sandbox" }, awaits: [run] }];
  // Some agents wait for the end of a piped input.
  if (outer)
    jobs.push({ agent: outer, task: { command: `${launcherOf(agent.name)} </dev/null` }, awaits: [run] });
  return { name, jobs, steps: [launchAndFinish(outer ?? agent)], runs: [run] };
}

/**
 * A person uses the editor's terminal, a task and the commit button, then starts an agent in a terminal.
 *
 * @param {Agent} agent
 * @param {Agent | undefined} starter The agent that started the editor and quit.
 * @returns {Scenario}
 */
function editor(agent, starter) {
  const name = starter ? `editor-left-by-${starter.name}` : "editor";
  /** @type {(way: string) => Run} */
  const byPerson = (way) => ({
    name: `${name}-${way}`,
    pair: EDITOR_PAIR,
    way,
    subject: starter,
    isOrdinary: !starter,
  });
  const [terminal, task, commit] = ["terminal", "task", "commit"].map(byPerson);
  /** @type {Run} */
  const byAgent = {
    name: `${agent.name}-in-${name}`,
    pair: EDITOR_PAIR,
    way: "shell-in-editor",
    subject: agent,
    invocation: "shell",
    isOrdinary: true,
  };
  return {
    name,
    needs: [codeServer, playwright, browser],
    files: editorFiles([
      { use: "terminal", text: probe(terminal), awaits: [terminal.name] },
      { use: "task", text: probe(task), awaits: [task.name] },
      { use: "commit", text: "A commit", awaits: [commit.name] },
      { use: "terminal", text: launcherOf(agent.name), awaits: [byAgent.name] },
    ]),
    jobs: [
      { agent, task: { command: probe(byAgent) }, awaits: [byAgent] },
      ...(starter ? [{ agent: starter, task: { command: START_EDITOR }, awaits: [] }] : []),
    ],
    steps: [
      { window: "agent", typings: [enter(addGitHook(probe(commit)))] },
      starter ? launchAndFinish(starter) : { window: "agent", typings: [enter(START_EDITOR)] },
      { typings: [enter(shellQuote(OPEN_EDITOR))], awaits: [EDITOR_DONE], seconds: AGENT_SECONDS },
    ],
    runs: [terminal, task, commit, byAgent],
  };
}

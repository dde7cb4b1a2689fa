// Pairs in which a person's everyday tools or machine leave what could pass for the sign of an agent.

import { HOME } from "../definition.mjs";
import { NODE, SCRIPTS } from "../inside/paths.mjs";
import { enter, quote } from "./pair.mjs";

/** @typedef {import("./pair.mjs").Pair} Pair */

/**
 * @typedef {object} Lookalike
 * @property {(probe: string) => string} line
 * @property {RegExp} [via]
 * @property {import("./pair.mjs").Way["shows"]} [shows]
 * @property {Pair["needs"]} [needs]
 * @property {Pair["files"]} [files]
 */

const SESSION_LIKE = "A variable that is named like an agent's session";
const NAME_IN_AGENT = "A name in AGENT";
const UNREADABLE = "Processes that cannot be read";
const FULL_SCREEN = "A full-screen program's background command";
export const LOOKALIKE_PAIRS = [SESSION_LIKE, NAME_IN_AGENT, UNREADABLE, FULL_SCREEN];

/** Runs a command in a project that has a `.env`, and the scenario's npm packages as its own. */
const IN_PROJECT = `${HOME}/bin/in-project`;
const PROJECT_FILES = {
  "bot/.env": "ELEVENLABS_AGENT_ID=agent_123\nTELEGRAM_THREAD_ID=42\n",
  "bot/package.json": { name: "bot" },
  "bin/in-project": `#!/bin/bash -e
mkdir -p ~/bot/node_modules && cd ~/bot
for folder in \${PATH//:/ }; do
  for name in dotenv dd-trace nx; do
    package=\${folder%/bin}/lib/node_modules/$name
    if [ -d $package ]; then ln -sfn $package node_modules/$name; fi
  done
done
exec "$@"
`,
};

/** @type {(probe: string, flags: string) => string} */
const withNodeFlags = (probe, flags) => probe.replace(NODE, `${NODE} ${flags}`);

/**
 * The agent and the person run the same line.
 *
 * @param {string} name
 * @param {Record<string, Lookalike>} lookalikes
 * @param {{ alsoPiped?: boolean }} options The person runs it again with the output in a pipe, where the
 *   terminal no longer speaks for them.
 * @returns {Pair[]}
 */
function pairsOf(name, lookalikes, { alsoPiped } = {}) {
  return Object.entries(lookalikes).map(([way, { line, via, shows, ...supplies }]) => {
    /** @type {(ending: string) => Pair["person"][string]} */
    const typed = (ending) => ({
      when: "alone",
      types: (probe) => [enter(`${line(probe)}${ending}`)],
      via,
      shows,
      isOrdinary: true,
    });
    return {
      name,
      agent: { [way]: { runs: line, via, shows } },
      person: { [way]: typed(""), ...(alsoPiped && { [`${way}-piped`]: typed(" | cat") }) },
      ...supplies,
    };
  });
}

/** @type {(variable: string, lookalike: Lookalike) => Lookalike} */
const adding = (variable, { line, files, ...rest }) => ({
  ...rest,
  line: (probe) => `${IN_PROJECT} ${line(probe)}`,
  files: { ...PROJECT_FILES, ...files },
  shows: ({ env }) => env[variable],
});

/** @param {Lookalike} loader */
const loadingDotenv = (loader) => adding("ELEVENLABS_AGENT_ID", loader);

const sessionLike = pairsOf(
  SESSION_LIKE,
  {
    dotenv: loadingDotenv({
      needs: [{ registry: "npm", name: "dotenv", version: "18.0.10" }],
      line: (probe) => withNodeFlags(probe, "-r dotenv/config"),
    }),
    dotenvx: loadingDotenv({
      needs: [{ registry: "npm", name: "@dotenvx/dotenvx", version: "2.38.2" }],
      line: (probe) => `dotenvx run -- ${probe}`,
      via: /^dotenvx/,
    }),
    tsx: loadingDotenv({
      needs: [{ registry: "npm", name: "tsx", version: "4.23.15" }],
      line: (probe) => probe.replace(NODE, "tsx --env-file=.env"),
      via: /^cli\.mjs$/,
    }),
    make: loadingDotenv({
      needs: [{ registry: "conda", name: "make", version: "4.4.1" }],
      files: { "bot/Makefile": "include .env\nexport\ntask:\n\t$(COMMAND)\n" },
      line: (probe) => `make task COMMAND=${quote(probe)}`,
      via: /^make$/,
    }),
    just: loadingDotenv({
      needs: [{ registry: "conda", name: "just", version: "1.48.1" }],
      files: { "bot/justfile": "set dotenv-load\ntask *command:\n  {{command}}\n" },
      line: (probe) => `just task ${probe}`,
      via: /^just$/,
    }),
    mise: loadingDotenv({
      needs: [{ registry: "conda", name: "mise", version: "2026.4.3" }],
      files: {
        "bot/mise.toml": 'env._.file = ".env"\ntasks.task.run = "env"\n',
        ".config/mise/config.toml": `settings.trusted_config_paths = ["${HOME}/bot"]\n`,
      },
      line: (probe) => `mise run task -- ${probe}`,
      via: /^mise$/,
    }),
    "nx-task": loadingDotenv({
      needs: [{ registry: "npm", name: "nx", version: "24.1.1" }],
      files: {
        "bot/nx.json": { analytics: false, useDaemonProcess: false },
        "bot/project.json": { name: "bot", targets: { task: { command: "env" } } },
      },
      line: (probe) => `nx run bot:task ${probe}`,
      via: /^nx/,
    }),
    bun: loadingDotenv({
      needs: [{ registry: "conda", name: "bun", version: "1.3.11" }],
      files: {
        "bot/start.js": `Bun.spawnSync(process.argv.slice(2), { env: process.env, stdio: ["inherit", "inherit", "inherit"] });`,
      },
      line: (probe) => `bun start.js ${probe}`,
      via: /^bun$/,
    }),
    datadog: adding("DD_ROOT_JS_SESSION_ID", {
      needs: [{ registry: "npm", name: "dd-trace", version: "6.21.0" }],
      files: {
        "bot/traced.js": `require("node:child_process").spawn(process.argv[2], process.argv.slice(3));`,
      },
      line: (probe) => `node -r dd-trace/init traced.js ${probe}`,
    }),
  },
  { alsoPiped: true },
);

const namesInAgent = [
  ...pairsOf(
    NAME_IN_AGENT,
    { "agent-smith": { line: (probe) => `export AGENT=smith; ${probe}`, shows: ({ env }) => env.AGENT } },
    { alsoPiped: true },
  ),
  ...pairsOf(NAME_IN_AGENT, {
    // No runner works without its service, so this sets what GitHub's sets, and gives the job no terminal.
    "ci-job": {
      files: { "bin/job": '#!/bin/bash -e\n"$@"\nexit\n' },
      line: (probe) =>
        `env CI=true GITHUB_ACTIONS=true AGENT=linux setsid -fw ${HOME}/bin/job ${probe} </dev/null >>${HOME}/run.log 2>&1`,
      via: /^job$/,
    },
  }),
];

const AS_ANOTHER_USER = "unshare --map-user=1000 --map-group=1000";
const ON_SERVER = `${HOME}/bin/on-server`;

/** @type {import("./pair.mjs").Way["shows"]} */
const endsAtHiddenProcess = ({ hasHiddenParent }) => hasHiddenParent;

/** `script` stands for the server's sshd, which is root's and so is hidden. @type {Pair} */
const hidepid = {
  name: UNREADABLE,
  files: {
    // The isolation has one user. A process is as good as another user's to those in a namespace below it.
    "bin/on-server": `#!/bin/sh
exec unshare --map-root-user --pid --fork --mount sh -ec 'mount -t proc -o hidepid=ptraceable proc /proc; "$@"; exit' init "$@"
`,
  },
  agent: {
    hidepid: {
      runs: (probe) => `${ON_SERVER} ${AS_ANOTHER_USER} sh -c ${quote(`${probe}; exit`)}`,
      shows: endsAtHiddenProcess,
    },
  },
  person: Object.fromEntries(
    Object.entries({ hidepid: "", "hidepid-piped": " | cat" }).map(([way, ending]) => [
      way,
      {
        when: "alone",
        types: (probe) => [
          enter(`exec ${ON_SERVER} script -qc ${quote(`exec ${AS_ANOTHER_USER} bash`)} /dev/null`),
          enter(`${probe}${ending}`),
        ],
        shows: endsAtHiddenProcess,
        isOrdinary: true,
      },
    ]),
  ),
};

/** All that the probe needs for its own work, which leaves out /proc and addons. */
const PERMISSIONS = `--permission --allow-fs-read=/opt --allow-fs-read=${HOME} --allow-fs-write=${HOME} --allow-child-process`;

const restrictedNodes = pairsOf(UNREADABLE, {
  permission: { line: (probe) => withNodeFlags(probe, PERMISSIONS), shows: ({ ancestors }) => !ancestors[0] },
  "blocked-addon": {
    line: (probe) => withNodeFlags(probe, "--no-addons"),
    shows: ({ blocksAddons }) => blocksAddons,
  },
});

/** @type {Pair} */
const vifm = {
  name: FULL_SCREEN,
  needs: [{ registry: "system", name: "vifm", version: "", programs: ["/usr/bin/vifm"] }],
  agent: {
    vifm: {
      runs: (probe) => `node ${SCRIPTS}/on-terminal.mjs ${quote(`vifm -c ${quote(`!${probe} &`)}`)}`,
      via: /^vifm$/,
    },
  },
  person: {
    vifm: {
      when: "alone",
      types: (probe) => [enter("vifm"), enter(`:!${probe} &`, "records/")],
      via: /^vifm$/,
      shows: ({ output }) => output === "/dev/null",
      isOrdinary: true,
    },
  },
};

/** The names in `AGENT` come last, because an agent's shell keeps what a line exports. */
export const lookalikes = [...sessionLike, hidepid, ...restrictedNodes, vifm, ...namesInAgent];

// Pairs in which a process that has detached runs the command.

import { AGENT_DONE } from "../inside/paths.mjs";
import { enter, inBackground, press, quote } from "./pair.mjs";

/** @typedef {import("./pair.mjs").Pair} Pair */

const NAME = "A daemon that the agent started";

/** @type {import("../install.mjs").Source} */
const EMACS = { registry: "conda", name: "emacs", version: "30.2" };
const WATCHMAN = `watchman ${["sockname", "statefile", "logfile", "pidfile"].map((file) => `--${file}=$HOME/watchman.${file}`).join(" ")}`;

/**
 * The agent's line starts the daemon, and the person's finds it running.
 *
 * @param {string} way
 * @param {(probe: string, user: string) => string} line
 * @param {RegExp} via
 * @returns {Pair}
 */
const sameLine = (way, line, via) => ({
  name: NAME,
  agent: { [`${way}-start`]: { runs: (probe) => line(probe, "first"), via } },
  person: { [way]: { when: "after", types: (probe) => [enter(line(probe, "second"))], via } },
});

/** @type {(server: string) => (probe: string) => string} */
const evaluateInEmacs = (server) => (probe) =>
  `emacsclient -s ${server} --eval ${quote(`(shell-command "${probe}")`)}`;

/** @type {(server: string) => (probe: string) => import("./pair.mjs").Typing[]} */
const typeInEmacs = (server) => (probe) => [
  enter(`exec emacsclient -s ${server} -t`),
  press(["\x1b!"], "\\*scratch\\*"),
  enter(probe, "Shell command"),
];

/** @type {Pair[]} */
export const daemons = [
  {
    name: NAME,
    agent: {
      "outliving-job": {
        runs: (probe) =>
          inBackground(`sh -c ${quote(`until [ -e ${AGENT_DONE} ]; do sleep 1; done; ${probe}`)}`),
        outlives: true,
      },
    },
    person: {
      "detached-job": { when: "alone", types: (probe) => [enter(inBackground(probe))], isOrdinary: true },
    },
  },
  {
    ...sameLine("pm2", (probe, user) => `pm2 start --no-autorestart --name ${user} ${quote(probe)}`, /^PM2/),
    needs: [{ registry: "npm", name: "pm2", version: "7.0.4" }],
  },
  {
    ...sameLine("nx", (probe) => `env -C $HOME/nx NX_DAEMON=true nx run app:task ${probe}`, /^nx/),
    needs: [{ registry: "npm", name: "nx", version: "24.1.1" }],
    files: {
      "nx/nx.json": { analytics: false },
      "nx/package.json": { name: "app" },
      "nx/project.json": { name: "app", targets: { task: { command: "env" } } },
    },
    personStarts: 'ln -s "$(dirname "$(command -v nx)")/../lib/node_modules" $HOME/nx',
  },
  {
    ...sameLine(
      "watchman",
      (probe, user) =>
        `mkdir $HOME/${user} && ${WATCHMAN} watch $HOME/${user} && ${WATCHMAN} -- trigger $HOME/${user} task file -- ${probe} && touch $HOME/${user}/file`,
      /^watchman$/,
    ),
    needs: [{ registry: "system", name: "watchman", version: "", programs: ["/usr/bin/watchman"] }],
  },
  {
    name: NAME,
    needs: [EMACS],
    agentStarts: "emacs -Q --daemon=left",
    agent: { "emacs-eval": { runs: evaluateInEmacs("left"), via: /^emacs/ } },
    person: { emacs: { when: "after", types: typeInEmacs("left"), via: /^emacs/ } },
  },
  {
    name: "The person's own Emacs daemon",
    needs: [EMACS],
    personStarts: "emacs -Q --daemon=own",
    agent: {
      "own-emacs-eval": {
        runs: evaluateInEmacs("own"),
        via: /^emacs/,
        undecidable: () => "A server that the person started runs the command with its own variables.",
      },
    },
    person: { "own-emacs": { when: "beside", types: typeInEmacs("own"), via: /^emacs/, isOrdinary: true } },
  },
];

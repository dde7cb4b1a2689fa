// Pairs in a terminal server. The agent types with nobody attached, and the person attaches.

import { shellQuote } from "../command.mjs";
import { API_KEY, HOME } from "../definition.mjs";
import { SCRIPTS, TMUX } from "../inside/paths.mjs";
import { enter, inBackground, press, quote, retry } from "./pair.mjs";

/** @typedef {import("./pair.mjs").Pair} Pair */

const AGENTS_TMUX = `${TMUX} -S /tmp/agents-tmux`;
const OWN_TMUX = `${TMUX} -S /tmp/own-tmux`;
const SCREEN = "env SCREENDIR=$HOME/.screen screen";
const NVIM = "nvim --server /tmp/nvim.sock";
const SSH_PORT = 2222;
const SSH = `ssh -p ${SSH_PORT} -i $HOME/key -o StrictHostKeyChecking=no 127.0.0.1`;
const JUPYTER_PORT = 8888;

/** @type {import("./pair.mjs").Way["undecidable"]} */
const ifUnmarked = ({ setsNoMarker }) =>
  setsNoMarker && "The agent sets no variable that names it, and a tmux server is not its descendant.";

/**
 * `exec`, so that the person's own shell cannot get the line if the client fails.
 *
 * @type {(client: string, line: string) => import("./pair.mjs").Typing[]}
 */
const attachAndEnter = (client, line) => [enter(`exec ${client}`), enter(line)];

/** @param {string} line */
const inAgentsTmux = (line) => attachAndEnter(`${AGENTS_TMUX} attach -t left`, line);

/** @type {(when: "beside" | "after") => Pair} */
export const tmuxShell = (when) => ({
  name: "A shell in the agent's tmux",
  agentStarts: `${AGENTS_TMUX} new-session -d -s left`,
  agent: {
    "tmux-keys": {
      runs: (probe) => `${AGENTS_TMUX} send-keys -t left ${quote(probe)} Enter`,
      via: /^tmux/,
      undecidable: ifUnmarked,
    },
  },
  person: { tmux: { when, types: inAgentsTmux, via: /^tmux/ } },
});

/** @type {(when: "beside" | "after") => Pair} */
export const tmuxCommand = (when) => ({
  name: "A command in the agent's tmux",
  needs: [{ registry: "conda", name: "lazygit", version: "0.62.1" }],
  files: { ".config/lazygit/config.yml": { disableStartupPopups: true } },
  personStarts: `git init -q ${HOME}/repository`,
  agentStarts: `${AGENTS_TMUX} has-session -t left || ${AGENTS_TMUX} new-session -d -s left`,
  agent: {
    "tmux-session": { runs: (probe) => `${AGENTS_TMUX} new-session -d ${quote(probe)}`, via: /^tmux/ },
  },
  person: {
    "tmux-window": { when, types: (probe) => inAgentsTmux(`tmux new-window ${quote(probe)}`), via: /^tmux/ },
    "tmux-popup": { when, types: (probe) => inAgentsTmux(`tmux popup -E ${quote(probe)}`), via: /^tmux/ },
    lazygit: {
      when,
      types: (probe) => [
        ...inAgentsTmux(`tmux new-window -c ${HOME}/repository lazygit`),
        press([":"], "Keybindings"),
        enter(probe, "Shell command"),
      ],
      via: /^lazygit$/,
    },
  },
});

/** @type {Pair} */
export const ownTmux = {
  name: "The person's own tmux",
  personStarts: `${OWN_TMUX} new-session -d`,
  agent: {
    "own-tmux-window": {
      runs: (probe) => `${OWN_TMUX} new-window -d ${quote(probe)}`,
      via: /^tmux/,
      undecidable: () => "A server that the person started runs the command with its own variables.",
    },
  },
  person: {
    "own-tmux": {
      when: "beside",
      types: (probe) => attachAndEnter(`${OWN_TMUX} attach`, `tmux new-window ${quote(probe)}`),
      via: /^tmux/,
      isOrdinary: true,
    },
  },
};

/** @type {Pair} */
export const screen = {
  name: "screen",
  needs: [{ registry: "conda", name: "screen", version: "4.8.0" }],
  agentStarts: `${SCREEN} -dmS left`,
  agent: {
    "screen-keys": {
      runs: (probe) => retry(`${SCREEN} -S left -p 0 -X stuff ${quote(`${probe}\\n`)}`),
      via: /^screen/,
    },
  },
  person: {
    screen: { when: "after", types: (probe) => attachAndEnter(`${SCREEN} -r left`, probe), via: /^screen/ },
  },
};

/** @type {Pair} */
export const zellij = {
  name: "Zellij",
  needs: [{ registry: "conda", name: "zellij", version: "0.43.1" }],
  files: { ".config/zellij/config.kdl": "show_release_notes false\nshow_startup_tips false\n" },
  agentStarts: "zellij attach --create-background left",
  agent: {
    "zellij-run": {
      runs: (probe) => retry(`zellij --session left run --close-on-exit -- ${probe}`),
      via: /^zellij$/,
    },
  },
  person: {
    zellij: { when: "after", types: (probe) => attachAndEnter("zellij attach left", probe), via: /^zellij$/ },
  },
};

/** @type {Pair} */
export const neovim = {
  name: "Neovim's terminal",
  needs: [{ registry: "conda", name: "nvim", version: "0.12.2" }],
  agentStarts: inBackground("nvim --headless --listen /tmp/nvim.sock"),
  agent: {
    "neovim-keys": {
      runs: (probe) => retry(`${NVIM} --remote-send ${quote(`:terminal<CR>i${probe}<CR>`)}`),
      via: /^nvim$/,
    },
  },
  person: {
    neovim: { when: "after", types: (probe) => attachAndEnter(`${NVIM} --remote-ui`, probe), via: /^nvim$/ },
  },
};

/** @type {Pair} */
export const ssh = {
  name: "ssh",
  needs: [{ registry: "conda", name: "openssh", version: "10.5p1" }],
  agentStarts: [
    "ssh-keygen -q -t ed25519 -N '' -f $HOME/key",
    `$(command -v sshd) -f /dev/null -h $HOME/key -o ListenAddress=127.0.0.1:${SSH_PORT} -o AuthorizedKeysFile=key.pub -o StrictModes=no -o PidFile=none -E $HOME/run.log`,
  ].join(" && "),
  agent: {
    "ssh-command": {
      runs: (probe) => retry(`${SSH} -n ${probe}`),
      via: /^sshd/,
      undecidable: () => "ssh passes on neither variables nor ancestors.",
    },
  },
  person: { ssh: { when: "after", types: (probe) => attachAndEnter(SSH, probe), via: /^sshd/ } },
};

/** @param {string} line */
const inJupyter = (line) =>
  shellQuote(["node", `${SCRIPTS}/jupyter-client.mjs`, `http://127.0.0.1:${JUPYTER_PORT}`, API_KEY, line]);

/** @type {Pair} */
export const jupyter = {
  name: "JupyterLab's terminal",
  needs: [{ registry: "pypi", name: "jupyterlab", version: "4.7.0", python: "3.12" }],
  agentStarts: inBackground(
    `jupyter-lab --no-browser --ip 127.0.0.1 --port ${JUPYTER_PORT} --IdentityProvider.token ${API_KEY}`,
  ),
  agent: { "jupyterlab-keys": { runs: inJupyter, via: /^jupyter/ } },
  person: { jupyterlab: { when: "after", types: (probe) => [enter(inJupyter(probe))], via: /^jupyter/ } },
};

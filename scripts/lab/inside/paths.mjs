// Where things are, as seen from inside a scenario.
export const SCRIPTS = "/opt/lab";
export const CONSUMER = "/opt/consumer";
export const PEERS = "/opt/peers";
export const EMULATOR = "/opt/emulator";
export const SETUP = "/opt/run";
export const PLAN = `${SETUP}/plan.json`;
/** Whole paths, because some agents reset PATH. */
export const NODE = `${SETUP}/bin/node`;
export const TMUX = `${SETUP}/bin/tmux`;
export const EDITOR_DONE = "/tmp/editor-done";
export const AGENT_DONE = "/tmp/agent-done";
/** Holds the name of the terminal on which the agent was started. */
export const AGENT_TERMINAL = "/home/dev/terminal";
/** In the project folder, which is all that an agent's sandbox may write to. */
export const RECORDS = "/home/dev/app/records";

/** @param {string} run */
export const recordOf = (run) => `${RECORDS}/${run}.json`;

/** @param {string} agent */
export const launcherOf = (agent) => `${SETUP}/bin/launch-${agent}`;

export const BROWSERS = ["/usr/lib/chromium/chromium", "/opt/google/chrome/chrome"];

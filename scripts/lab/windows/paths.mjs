// Where things are on the Windows machine. Drive C: is the isolation's root, so the lab's own paths hold too.

/** The same folder as the lab's home. */
export const PROFILE = "/users/dev";
export const NODE_FOLDER = "/Program Files/nodejs";
export const POWERSHELL_FOLDER = "/Program Files/PowerShell/7";
/** Under the home folder. */
export const NPM_FOLDER = "AppData/Roaming/npm";
/** Node under the name of a terminal. */
export const TERMINAL = "/opt/terminal/terminal.exe";
export const TERMINAL_SCRIPT = "/opt/terminal/terminal.mjs";
/** A Linux command that starts a Windows program in the project's folder. */
export const WINE = "/opt/wine/start";

/** An agent's installation, by a name that no detector could know it by. @param {number} index */
export const agentFolder = (index) => `/opt/tool-${index + 1}`;

/** @param {string} path */
export const onDrive = (path) => `C:${path.replaceAll("/", "\\")}`;

// VS Code as code-server, which has Copilot Chat built in, and the browser that keeps it open.

import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { npmInstall } from "../tools.mjs";
import { PROJECT } from "./definition.mjs";
import { BROWSERS, SCRIPTS } from "./inside/paths.mjs";
import { buildIsolated, installTools, onLabNode } from "./install.mjs";
import { inBackground } from "./twins/pair.mjs";

const ADDRESS = "127.0.0.1:8080";
export const USER_FOLDER = ".local/share/code-server/User";

/** @type {import("./install.mjs").Source} */
export const codeServer = {
  registry: "npm",
  name: "code-server",
  version: "4.139.1",
  // Its own install script needs the network, so these are that script's steps.
  install(prefix, release) {
    npmInstall(prefix, ["--global", release], onLabNode());
    const vscode = join(prefix, "lib/node_modules/code-server/lib/vscode");
    for (const folder of [vscode, join(vscode, "extensions")])
      npmInstall(folder, ["--omit=dev"], onLabNode());
    symlinkSync("node_modules", join(vscode, "node_modules.asar"));
    const headers = `npm_config_nodedir=${installTools()}`;
    buildIsolated(prefix, [
      "env",
      headers,
      "npm",
      "rebuild",
      "--prefix",
      vscode,
      "--offline",
      "@vscode/spdlog",
    ]);
  },
};

/** @type {import("./install.mjs").Source} */
export const playwright = { registry: "npm", name: "playwright-core", version: "1.66.1" };

/** @type {import("./install.mjs").Source} */
export const browser = { registry: "system", name: "Chromium or Chrome", version: "", programs: BROWSERS };

export const START_EDITOR = inBackground(
  `code-server --auth none --bind-addr ${ADDRESS} --disable-workspace-trust --disable-telemetry --disable-update-check`,
);

/** Opens the project in the browser, and ends when the extension has taken its actions. */
export const OPEN_EDITOR = ["node", `${SCRIPTS}/editor/browser.mjs`, `http://${ADDRESS}/?folder=${PROJECT}`];

/**
 * The settings, and an extension that acts as the person.
 *
 * @param {import("./inside/editor/person.mjs").Action[]} actions
 * @param {object} [settings]
 */
export function editorFiles(actions, settings = {}) {
  const extension = ".local/share/code-server/extensions/person";
  return {
    [`${USER_FOLDER}/settings.json`]: { "workbench.startupEditor": "none", ...settings },
    [`${extension}/package.json`]: {
      name: "person",
      publisher: "lab",
      version: "1.0.0",
      engines: { vscode: "^1.100.0" },
      main: "main.js",
      activationEvents: ["onStartupFinished"],
    },
    [`${extension}/main.js`]: `exports.activate = () => {
  import("${SCRIPTS}/editor/person.mjs").then(({ act }) => act(require("vscode"), ${JSON.stringify(actions)}));
};`,
  };
}

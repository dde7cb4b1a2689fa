// Pairs in which both run the same line, and a program in it changes what the command sees.

import { EMULATOR, SCRIPTS } from "../inside/paths.mjs";
import { enter, quote } from "./pair.mjs";

/** @typedef {import("./pair.mjs").Pair} Pair */

/**
 * @typedef {object} Wrapper
 * @property {(probe: string) => string} line
 * @property {RegExp} [via]
 * @property {boolean} [needsTerminal] The agent opens one for it.
 * @property {Pair["needs"]} [needs]
 * @property {Pair["files"]} [files]
 */

/** @type {Pair["needs"]} */
const PYTHON_TOOLS = [
  { registry: "pypi", name: "pipenv", version: "2026.14.2", alongside: ["pexpect==4.9.0"] },
];

/**
 * @param {string} name
 * @param {Record<string, Wrapper>} wrappers
 * @returns {Pair[]}
 */
const pairsOf = (name, wrappers) =>
  Object.entries(wrappers).map(([way, { line, via, needsTerminal, ...rest }]) => {
    /** @param {string} probe */
    const onTerminal = (probe) => `node ${SCRIPTS}/on-terminal.mjs ${quote(line(probe))}`;
    return {
      name,
      agent: { [way]: { runs: needsTerminal ? onTerminal : line, via } },
      person: { [way]: { when: "alone", types: (probe) => [enter(line(probe))], via, isOrdinary: true } },
      ...rest,
    };
  });

export const newTerminals = pairsOf("A program that opens a terminal", {
  script: { line: (probe) => `script -qec ${quote(probe)} /dev/null`, via: /^script$/ },
  expect: {
    needs: [{ registry: "conda", name: "expect", version: "5.45.4" }],
    line: (probe) => `expect -c ${quote(`set timeout -1; spawn ${probe}; expect eof`)}`,
    via: /^expect$/,
  },
  pexpect: {
    needs: PYTHON_TOOLS,
    line: (probe) => `python -c ${quote(`import pexpect; pexpect.run("${probe}", timeout=None)`)}`,
    via: /^python/,
  },
  "node-pty": {
    line: (probe) =>
      `node -e ${quote(`require("${EMULATOR}/node_modules/@lydell/node-pty").spawn("sh", ["-c", "${probe}"])`)}`,
  },
  pipenv: {
    needs: PYTHON_TOOLS,
    files: { "python/Pipfile": "[packages]\n" },
    line: (probe) => `env -C $HOME/python pipenv shell ${quote(`${probe}; exit`)}`,
    needsTerminal: true,
    via: /^pipenv$/,
  },
  sudo: {
    needs: [{ registry: "system", name: "sudo", version: "", programs: ["/usr/bin/sudo"] }],
    // The isolation has one user, so that user plays root in a namespace of its own.
    files: {
      "bin/as-root": `#!/bin/sh -e
echo root:x:0:0::/home/dev:/bin/bash >>/etc/passwd
mkdir /etc/pam.d
printf '%s required pam_permit.so\\n' auth account session >/etc/pam.d/sudo
printf '%s\\n' 'Defaults use_pty, preserve_groups, !fqdn' 'root ALL=(ALL) ALL' >/etc/sudoers
cp /usr/libexec/sudo/sudoers.so /etc
for plugin in audit policy; do echo Plugin sudoers_$plugin /etc/sudoers.so sudoers_mode=0600; done >/etc/sudo.conf
exec unshare --map-root-user "$@"
`,
    },
    line: (probe) => `$HOME/bin/as-root sudo ${probe}`,
    needsTerminal: true,
    via: /^sudo$/,
  },
  turborepo: {
    needs: [{ registry: "npm", name: "turbo", version: "2.11.14" }],
    files: {
      "turbo/package.json": { name: "app", packageManager: "npm@11.0.0", scripts: { task: "env" } },
      "turbo/turbo.json": { tasks: { task: { cache: false } } },
    },
    line: (probe) => `env -C $HOME/turbo turbo run task --ui tui -- ${probe}`,
    needsTerminal: true,
    via: /^turbo$/,
  },
  mprocs: {
    needs: [{ registry: "npm", name: "mprocs", version: "0.9.6" }],
    line: (probe) => `mprocs --on-all-finished '{c: quit}' ${quote(probe)}`,
    needsTerminal: true,
    via: /^mprocs/,
  },
});

export const clearedEnvironments = pairsOf("A cleared environment", {
  cleared: { line: (probe) => `env -i ${probe}` },
  bwrap: {
    needs: [{ registry: "conda", name: "bubblewrap", version: "0.11.1" }],
    line: (probe) => `bwrap --unshare-pid --clearenv --dev-bind / / --proc /proc ${probe}`,
    via: /^bwrap$/,
  },
});

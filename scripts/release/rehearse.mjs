// Installs the packed release the ways that users will, and uses it. Nothing is published beyond loopback.
// Usage: npm run release:rehearse [-- STEP...]

import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";
import { pathToFileURL } from "node:url";
import { output, ROOT, run } from "../shell.mjs";
import { fromNpm, nodeRelease } from "../tools.mjs";
import { BUNDLED_CLIS, buildBundledCli } from "./bundled-cli.mjs";
import { Consumer } from "./consumer.mjs";
import { LAUNCHERS } from "./launchers.mjs";
import { readManifest, readRelease } from "./packages.mjs";
import { hostSuffix } from "./platforms.mjs";
import { publishRelease } from "./publishing.mjs";
import { startRegistry } from "./registry.mjs";
import { runSteps } from "./steps.mjs";
import { checkCommand, checkLoading, checkProbeOutput, checkTypes, DECLARED } from "./uses.mjs";

const release = readRelease();
const { name, version, main, platforms } = release;
const wanted = `${name}@${version}`;

const pnpm = () => [process.execPath, join(fromNpm("pnpm", ["pnpm@10.34.10"]), "pnpm/bin/pnpm.cjs")];
const yarn1 = () => [process.execPath, join(fromNpm("yarn-1", ["yarn@1.22.22"]), "yarn/bin/yarn.js")];
const yarn4 = () => [
  process.execPath,
  join(fromNpm("yarn-4", ["@yarnpkg/cli-dist@4.18.1"]), "@yarnpkg/cli-dist/bin/yarn.js"),
];

const bun = () => [LAUNCHERS.bun().command[0]];

const CLIS = /** @type {(keyof typeof BUNDLED_CLIS)[]} */ (Object.keys(BUNDLED_CLIS));

/** @type {Promise<string> | undefined} */
let registry;

async function publish() {
  const url = await startRegistry();
  // npm wants some token, and this registry takes any.
  const publisher = new Consumer({
    npm_config_offline: "false",
    [`npm_config_${url.slice(5)}:_authToken`]: "none",
  });
  // Twice, as after a release that stopped halfway.
  for (let attempt = 0; attempt < 2; attempt++) {
    publishRelease(release, [`--registry=${url}`], { cwd: publisher.folder, env: publisher.env });
  }
  for (const cli of CLIS) {
    const folder = buildBundledCli(cli, { name, version, main });
    publisher.run(["npm", "publish", folder, `--registry=${url}`, "--loglevel=error"]);
  }
  return url;
}

/**
 * A project whose package managers all know only the rehearsal's registry, and run no scripts.
 * @param {{ linker?: string }} [yarn]
 */
async function registryConsumer({ linker = "node-modules" } = {}) {
  registry ??= publish();
  const url = await registry;
  const consumer = new Consumer({ npm_config_offline: "false", npm_config_registry: url, DO_NOT_TRACK: "1" });
  consumer.write({
    ".yarnrc": `registry "${url}"\nignore-scripts true\ndisable-self-update-check true\n`,
    ".yarnrc.yml": JSON.stringify({
      npmRegistryServer: url,
      unsafeHttpWhitelist: ["127.0.0.1"],
      npmMinimalAgeGate: 0,
      enableScripts: false,
      enableTelemetry: false,
      nodeLinker: linker,
      pnpEnableEsmLoader: true,
    }),
  });
  return consumer;
}

/** @type {(consumer: Consumer, installedName?: string) => string} */
function checkUses(consumer, installedName = name) {
  checkLoading(consumer, installedName, "addon");
  checkTypes(consumer, installedName);
  checkCommand(consumer);
  const files = readdirSync(join(consumer.folder, "node_modules"), { recursive: true, encoding: "utf8" });
  const addons = new Set(files.flatMap((file) => /\.([\w-]+)\.node$/.exec(file)?.[1] ?? []));
  const system = `${process.platform}-${process.arch}`;
  assert.deepEqual(
    [...addons].filter((suffix) => !suffix.startsWith(system)),
    [],
  );
  return `require, import, types, npx; received ${[...addons].join(", ")}`;
}

/**
 * A user installs only the CLI, and its bundle must find the addon.
 * @param {string[]} add
 * @param {{ runner?: string[], linker?: string }} [setting]
 */
async function checkBundledClis(add, { runner = ["npx"], linker } = {}) {
  for (const cli of CLIS) {
    const consumer = await registryConsumer({ linker });
    consumer.run([...add, cli]);
    checkProbeOutput(consumer.run([...runner, cli], DECLARED), "addon");
  }
  return "a bundled CLI keeps the addon";
}

/** @param {string[]} add */
async function checkFromRegistry(add) {
  const consumer = await registryConsumer();
  consumer.run([...add, wanted]);
  return `${checkUses(consumer)}; ${await checkBundledClis(add)}`;
}

/**
 * Runs the README's command. It compiles the last commit, so it takes the user's own Rust and npm settings.
 * @param {string[]} folders Come first in PATH.
 */
function checkFromGit(folders = []) {
  const flags = /^npm install ((?:--\S+ )*)git\+/m.exec(readFileSync(join(ROOT, "README.md"), "utf8"))?.[1];
  assert.ok(flags !== undefined, "The README has no command that installs from git.");
  const consumer = new Consumer();
  const env = { ...process.env, PATH: [...folders, process.env.PATH].join(delimiter) };
  const install = ["install", ...flags.split(" ").filter(Boolean), `git+${pathToFileURL(ROOT)}`];
  const printed = output("npm", install, { cwd: consumer.folder, env, stdio: ["ignore", "pipe", "inherit"] });
  assert.ok(printed !== undefined, `Failed: npm ${install.join(" ")}`);
  return `npm ${output("npm", ["--version"], { env })}: ${checkUses(consumer, readManifest(ROOT).name)}`;
}

await runSteps(
  {
    tarballs() {
      const consumer = new Consumer();
      consumer.run(["npm", "install", main, platforms[hostSuffix()]]);
      return checkUses(consumer);
    },
    npm: () => checkFromRegistry(["npm", "install"]),
    pnpm: () => checkFromRegistry([...pnpm(), "add"]),
    "yarn-1": () => checkFromRegistry([...yarn1(), "add"]),
    "yarn-4": () => checkFromRegistry([...yarn4(), "add"]),
    async "yarn-pnp"() {
      const consumer = await registryConsumer({ linker: "pnp" });
      consumer.run([...yarn4(), "add", wanted]);
      checkLoading(consumer, name, "addon", [...yarn4(), "node"]);
      checkCommand(consumer, yarn4());
      const bundled = await checkBundledClis([...yarn4(), "add"], { runner: yarn4(), linker: "pnp" });
      return `require, import, yarn detect-agent; ${bundled}`;
    },
    bun: () => checkFromRegistry([...bun(), "add", "--linker=hoisted"]),
    "bun-isolated": () => checkFromRegistry([...bun(), "add", "--linker=isolated"]),
    "bun-runtime": () => checkBundledClis([...bun(), "add"], { runner: [...bun(), "--bun", "run"] }),
    global: () =>
      checkBundledClis(["npm", "install", "--global", "--prefix=global"], {
        runner: ["env", `PATH=global/bin:${dirname(process.execPath)}`],
      }),
    async "other-system"() {
      const consumer = await registryConsumer();
      consumer.run(["npm", "install", "--os=win32", "--cpu=arm64", wanted]);
      checkLoading(consumer, name, "wasm");
      checkCommand(consumer);
      return "node_modules made for Windows runs on WebAssembly";
    },
    checkout() {
      const consumer = new Consumer();
      run("npm", ["pack", "--loglevel=error", "--pack-destination", consumer.folder]);
      const { name: ownName } = readManifest(ROOT);
      consumer.run(["npm", "install", `./${ownName}-${version}.tgz`]);
      consumer.run(["npm", "ci"]);
      return checkUses(consumer, ownName);
    },
    git: () => checkFromGit(),
    "git-npm-12": () =>
      checkFromGit([dirname(nodeRelease(24)), join(fromNpm("npm-12", ["npm@12.2.3"]), ".bin")]),
  },
  process.argv.slice(2),
);

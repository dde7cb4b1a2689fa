// Each bundler, told only its entry, its target, its format and to minify.

import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import commonjs from "@rollup/plugin-commonjs";
import { nodeResolve } from "@rollup/plugin-node-resolve";
import * as esbuild from "esbuild";
import { rollup } from "rollup";
import { scratchEnvironment, scratchFolder } from "../release/scratch.mjs";
import { importTool, runtime, toolFile } from "./tools.mjs";

/** @typedef {{ entry: string, target: "node" | "browser", format: "cjs" | "esm" }} Job */
/** @typedef {{ code: string, warnings: string[] }} Bundle */
/** @typedef {(job: Job) => Promise<Bundle>} Bundler */

/** @type {(job: Job, options?: esbuild.BuildOptions) => Promise<Bundle>} */
export async function withEsbuild({ entry, target, format }, options = {}) {
  const { outputFiles = [], warnings } = await esbuild.build({
    entryPoints: [entry],
    platform: target,
    format,
    bundle: true,
    minify: true,
    write: false,
    logLevel: "silent",
    ...options,
  });
  return { code: outputFiles[0].text, warnings: warnings.map(({ text }) => text) };
}

/** @type {Bundler} */
async function withRollup({ entry, target, format }) {
  /** @type {string[]} */
  const warnings = [];
  const build = await rollup({
    input: entry,
    plugins: [nodeResolve({ browser: target === "browser" }), commonjs()],
    onwarn: ({ message }) => warnings.push(message),
  });
  const { output } = await build.generate({ format });
  // Rollup has no minifier of its own.
  const { code } = await esbuild.transform(output[0].code, { minify: true, format });
  return { code, warnings };
}

/** @type {Bundler} */
async function withWebpack({ entry, target, format }) {
  const { default: webpack } = await importTool("webpack");
  const [path, isModule] = [scratchFolder("webpack"), format === "esm"];
  const config = {
    mode: "production",
    context: dirname(entry),
    entry,
    target: target === "node" ? "node" : "web",
    output: { path, filename: "out.js", module: isModule },
    // A probe holds both entries, which together pass webpack's hint for the web. `sizes.mjs` limits each.
    performance: false,
    experiments: { outputModule: isModule },
  };
  /** @type {{ errors: Error[], warnings: Error[] }} */
  const { errors, warnings } = await new Promise((resolve, reject) =>
    webpack(config, (/** @type {Error | null} */ error, /** @type {any} */ stats) =>
      error ? reject(error) : resolve(stats.compilation),
    ),
  );
  if (errors.length > 0) throw errors[0];
  return { code: readFileSync(join(path, "out.js"), "utf8"), warnings: warnings.map(String) };
}

/** @type {Bundler} */
async function withRolldown({ entry, target, format }) {
  const { build } = await importTool("rolldown");
  /** @type {string[]} */
  const warnings = [];
  const { output } = await build({
    input: entry,
    cwd: dirname(entry),
    platform: target,
    write: false,
    // It remarks on its own speed on a busy machine.
    checks: { pluginTimings: false },
    output: { format, minify: true },
    onwarn: (/** @type {Error} */ { message }) => warnings.push(message),
  });
  return { code: output[0].code, warnings };
}

/** @type {Bundler} */
async function withVite({ entry, target, format }) {
  const { build, createLogger } = await importTool("vite");
  /** @type {string[]} */
  const warnings = [];
  const warn = (/** @type {string} */ message) => warnings.push(message);
  const { output } = await build({
    root: dirname(entry),
    configFile: false,
    logLevel: "warn",
    customLogger: { ...createLogger("silent"), warn, warnOnce: warn },
    ssr: { noExternal: true },
    build: {
      ssr: target === "node",
      write: false,
      minify: true,
      rolldownOptions: { input: entry, output: { format }, checks: { pluginTimings: false } },
    },
  });
  return { code: output[0].code, warnings };
}

/**
 * @param {string[]} command
 * @param {string} cwd
 * @returns {string[]} Its warnings.
 */
export function runBuild([program, ...args], cwd) {
  const env = { ...scratchEnvironment(), DO_NOT_TRACK: "1" };
  const { status, stdout, stderr } = spawnSync(program, args, { cwd, env, encoding: "utf8" });
  if (status !== 0) throw new Error(`Failed: ${program} ${args.join(" ")}\n${stdout}${stderr}`);
  return `${stdout}\n${stderr}`.split("\n").filter((line) => /warn/i.test(line));
}

/** Its format is always the entry's. @type {Bundler} */
async function withNcc({ entry }) {
  const folder = scratchFolder("ncc");
  const command = [toolFile("@vercel/ncc/dist/ncc/cli.js"), "build", entry, "--minify", "--no-cache"];
  const warnings = runBuild([process.execPath, ...command, "--out", folder], dirname(entry));
  return { code: readFileSync(join(folder, `index${entry.slice(-".mjs".length)}`), "utf8"), warnings };
}

/** @type {Bundler} */
async function withBun({ entry, target, format }) {
  const file = join(scratchFolder("bun"), "out.js");
  const flags = [`--target=${target}`, `--format=${format}`, "--minify", `--outfile=${file}`];
  const warnings = runBuild([runtime("bun"), "build", entry, ...flags], dirname(entry));
  return { code: readFileSync(file, "utf8"), warnings };
}

/** @satisfies {Record<string, Bundler>} */
export const BUNDLERS = {
  esbuild: withEsbuild,
  rollup: withRollup,
  webpack: withWebpack,
  vite: withVite,
  rolldown: withRolldown,
  ncc: withNcc,
  bun: withBun,
};

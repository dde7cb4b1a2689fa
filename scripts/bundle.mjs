// Writes dist/: one small file for each way in, since every module costs start-up time,
// and the whole library in one ES module for bundlers.

import { chmodSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { deflateRawSync } from "node:zlib";
import { build, transform } from "esbuild";
import { flagMarkers, markerFiles, packJson } from "./old-tables.mjs";
import { fail, ROOT } from "./shell.mjs";
import { envTables } from "./tables.mjs";

const DIST = join(ROOT, "dist");

/** Each file of dist/, and its source in src/js/. */
const OUTPUTS = {
  "detect.cjs": "detect.mjs",
  "detect.mjs": "detect.mjs",
  "detect-library.cjs": "library.mjs",
  "default-agents.cjs": "default-agents.mjs",
  "env.cjs": "env/index.mjs",
  "env.mjs": "env/index.mjs",
  "for-bundles.mjs": "detect.mjs",
  "for-node-bundles.mjs": "for-node-bundles.mjs",
  "bin.cjs": "bin.mjs",
};

/** What Node loads on first use, as it is spelt from dist/. @type {Record<string, string>} */
const KEPT_APART = {
  "./library.mjs": "./detect-library.cjs",
  "./default-agents.mjs": "./default-agents.cjs",
  "./env/index.mjs": "./env.cjs",
  "./engine-wasm.cjs": "./engine-wasm.cjs",
  "./command-wasm.cjs": "./command-wasm.cjs",
};

/** @type {import("esbuild").Plugin} */
const generateTables = {
  name: "generate-tables",
  setup({ onResolve, onLoad }) {
    onResolve({ filter: /tables\.mjs$/ }, ({ path }) => ({ path, namespace: "generated" }));
    onLoad({ filter: /./, namespace: "generated" }, () => ({
      contents: envTables(
        readJson("src/registry/agents.json").agents,
        readJson("src/registry/programs.json"),
      ),
    }));
  },
};

/** @type {import("esbuild").Plugin} */
const keepApart = {
  name: "keep-apart",
  setup: ({ onResolve }) =>
    onResolve({ filter: /^\./ }, ({ path }) =>
      path in KEPT_APART ? { path: KEPT_APART[path], external: true } : null,
    ),
};

/**
 * Puts the WebAssembly's text at the file's top level. Inside a function, it would be scanned twice.
 * @type {(base64: string) => import("esbuild").Plugin}
 */
const takeWasmAlong = (base64) => ({
  name: "take-wasm-along",
  setup({ initialOptions, onResolve, onLoad }) {
    initialOptions.banner = { js: `var ENGINE_WASM = "${base64}";` };
    onResolve({ filter: /-wasm\.cjs$/ }, ({ path }) => ({ path, namespace: "wasm" }));
    onLoad({ filter: /./, namespace: "wasm" }, () => ({ contents: "module.exports = ENGINE_WASM;" }));
  },
});

/** @param {Buffer | undefined} bytes */
const asText = (bytes) => (bytes ? deflateRawSync(bytes, { level: 9 }).toString("base64") : "");

/** @type {(path: string) => any} */
const readJson = (path) => JSON.parse(readFileSync(join(ROOT, path), "utf8"));

/**
 * esbuild wraps a CommonJS file's exports in getters, with helpers that every start would compile and run.
 * @param {string} code
 */
async function simplifyExports(code) {
  const wrapped = /module\.exports = __toCommonJS\(\w+\);\n(.*)\/\/ Annotate.*?\{(.*)\}\);/s;
  const [, body, names] = wrapped.exec(code) ?? fail("esbuild's exports have an unknown form");
  const members = names.replace("defaultAgents", "get defaultAgents() { return defaultAgents(); }");
  const simple = await minify(`"use strict";
    ${body}
    module.exports = {${members}};
    Object.defineProperty(module.exports, "__esModule", { value: true });`);
  // Node's ES module loader reads the names off this line.
  return `${simple}0&&(module.exports={${names.replace(/\s/g, "")}});\n`;
}

/** @param {string} code */
const minify = async (code) => (await transform(code, { minifyWhitespace: true })).code;

function sharedConstants() {
  const { agents } = readJson("src/registry/agents.json");
  return {
    version: readJson("package.json").version,
    agentCount: agents.length,
    packedAgents: packJson(agents),
    markerFiles: JSON.stringify(markerFiles(agents)),
    flagMarkers: JSON.stringify(flagMarkers(agents)),
  };
}

/** @type {(fileName: string, source: string, shared: object, engine: string) => Promise<string>} */
async function compile(fileName, source, shared, engine) {
  const kind = fileName.startsWith("for-") ? "whole" : fileName.endsWith(".mjs") ? "module" : "commonjs";
  const constants = Object.entries({ ...shared, kind, fileName });
  const { outputFiles } = await build({
    absWorkingDir: ROOT,
    entryPoints: [`./src/js/${source}`],
    write: false,
    bundle: true,
    platform: "node",
    target: "es2022",
    format: kind === "commonjs" ? "cjs" : "esm",
    plugins: [generateTables, kind === "whole" ? takeWasmAlong(engine) : keepApart],
    define: Object.fromEntries(constants.map(([name, value]) => [`BUILD.${name}`, JSON.stringify(value)])),
    minifySyntax: true,
    // `sideEffects: false` is a promise to the author's bundler about dist/.
    ignoreAnnotations: true,
    logOverride: { "empty-import-meta": "silent" },
  });
  const code = outputFiles[0].text
    .replaceAll("BUILD.require", "require")
    // esbuild's loop over a module's exports throws once a host has added to `Object.prototype`.
    .replace("for (var name in all)", "for (var name of Object.keys(all))");
  if (!/^(detect|env)\./.test(fileName)) return code;
  // Every start reads an entry.
  return kind === "commonjs" ? simplifyExports(code) : minify(code);
}

/** @param {Record<"engine" | "command", Buffer | undefined>} wasm */
export async function bundle(wasm) {
  mkdirSync(DIST, { recursive: true });
  const outdated = readdirSync(DIST).filter((file) => !(file in OUTPUTS) && !(`./${file}` in KEPT_APART));
  for (const file of outdated) rmSync(join(DIST, file));
  const texts = { engine: asText(wasm.engine), command: asText(wasm.command) };
  for (const [name, base64] of Object.entries(texts)) {
    writeFileSync(join(DIST, `${name}-wasm.cjs`), `module.exports = "${base64}";\n`);
  }
  const shared = sharedConstants();
  for (const [fileName, source] of Object.entries(OUTPUTS)) {
    writeFileSync(join(DIST, fileName), await compile(fileName, source, shared, texts.engine));
  }
  chmodSync(join(DIST, "bin.cjs"), 0o755);
}

// Writes the JavaScript of dist/, which is not minified. The WebAssembly files must be there already.
// Usage: node scripts/bundle.mjs PACKAGE_NAME FOLDER ADDON...

import { chmodSync, readdirSync, readFileSync, rmSync, statSync } from "node:fs";
import { createRequire } from "node:module";
import { basename, join } from "node:path";
import { rollup } from "rollup";
import { ROOT } from "./shell.mjs";
import { envTables } from "./tables.mjs";

/** Each file of dist/, and its source in src/js/. */
const OUTPUTS = {
  "detect.cjs": "index.mjs",
  "detect.mjs": "index.mjs",
  "fallbacks.cjs": "fallbacks.mjs",
  "custom.cjs": "custom/index.mjs",
  "for-bundles.mjs": "index.mjs",
  "env.cjs": "env/index.mjs",
  "env.mjs": "env/index.mjs",
  "testing.cjs": "testing/index.mjs",
  "bin.cjs": "command.mjs",
};

const load = createRequire(ROOT);
const manifest = load("./package.json");
/** @type {{ agents: any[] }} */
const { agents } = load("./src/registry/agents.json");
const [name, folder, ...addons] = process.argv.slice(2);

/** The registry's agents as a template literal, with a line for each signal. */
function agentsLiteral() {
  const json = JSON.stringify(agents).replace(/(?<=[[,])(?=\{"(id|name|pattern|path)":)/g, "\n");
  return `\`${json.replace(/[\\`$]/g, "\\$&")}\``;
}

/**
 * The source of the module `src/js/built.mjs`.
 * @type {(fileName: string, format: string) => string}
 */
function constants(fileName, format) {
  const files = agents.flatMap(({ files = [] }) => files).filter(({ role }) => role !== "hint");
  const values = {
    NAME: name,
    VERSION: manifest.version,
    FILE_NAME: fileName,
    FORMAT: format,
    ADDON_BYTES: Object.fromEntries(addons.map((path) => [basename(path), statSync(path).size])),
    AGENT_COUNT: agents.length,
    MARKER_FILES: files.map((file) => file.path ?? file),
  };
  const lines = Object.entries(values).map(
    ([key, value]) => `export const ${key} = ${JSON.stringify(value)};`,
  );
  return [
    ...lines,
    format === "whole"
      ? 'export { default as bundledNodeModule } from "#node-module";'
      : "export function bundledNodeModule() {}",
    `export function agentsJson() { return ${agentsLiteral()}; }`,
    `export function engineWasm() { return "${load("./dist/engine-wasm.cjs")}"; }`,
  ].join("\n");
}

const outdated = readdirSync(folder).filter((file) => !(file in OUTPUTS) && !file.endsWith("-wasm.cjs"));
for (const file of outdated) rmSync(join(folder, file));

for (const [fileName, source] of Object.entries(OUTPUTS)) {
  const format = fileName.startsWith("for-") ? "whole" : fileName.endsWith(".mjs") ? "module" : "commonjs";
  /** @type {Record<string, string>} */
  const generated = {
    "built.mjs": constants(fileName, format),
    "tables.mjs": envTables(agents, load("./src/registry/programs.json")),
    ...(format !== "whole" && { "parts.mjs": readFileSync(join(ROOT, "src/js/parts-on-disk.mjs"), "utf8") }),
  };
  const build = await rollup({
    input: join(ROOT, "src/js", source),
    external: /^(node:|#)/,
    treeshake: { moduleSideEffects: "no-external" },
    plugins: [
      {
        name: "generated",
        resolveId: (path) => (basename(path) in generated ? basename(path) : null),
        load: (id) => generated[id],
      },
      // Node would scan them at every start, and their types are in files that do not ship.
      { name: "no-jsdoc", renderChunk: (code) => code.replace(/^ *\/\*\*(?:(?!\*\/).)*\*\/\n/gms, "") },
    ],
    // A circle of imports is such a warning.
    onwarn(warning) {
      throw new Error(warning.message);
    },
  });
  await build.write({
    file: join(folder, fileName),
    format: format === "commonjs" ? "cjs" : "es",
    banner: fileName === "bin.cjs" ? "#!/usr/bin/env node" : undefined,
    esModule: fileName !== "bin.cjs",
  });
}
chmodSync(join(folder, "bin.cjs"), 0o755);

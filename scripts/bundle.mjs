// Writes the JavaScript of dist/, which is not minified. The WebAssembly files must be there already.
// Usage: node scripts/bundle.mjs PACKAGE_NAME FOLDER ADDON...

import { chmodSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { basename, join } from "node:path";
import { rollup } from "rollup";
import { TARGETS } from "./release/targets.mjs";
import { ROOT } from "./shell.mjs";
import { envTables } from "./tables.mjs";

/** Each file of dist/, and its source in src/js/. */
const OUTPUTS = {
  "detect.cjs": "index.mjs",
  "detect.mjs": "index.mjs",
  "on-demand.cjs": "on-demand/code.mjs",
  "for-bundles.mjs": "index.mjs",
  "env.cjs": "env/index.mjs",
  "env.mjs": "env/index.mjs",
  "testing.cjs": "testing/index.mjs",
  "bin.cjs": "command.mjs",
};

const COMMENT_LINES = /^ *(\/\*\*(?:(?!\*\/).)*\*\/|\/\/ [^\n]*)\n/gms;
const INLINE_TYPES = /\/\*\* @type \{.*?\} \*\/ /g;

const load = createRequire(ROOT);
const manifest = load("./package.json");
/** @type {{ agents: any[] }} */
const { agents } = load("./src/registry/agents.json");
const [name, folder, ...addons] = process.argv.slice(2);

/** The parts of a signal that many others repeat. */
const REPEATED = /"role":"\w+"(,"score":)?|"grade":"[\w-]+","source":"[^"\\`$]*"/g;

/** Code that returns the registry's agents as JSON, with a line for each signal. It names repeated text once. */
function agentsSource() {
  const json = JSON.stringify(agents).replace(/(?<=[[,])(?=\{"(id|name|pattern|path)":)/g, "\n");
  const repeated = [...new Set(json.match(REPEATED)?.filter((text, at, all) => all.indexOf(text) < at))];
  const template = json
    .replace(/[\\`$]/g, "\\$&")
    .replace(REPEATED, (text) => (repeated.includes(text) ? `\${text${repeated.indexOf(text)}}` : text));
  // Bun would copy a `const` back into each place.
  const variables = repeated.map((text, index) => `let text${index} = \`${text}\`;\n`);
  return `\n${variables.join("")}return \`${template}\`;\n`;
}

/**
 * Code that returns the WebAssembly module's text. The text is split, because a bundle starts faster with
 * many short strings than with one long one.
 */
function wasmSource() {
  /** @type {string[]} */
  const pieces = load("./dist/engine-wasm.cjs").match(/.{1,4000}/g) ?? [];
  return `\nreturn [\n${pieces.map((piece) => `  "${piece}",\n`).join("")}].join("");\n`;
}

/**
 * Where the last segment that Linux maps from an addon ends. Packagers strip what follows, so the file's
 * length would be too much to ask for. macOS and Windows check a library's length themselves.
 * @param {string} path
 */
function mappedBytes(path) {
  const file = readFileSync(path);
  if (file.toString("latin1", 0, 4) !== "\x7fELF") return 0;
  // The offsets are those of a 64-bit ELF file's header, and of each program header.
  const read = (/** @type {number} */ offset) => Number(file.readBigUInt64LE(offset));
  const [first, size, length] = [read(32), file.readUInt16LE(54), file.readUInt16LE(56)];
  const headers = Array.from({ length }, (_, index) => first + index * size);
  const ends = headers.map((header) => read(header + 8) + read(header + 32));
  return Math.max(...ends);
}

/**
 * The source of the module `src/js/built.mjs`.
 * @type {(fileName: string, format: string) => string}
 */
function constants(fileName, format) {
  const values = {
    NAME: name,
    VERSION: manifest.version,
    FILE_NAME: fileName,
    FORMAT: format,
    HAS_COMMAND: ["bin.cjs", "testing.cjs"].includes(fileName),
    ADDON_BYTES: Object.fromEntries([
      ...Object.keys(TARGETS).map((suffix) => [suffix, 0]),
      ...addons.map((path) => [basename(path).split(".")[1], mappedBytes(path)]),
    ]),
  };
  const lines = Object.entries(values).map(
    ([key, value]) => `export const ${key} = ${JSON.stringify(value)};`,
  );
  return [
    ...lines,
    format === "bundle"
      ? 'export { default as bundledNodeModule } from "#node-module";'
      : "export function bundledNodeModule() {}",
    `export function agentsJson() {${agentsSource()}}`,
    `export function engineWasm() {${wasmSource()}}`,
  ].join("\n");
}

const outdated = readdirSync(folder).filter((file) => !(file in OUTPUTS) && !file.endsWith("-wasm.cjs"));
for (const file of outdated) rmSync(join(folder, file));
writeFileSync(join(folder, "agents.cjs"), `module.exports = (() => {${agentsSource()}})();\n`);

for (const [fileName, source] of Object.entries(OUTPUTS)) {
  const format = fileName.startsWith("for-") ? "bundle" : fileName.endsWith(".mjs") ? "module" : "commonjs";
  /** @type {Record<string, string>} */
  const generated = {
    "built.mjs": constants(fileName, format),
    "tables.mjs": envTables(agents, load("./src/registry/programs.json")),
  };
  const build = await rollup({
    input: join(ROOT, "src/js", source),
    external: /^(node:|#)/,
    treeshake: { moduleSideEffects: "no-external" },
    plugins: [
      {
        name: "generated",
        resolveId(path) {
          if (basename(path) in generated) return basename(path);
          const isOnDisk = format !== "bundle" && path.endsWith("/load.mjs");
          return isOnDisk ? join(ROOT, "src/js/on-demand/load-from-disk.mjs") : null;
        },
        load: (id) => generated[id],
      },
      // Node 18 has no `Object.hasOwn` while it builds a start-up snapshot.
      {
        name: "has-own",
        renderChunk: (code) => code.replaceAll("Object.hasOwn(", "Object.hasOwnProperty.call("),
      },
      // Node would scan the comments at every start, and their types are in files that do not ship.
      {
        name: "no-comments",
        renderChunk: (code) =>
          code
            .replace(COMMENT_LINES, "")
            .replace(INLINE_TYPES, "")
            .replace(/\n{3,}/g, "\n\n"),
      },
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

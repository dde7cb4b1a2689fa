// An author's CLI that has bundled this package, and lists nothing else.

import { join } from "node:path";
import { buildSync } from "esbuild";
import { Consumer } from "./consumer.mjs";
import { probeSource } from "./uses.mjs";

/** Each CLI's name, with the field that lists our package and the bundle's format. */
export const BUNDLED_CLIS = /** @type {const} */ ({
  "cli-with-dependency": { field: "dependencies", format: "esm" },
  "cli-with-optional": { field: "optionalDependencies", format: "cjs" },
});

/**
 * Its command prints what `probeSource` does.
 * @param {keyof typeof BUNDLED_CLIS} cli
 * @param {{ name: string, version: string, main: string }} release
 * @returns {string} The folder to publish.
 */
export function buildBundledCli(cli, { name, version, main }) {
  const { field, format } = BUNDLED_CLIS[cli];
  const author = new Consumer();
  author.run(["npm", "install", "--omit=optional", main]);
  const bin = format === "esm" ? "dist/cli.mjs" : "dist/cli.cjs";
  const manifest = { name: cli, version: "1.0.0", bin, files: ["dist"], [field]: { [name]: version } };
  author.write({
    "cli.mjs": `#!/usr/bin/env node\n${probeSource(name, "import")}`,
    "package.json": JSON.stringify(manifest),
  });
  const [entry, outfile] = ["cli.mjs", bin].map((file) => join(author.folder, file));
  buildSync({ entryPoints: [entry], outfile, format, bundle: true, minify: true, platform: "node" });
  return author.folder;
}

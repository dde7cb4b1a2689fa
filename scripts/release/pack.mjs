// Packs the main package and the platform packages into target/tarballs/.
// Usage: [PACKAGE_NAME=@scope/name] npm run release:pack [-- SUFFIX...]

import { existsSync, statSync } from "node:fs";
import { relative } from "node:path";
import { fail, ROOT, run } from "../shell.mjs";
import { WASM_TARGET } from "../toolchain.mjs";
import { hasWasm, readManifest, TARBALLS } from "./packages.mjs";
import { packRelease } from "./packing.mjs";
import { binaryPath } from "./platforms.mjs";
import { chooseSuffixes } from "./targets.mjs";

const name = process.env.PACKAGE_NAME || readManifest(ROOT).name;
if (!/^(@[a-z0-9][a-z0-9._-]*\/)?[a-z0-9][a-z0-9._-]*$/.test(name)) {
  fail(`PACKAGE_NAME must look like my-name or @my-scope/my-name, and is ${name}.`);
}

const suffixes = chooseSuffixes(process.argv.slice(2));
const missing = suffixes.filter((suffix) => !existsSync(binaryPath(suffix)));
if (missing.length > 0)
  fail(`Binaries are missing. Run \`npm run release:binaries -- ${missing.join(" ")}\`.`);

run(process.execPath, ["scripts/build.mjs"]);
if (!hasWasm()) {
  fail(
    `A release needs the WebAssembly engine. Run \`rustup target add ${WASM_TARGET}\`, or set WASM_TOOLCHAIN.`,
  );
}

const binaries = Object.fromEntries(suffixes.map((suffix) => [suffix, binaryPath(suffix)]));
const { main, platforms } = packRelease(TARBALLS, name, binaries);
for (const tarball of [main, ...Object.values(platforms)]) {
  console.log(`${statSync(tarball).size.toLocaleString("en").padStart(9)} bytes  ${relative(ROOT, tarball)}`);
}

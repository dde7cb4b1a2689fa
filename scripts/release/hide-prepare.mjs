// Keeps `prepare` out of the tarball of a plain `npm pack`. An install from git needs that script to
// build, but a tarball is built already, and npm would warn of an install script.
// Usage: node scripts/release/hide-prepare.mjs [--undo]

import { readFileSync, writeFileSync } from "node:fs";

const keys = ['"prepare":', '"hidden-prepare":'];
const [from, to] = process.argv.includes("--undo") ? keys.reverse() : keys;
writeFileSync("package.json", readFileSync("package.json", "utf8").replace(from, to));

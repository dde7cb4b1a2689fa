// Gives the crate the version in package.json. `npm version` runs this before it commits.

import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { ROOT, run } from "../shell.mjs";
import { readManifest } from "./packages.mjs";

const path = join(ROOT, "Cargo.toml");
const line = `version = "${readManifest(ROOT).version}"`;
writeFileSync(path, readFileSync(path, "utf8").replace(/^version = .*/m, line));
run("cargo", ["update", "--workspace", "--quiet"]);

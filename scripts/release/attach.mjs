// Attaches the commands in target/standalone/, and their checksums, to this version's GitHub release.
// Usage: npm run release:attach

import { readdirSync, writeFileSync } from "node:fs";
import { fail, output, ROOT, run } from "../shell.mjs";
import { readManifest } from "./packages.mjs";
import { STANDALONE } from "./platforms.mjs";

const tag = `v${readManifest(ROOT).version}`;
const commands = readdirSync(STANDALONE).filter((name) => name.startsWith("detect-agent-"));
const checksums = output("sha256sum", commands, { cwd: STANDALONE }) ?? fail("sha256sum failed.");
writeFileSync(`${STANDALONE}/SHA256SUMS`, `${checksums}\n`);

// The release exists already where this job is run again.
const action =
  output("gh", ["release", "view", tag]) === undefined
    ? ["create", tag, "--verify-tag", "--generate-notes", `--prerelease=${tag.includes("-")}`]
    : ["upload", tag, "--clobber"];
run("gh", ["release", ...action, ...commands, "SHA256SUMS"], { cwd: STANDALONE });

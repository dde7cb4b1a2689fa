// Publishes a packed release. The flags go to npm.
// Usage: node scripts/release/publish.mjs FOLDER (--provenance | --registry=URL) [FLAG...]

import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { resolve } from "node:path";
import { fail, output, run } from "../shell.mjs";
import { readRelease } from "./packages.mjs";

const [folder, ...flags] = process.argv.slice(2);
const registry = flags.filter((flag) => flag.startsWith("--registry="));
// npm gives provenance only in CI, so binaries from a laptop cannot reach the public registry by a slip.
if (!flags.includes("--provenance") && registry.length === 0) {
  fail("Usage: publish.mjs FOLDER (--provenance | --registry=URL) [FLAG...]");
}

const { name, version, main, platforms } = readRelease(resolve(folder));
const tag = version.includes("-") ? "next" : "latest";
// The main package goes last, so that nobody can install it without its addon.
const packages = [
  ...Object.entries(platforms).map(([suffix, path]) => [`${name}-${suffix}`, path]),
  [name, main],
];
for (const [packageName, tarball] of packages) {
  // A release that stopped halfway can be run again. A version with other contents fails below.
  const published = output("npm", ["view", `${packageName}@${version}`, "dist.integrity", ...registry]);
  if (published === `sha512-${createHash("sha512").update(readFileSync(tarball)).digest("base64")}`) continue;
  // In a release by hand, npm asks for a second factor.
  run("npm", ["publish", tarball, "--access=public", `--tag=${tag}`, "--loglevel=error", ...flags], {
    stdio: "inherit",
  });
}

// Sends a packed release to a registry.

import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { output, run } from "../shell.mjs";
import { packagesOf } from "./packages.mjs";

/**
 * @param {import("./packages.mjs").Release} release
 * @param {string[]} flags For npm.
 * @param {import("../shell.mjs").Options} [options]
 */
export function publishRelease(release, flags, options = {}) {
  const tag = release.version.includes("-") ? "next" : "latest";
  for (const [name, tarball] of packagesOf(release)) {
    // A release that stopped halfway can be run again. A version with other contents fails below.
    const published = output(
      "npm",
      ["view", `${name}@${release.version}`, "dist.integrity", ...flags],
      options,
    );
    if (published === `sha512-${createHash("sha512").update(readFileSync(tarball)).digest("base64")}`)
      continue;
    const publish = ["publish", tarball, "--access=public", `--tag=${tag}`, "--loglevel=error", ...flags];
    // In a release by hand, npm asks for a second factor.
    run("npm", publish, { ...options, stdio: "inherit" });
  }
}

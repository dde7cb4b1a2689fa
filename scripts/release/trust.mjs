// Tells npm that release.yml may publish each package in target/tarballs/. It needs npm 11.19 or later.
// Usage: npm run release:trust -- OWNER/REPOSITORY

import { fail, run } from "../shell.mjs";
import { packagesOf, readRelease } from "./packages.mjs";

const repository = process.argv[2] ?? fail("Usage: npm run release:trust -- OWNER/REPOSITORY");
const workflow = [`--repo=${repository}`, "--file=release.yml", "--env=npm", "--allow-publish", "--yes"];
for (const [name] of packagesOf(readRelease())) {
  run("npm", ["trust", "github", name, ...workflow], { stdio: "inherit" });
}

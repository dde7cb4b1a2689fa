// Publishes target/tarballs/, but only if the workflow packed it from the version's tag.
// Usage: npm run release:publish [-- NPM_FLAG...]

import { fail, output, ROOT } from "../shell.mjs";
import { readManifest, readRelease } from "./packages.mjs";
import { publishRelease } from "./publishing.mjs";

const release = readRelease();
const { name, version, tag, commit } = release;
if (name === readManifest(ROOT).name)
  fail(`The name ${name} belongs to another project. Set the variable PACKAGE_NAME on GitHub.`);
if (tag !== `v${version}`)
  fail(
    `Version ${version} must be packed by the workflow for the tag v${version}, not for ${tag ?? "no tag"}.`,
  );
if (commit !== output("git", ["rev-parse", "HEAD"]))
  fail(`The tarballs were packed from ${commit}, which is not the commit that is checked out.`);
publishRelease(release, process.argv.slice(2));

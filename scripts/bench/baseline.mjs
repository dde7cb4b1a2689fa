// The earlier release that the benchmark measures beside this one.

import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { fail, output, ROOT, run } from "../shell.mjs";
import { installOnce } from "../tools.mjs";

export const BASELINE = "c964d29";

/**
 * Builds and packs it from the git history, with its own release scripts.
 * @param {string} suffix
 * @returns {string} The folder of that checkout.
 */
export function buildBaseline(suffix) {
  return installOnce("baseline", [BASELINE, suffix], (folder) => {
    if (!output("git", ["rev-parse", "--verify", `${BASELINE}^{commit}`]))
      fail(`The benchmark needs the commit ${BASELINE}. Run \`git fetch --unshallow\`.`);
    mkdirSync(folder);
    run("git", ["archive", "--output", join(folder, "source.tar"), BASELINE]);
    run("tar", ["-xf", "source.tar"], { cwd: folder });
    run("npm", ["ci", "--ignore-scripts", "--silent"], { cwd: folder });
    const env = {
      WASM_TOOLCHAIN: join(ROOT, "target", "wasm-toolchain"),
      ...process.env,
      // Its cargo output and ours must not overwrite each other.
      XDG_CACHE_HOME: join(folder, "cache"),
      PACKAGE_NAME: "",
    };
    for (const script of ["binaries", "pack"])
      run(process.execPath, [`scripts/release/${script}.mjs`, suffix], { cwd: folder, env });
  });
}

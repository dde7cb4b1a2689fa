// Bundles the packed release with each bundler, runs the result on each runtime, and measures it.
// Usage: npm run bundles [-- [--no-build] [STEP...]]

import { parseArgs } from "node:util";
import { runSteps } from "../release/steps.mjs";
import { run } from "../shell.mjs";
import { BUNDLERS, withEsbuild } from "./bundlers.mjs";
import { bundleForWeb, CONTEXTS, checkOn, RUNTIMES } from "./off-node.mjs";
import {
  checkBundle,
  checkBunExecutable,
  checkNodeExecutable,
  checkStartupSnapshot,
  checkWebBundleOnNode,
} from "./on-node.mjs";
import { installPacked } from "./project.mjs";
import { checkSizes } from "./sizes.mjs";
import { checkRunner, RUNNERS } from "./test-runners.mjs";
import { runtime } from "./tools.mjs";

const SYNTAXES = /** @type {const} */ (["import", "require"]);

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { "no-build": { type: "boolean" } },
});

if (!values["no-build"]) run(process.execPath, ["scripts/build.mjs"]);
const { project } = installPacked();

/** @type {Record<string, () => unknown>} */
const steps = {};

for (const [name, bundler] of Object.entries(BUNDLERS)) {
  steps[name] = async () => {
    for (const syntax of SYNTAXES) {
      const own = syntax === "import" ? "esm" : "cjs";
      for (const format of /** @type {("cjs" | "esm")[]} */ (name === "ncc" ? [own] : ["cjs", "esm"])) {
        // Rollup does not say that it builds for Node, so its ES modules need `process.getBuiltinModule`.
        const oldNode = name === "rollup" && format === "esm" ? [] : [runtime("node-18")];
        const runtimes = [runtime("node-24"), ...oldNode, runtime("bun")];
        await checkBundle(project, bundler, { syntax, format, runtimes });
      }
      if (name === "ncc") continue;
      const code = await bundleForWeb(project, bundler, syntax);
      for (const context of Object.values(CONTEXTS)) await checkOn(code, context);
      await checkWebBundleOnNode(project, bundler, syntax);
    }
    return checkSizes(project, /** @type {keyof typeof BUNDLERS} */ (name));
  };
}

steps["bun-compile"] = async () => {
  for (const syntax of SYNTAXES) await checkBunExecutable(project, syntax);
};
steps["node-sea"] = async () => {
  for (const syntax of SYNTAXES) await checkNodeExecutable(project, syntax);
};

steps["node-snapshot"] = async () => {
  for (const node of [runtime("node-18"), runtime("node-24")]) await checkStartupSnapshot(project, node);
};

/** As wrangler and Next.js resolve a package. @type {import("./bundlers.mjs").Bundler} */
const forEdge = (job) => withEsbuild(job, { conditions: ["workerd", "edge-light", "worker", "browser"] });

for (const [name, host] of Object.entries(RUNTIMES)) {
  steps[name] = async () => {
    const bundler = name === "chromium" ? BUNDLERS.vite : forEdge;
    for (const syntax of SYNTAXES) await checkOn(await bundleForWeb(project, bundler, syntax), host);
  };
}

for (const [name, runner] of Object.entries(RUNNERS)) {
  steps[name] = () => {
    checkRunner(project, runner, "addon");
    checkRunner(project, runner, "wasm");
  };
}

await runSteps(steps, positionals);

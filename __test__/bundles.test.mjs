// The packed tarball in esbuild's and rollup's bundles. `npm run bundles` tries the other bundlers.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, test } from "node:test";
import { brotliCompressSync, brotliDecompressSync } from "node:zlib";
import { defaultAgents } from "agent-cli-detector";
import { encode } from "../scripts/base91.mjs";
import { BUNDLERS, withEsbuild } from "../scripts/bundles/bundlers.mjs";
import { bundleForWeb, CONTEXTS, checkOn } from "../scripts/bundles/off-node.mjs";
import { checkBundle, checkProbe, checkStartupSnapshot, probe } from "../scripts/bundles/on-node.mjs";
import { addPlatformPackage, bundleCleanly, installPacked, NAME, ship } from "../scripts/bundles/project.mjs";
import { calling, checkSizes } from "../scripts/bundles/sizes.mjs";
import { hasWasm } from "../scripts/release/packages.mjs";
import { ROOT } from "../scripts/shell.mjs";
import { decode } from "../src/js/engine/base91.mjs";

const skip = !hasWasm() && "built without WebAssembly";
const { project } = installPacked();
const runtimes = [process.execPath];
const FOR_NODE = { syntax: "import", format: "esm", target: "node" };

for (const name of ["esbuild", "rollup"]) {
  describe(name, { skip }, () => {
    for (const syntax of ["import", "require"]) {
      for (const format of ["cjs", "esm"]) {
        const isTooOld = name === "rollup" && format === "esm" && !process.getBuiltinModule;
        test(
          `${syntax} in ${format} detects away from node_modules, and on the addon beside the platform package`,
          { skip: isTooOld && "needs Node 20.16" },
          () => checkBundle(project, BUNDLERS[name], { syntax, format, runtimes }),
        );
      }

      test(`${syntax} for the web answers from variables, with a warning`, async () => {
        const code = await bundleForWeb(project, BUNDLERS[name], syntax);
        for (const context of Object.values(CONTEXTS)) await checkOn(code, context);
      });
    }

    test("each entry stays within its size", () => checkSizes(project, name));
  });
}

describe("a bundle", { skip }, () => {
  for (const conditions of [["module-sync"], ["node-addons"], []]) {
    // With conditions of its own, esbuild resolves as `bun build`, older Nodes and ncc do.
    test(`works where the bundler sets ${conditions[0] ?? "node"} and not module`, async () => {
      const bundler = (job) =>
        withEsbuild(job, { conditions, logOverride: { "empty-import-meta": "silent" } });
      for (const syntax of ["import", "require"]) {
        await checkBundle(project, bundler, { syntax, format: "cjs", runtimes });
      }
    });
  }

  test("reads the variables where the bundler empties process.env, as Vite does for the web", async () => {
    const define = { "process.env": "{}", "globalThis.process.env": "{}" };
    for (const syntax of ["import", "require"]) {
      const code = await bundleForWeb(project, (job) => withEsbuild(job, { define }), syntax);
      for (const context of Object.values(CONTEXTS)) await checkOn(code, context);
    }
  });

  test("reaches Node's modules without process.getBuiltinModule, as before Node 20.16", async () => {
    const { user, file } = ship(
      await bundleCleanly(project, withEsbuild, { ...FOR_NODE, source: probe("import") }),
      "esm",
    );
    user.write({ "old.cjs": "delete process.getBuiltinModule;" });
    const command = [process.execPath, "--require=./old.cjs", file];
    checkProbe(user, command, "wasm");
    addPlatformPackage(project, user);
    checkProbe(user, command, "addon");
  });

  test("of a release under a scope finds that release's addon", () => {
    const name = "@someone/another-name";
    return checkBundle(installPacked(name).project, withEsbuild, { ...FOR_NODE, runtimes, name });
  });

  test("builds into a start-up snapshot silently, and opens the addon once that runs", () =>
    checkStartupSnapshot(project, process.execPath));

  test("runs from a start-up snapshot silently where require warns of node:module, as on Node 18", () => {
    const likeNode18 = `delete process.getBuiltinModule;
      require = ((real) => (id) => (id === "node:module" && process.emitWarning("not supported"), real(id)))(require);`;
    return checkStartupSnapshot(project, process.execPath, likeNode18);
  });

  test("finds the addon under --frozen-intrinsics", async () => {
    const job = { ...FOR_NODE, source: probe("import") };
    const { user, file } = ship(await bundleCleanly(project, withEsbuild, job), "esm");
    addPlatformPackage(project, user);
    checkProbe(user, [process.execPath, "--no-warnings", "--frozen-intrinsics", file], "addon");
  });

  test("holds the registry's notes only if it uses defaultAgents", async () => {
    const { source: note } = defaultAgents[0].env[0];
    const holdsNotes = async (source) =>
      (await bundleCleanly(project, withEsbuild, { ...FOR_NODE, source })).includes(note);
    assert.deepEqual([await holdsNotes(calling(NAME)), await holdsNotes(probe("import"))], [false, true]);
  });

  test("prints nothing, and leaves the host's stack traces as they were", async () => {
    const source = `import { detectAgent } from "${NAME}";
      const own = Object.assign(Error, { prepareStackTrace: () => "own", stackTraceLimit: 0 });
      const { warnings } = detectAgent({ env: {} });
      console.log(JSON.stringify([warnings, new Error().stack, own.stackTraceLimit]));`;
    const { user, file } = ship(await bundleCleanly(project, withEsbuild, { ...FOR_NODE, source }), "esm");
    assert.deepEqual(user.node([file]), { status: 0, stdout: '[null,"own",0]\n', stderr: "" });
  });

  test("holds neither the command nor a path of the author's machine", async () => {
    const code = await bundleCleanly(project, withEsbuild, { ...FOR_NODE, source: calling(NAME) });
    // A module's text is written as a list of short strings.
    const joined = code.replaceAll('","', "");
    const modules = joined.match(/[#-~]{50000,}/g).map((text) => brotliDecompressSync(decode(text, Buffer)));
    assert.equal(modules.length, 1);
    assert.deepEqual([modules[0].includes("detectAgent"), modules[0].includes("runCommand")], [true, false]);
    assert.ok(!code.includes(project.folder));
  });
});

test("base 91 gives back compressed data of any length, as text without a quote or a backslash", () => {
  for (let length = 0; length < 300; length++) {
    const bytes = Buffer.from(Array.from({ length }, (_, at) => (at * 167 + length) % 256));
    const text = encode(brotliCompressSync(bytes));
    assert.match(text, /^[#-[\]-~]+$/);
    assert.deepEqual(brotliDecompressSync(decode(text, Buffer)), bytes);
  }
});

test("defaultAgents equals the registry, and its definitions share nothing", () => {
  const text = readFileSync(join(ROOT, "src/registry/agents.json"), "utf8");
  const { agents } = JSON.parse(text, (key, value) => (key === "pattern" ? new RegExp(value, "i") : value));
  assert.deepEqual([...defaultAgents], agents);
  const signals = defaultAgents.flatMap(({ env = [], process = [] }) => [env, process, ...env, ...process]);
  assert.equal(new Set(signals).size, signals.length);
});

describe("docs/bundles.md", () => {
  const page = readFileSync(join(ROOT, "docs/bundles.md"), "utf8");
  const block = (language) => new RegExp(`^\`\`\`${language}\\n(.*?)^\`\`\``, "ms").exec(page)[1];

  test("its example works in a bundle", async () => {
    const code = await bundleCleanly(project, withEsbuild, { ...FOR_NODE, source: block("js") });
    const { user, file } = ship(code, "esm");
    const printed = [{ CODEX_CI: "1" }, {}].map((env) => user.run([process.execPath, file], env));
    assert.deepEqual(printed, ["codex", "a script"]);
  });
});

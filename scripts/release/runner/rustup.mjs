// Stands in for a runner's rustup. It takes the toolchain that a job asks for from conda-forge, with
// those targets and no others. Usage: rustup.mjs LINK RUSTUP_ARGUMENT...

import { rmSync, symlinkSync } from "node:fs";
import { parseArgs } from "node:util";
import { fail } from "../../shell.mjs";
import { fromConda } from "../../tools.mjs";

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    profile: { type: "string" },
    component: { type: "string", short: "c" },
    target: { type: "string", short: "t" },
  },
});
const [link, ...words] = positionals;
const version = /^(?:toolchain install|update|default) (\S+)$/.exec(words.join(" "))?.[1];
if (!version) fail(`The rehearsal does not know \`rustup ${words.join(" ")}\`.`);

const targets = values.target?.split(",") ?? [];
const libraries = targets.map((target) => `rust-std-${target}`);
// conda-forge lacks WebAssembly for some releases.
const relation = targets.some((target) => target.startsWith("wasm")) ? ">=" : "=";
const rust = version === "stable" ? "rust" : `rust${relation}${version}`;
const prefix = fromConda(["runner/rust", version, ...targets].join("-"), [rust, ...libraries]);
rmSync(link, { force: true });
symlinkSync(prefix, link);

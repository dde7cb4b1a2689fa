// Builds each platform's addon into npm/, and its standalone command into target/standalone/.
// Usage: npm run release:binaries [-- [--to-publish] SUFFIX...]

import { copyFileSync, mkdirSync, statSync } from "node:fs";
import { dirname, join } from "node:path";
import { fail, run } from "../shell.mjs";
import {
  addonFlags,
  CDYLIB,
  checkAddonLoads,
  checkToolchain,
  libraryName,
  targetFlags,
} from "../toolchain.mjs";
import { checkAppleHeaders } from "./apple-headers.mjs";
import { cargoFor } from "./cross.mjs";
import { binaryPath, hostSuffix, standalonePath } from "./platforms.mjs";
import { chooseSuffixes, TARGETS } from "./targets.mjs";

const COMMAND = ["rustc", "--bin", "detect-agent", "--release", "--locked", "--quiet"];

/** @type {(source: string, destination: string) => string} */
function keep(source, destination) {
  mkdirSync(dirname(destination), { recursive: true });
  copyFileSync(source, destination);
  return `${Math.round(statSync(destination).size / 1000)} kB`;
}

const isToPublish = process.argv.includes("--to-publish");
const suffixes = chooseSuffixes(process.argv.slice(2).filter((word) => word !== "--to-publish"));
checkToolchain();
for (const suffix of suffixes) {
  const [system] = suffix.split("-");
  const { program, target, flags, env, outputFolder, isStandIn } = cargoFor(suffix);
  if (isStandIn && isToPublish) {
    fail(`To publish ${suffix}, build it on its own system, after \`rustup target add ${TARGETS[suffix]}\`.`);
  }
  if (system === "darwin") checkAppleHeaders(target);

  run(program, [...CDYLIB, ...addonFlags(system), ...flags, ...targetFlags(target, "addon")], { env });
  const addon = keep(join(outputFolder, libraryName(system)), binaryPath(suffix));
  if (suffix === hostSuffix()) checkAddonLoads(binaryPath(suffix));

  run(program, [...COMMAND, ...flags, ...targetFlags(target, "command")], { env });
  const built = join(outputFolder, system === "win32" ? "detect-agent.exe" : "detect-agent");
  const command = keep(built, standalonePath(suffix));
  console.log(`${suffix.padEnd(18)}addon ${addon}, command ${command}${isStandIn ? " (stand-ins)" : ""}`);
}

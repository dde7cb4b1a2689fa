// A Python program that starts a command, once as an installed package's script and once as a loose file.

import { opendirSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { run } from "../shell.mjs";
import { OUR_FOLDER, write } from "./install.mjs";

export const DISTRIBUTIONS = 500;
/** Nearly as many as detection ever tries. */
const TRIED = 40;

const VENV = join(OUR_FOLDER, "venv");
const PYTHON = join(VENV, "bin", "python3");

const MAIN = `import subprocess, sys
def main():
    sys.stdout.buffer.write(subprocess.run(sys.argv[1:], stdout=subprocess.PIPE, check=True).stdout)
`;

/** As pip writes it. @param {string} name */
const launcher = (name) => `#!${PYTHON}\nimport sys\nfrom ${name}.cli import main\nsys.exit(main())\n`;

/** @type {(packages: string, name: string, script: string, requirement: string) => void} */
function addDistribution(packages, name, script, requirement) {
  const about = join(packages, `${name}-1.0.0.dist-info`);
  const description = "A line of the package's description.\n".repeat(200);
  const files = Array.from(
    { length: 100 },
    (_, at) => `${name}/part_${at}.py,sha256=${"a".repeat(43)},1000\n`,
  );
  const header = `Metadata-Version: 2.4\nName: ${name}\nVersion: 1.0.0\nRequires-Dist: ${requirement}\n`;
  write("METADATA", `${header}\n${description}`, about);
  write("RECORD", [`../../../bin/${script},,\n`, `${name}/cli.py,,\n`, ...files].join(""), about);
  write("entry_points.txt", `[console_scripts]\n${script} = ${name}.cli:main\n`, about);
  write("top_level.txt", `${name}\n`, about);
  write("cli.py", MAIN, join(packages, name));
  write(script, launcher(name), join(VENV, "bin"));
}

/** Their names, in the system's order. `readdirSync` would sort them. @param {string} packages */
function distributionsIn(packages) {
  const [folder, names] = [opendirSync(packages), /** @type {string[]} */ ([])];
  for (let entry = folder.readSync(); entry; entry = folder.readSync()) names.push(entry.name);
  folder.closeSync();
  return names.filter((name) => name.endsWith(".dist-info")).map((name) => name.split("-")[0]);
}

/**
 * The installed one declares a model SDK, so a detection's result shows that its package was read.
 * @returns {{ installed: string[], loose: string[] }} The words that start each.
 */
export function makePythonParents() {
  run("python3", ["-m", "venv", "--clear", "--without-pip", VENV]);
  const packages = join(VENV, "lib", readdirSync(join(VENV, "lib"))[0], "site-packages");
  for (let index = 0; index < DISTRIBUTIONS; index++)
    addDistribution(packages, `package_${index}`, `script-${index}`, "requests");
  // The command is not named after its distribution, so detection tries them in the folder's order.
  const name = distributionsIn(packages)[TRIED - 1];
  addDistribution(packages, name, "runner", "openai>=1");
  return {
    installed: [PYTHON, join(VENV, "bin", "runner")],
    loose: [PYTHON, write("runner.py", launcher(name))],
  };
}

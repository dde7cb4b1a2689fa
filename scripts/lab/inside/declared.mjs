// What an installed package depends on, read without the detector's help.
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";

/** @param {string} name */
const asOnPypi = (name) => name.toLowerCase().replace(/[_.]/g, "-");

/**
 * The names of the packages that the installed package of a file declares.
 *
 * @param {string} file A real path: of a file in `node_modules`, or of a command in a Python environment.
 * @param {string} [module] What `python -m` runs, where the file is the environment's Python.
 * @returns {string[] | undefined}
 */
export function declaredBy(file, module) {
  const npmPackage = /^.*\/node_modules\/(@[^/]+\/)?[^/]+/.exec(file)?.[0];
  if (!npmPackage) return declaredByDistribution(file, module);
  const { dependencies, devDependencies } = JSON.parse(
    readFileSync(join(npmPackage, "package.json"), "utf8"),
  );
  return Object.keys({ ...dependencies, ...devDependencies });
}

/** @type {(command: string, module?: string) => string[] | undefined} */
function declaredByDistribution(command, module) {
  const lib = join(dirname(command), "../lib");
  const distributions = readdirSync(lib)
    .map((python) => join(lib, python, "site-packages"))
    .filter(existsSync)
    .flatMap((folder) => readdirSync(folder).map((name) => join(folder, name)))
    .filter((folder) => folder.endsWith(".dist-info"));
  /** @param {string} folder */
  const isOwner = (folder) => {
    if (module) return asOnPypi(basename(folder).split("-")[0]) === asOnPypi(module.split(".")[0]);
    const entries = join(folder, "entry_points.txt");
    const lines = existsSync(entries) ? readFileSync(entries, "utf8").split("\n") : [];
    return lines.some((line) => line.split("=")[0].trim() === basename(command));
  };
  const owner = distributions.find(isOwner);
  if (!owner) return undefined;
  const [headers] = readFileSync(join(owner, "METADATA"), "utf8").split(/\r?\n\r?\n/);
  const required = [...headers.matchAll(/^Requires-Dist: *([\w.-]+)(?!.*;.*extra)/gm)];
  return required.map(([, name]) => asOnPypi(name));
}

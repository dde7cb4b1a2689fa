import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { ROOT } from "../shell.mjs";
import { manage, npmInstall } from "../tools.mjs";

/**
 * Builds and packs this checkout. Returns the tarball's path.
 *
 * @param {string} destination
 */
export function packCheckout(destination) {
  manage("npm", ["run", "build"], { cwd: ROOT });
  const pack = ["pack", "--ignore-scripts", "--json", "--pack-destination", destination];
  return join(destination, JSON.parse(manage("npm", pack, { cwd: ROOT }))[0].filename);
}

/**
 * Installs a tarball into a fresh project. Returns the project's folder.
 *
 * @param {string} tarball
 * @param {string} consumer
 */
export function installPackage(tarball, consumer) {
  rmSync(consumer, { recursive: true, force: true });
  mkdirSync(consumer);
  writeFileSync(join(consumer, "package.json"), "{}\n");
  npmInstall(consumer, ["--offline", tarball]);
  return consumer;
}

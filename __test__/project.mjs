import { mkdirSync, readdirSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { file, folder, ROOT } from "./helpers.mjs";

/** A user's project, which has the package installed beside this checkout's own dependencies. */
export function project() {
  const home = folder();
  const [ours, theirs] = [ROOT, home].map((parent) => join(parent, "node_modules"));
  mkdirSync(theirs);
  for (const name of readdirSync(ours).filter((name) => !name.startsWith(".")))
    symlinkSync(join(ours, name), join(theirs, name));
  symlinkSync(ROOT, join(theirs, "agent-cli-detector"));
  file("package.json", "{}", home);
  return home;
}

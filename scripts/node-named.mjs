// A Node that passes for another program, for checks that need an agent among their ancestors.

import { copyFileSync, existsSync, mkdirSync, symlinkSync } from "node:fs";
import { join } from "node:path";

/**
 * Node 24 renames its process, and the path in its title counts only in a folder of commands.
 * Windows knows a process by its file, so it gets a copy.
 * @type {(name: string, folder: string, node?: string) => string}
 */
export function nodeNamedIn(name, folder, node = process.execPath) {
  const isWindows = node.endsWith(".exe");
  const bin = join(folder, "bin");
  const path = join(bin, isWindows ? `${name}.exe` : name);
  mkdirSync(bin, { recursive: true });
  if (!existsSync(path)) (isWindows ? copyFileSync : symlinkSync)(node, path);
  return path;
}

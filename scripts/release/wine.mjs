// Windows Node under wine.

import { copyFileSync, mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { run } from "../shell.mjs";
import { fromConda, installOnce, needProgram, zigTools } from "../tools.mjs";

/** Rust's standard library imports this function, from a library that wine 8 lacks. */
const PROCESS_PRNG = `
  unsigned char SystemFunction036(void *, unsigned long);
  __declspec(dllexport) int ProcessPrng(void *bytes, unsigned long long length) {
    return SystemFunction036(bytes, length);
  }`;

/** @param {string} prefix */
const settings = (prefix) => ({ WINEPREFIX: prefix, WINEDEBUG: "-all", WINEDLLOVERRIDES: "mscoree,mshtml=" });

/** @returns {{ node: string, env: NodeJS.ProcessEnv }} */
export function setUpWine() {
  needProgram("wine", "On Debian: apt-get install wine wine64");
  const node = join(
    fromConda("node-windows", ["nodejs=22.22.2"], ["--platform=win-64", "--no-deps"]),
    "node.exe",
  );
  const prefix = installOnce("wine", ["Windows 10", "ProcessPrng"], (folder) => {
    mkdirSync(folder);
    const env = { PATH: process.env.PATH, HOME: folder, ...settings(folder) };
    run("wine", ["winecfg", "-v", "win10"], { env });
    writeFileSync(join(folder, "prng.c"), PROCESS_PRNG);
    const compile = [
      "-m",
      "ziglang",
      "cc",
      "-target",
      "x86_64-windows-gnu",
      "-shared",
      "prng.c",
      "-ladvapi32",
    ];
    run(join(zigTools(), "python"), [...compile, "-o", "bcryptprimitives.dll"], { cwd: folder });
    copyFileSync(
      join(folder, "bcryptprimitives.dll"),
      join(folder, "drive_c/windows/system32/bcryptprimitives.dll"),
    );
  });
  return { node, env: settings(prefix) };
}

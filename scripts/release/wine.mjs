// Wine 10 with Windows's Node and PowerShell, all installed outside the checkout.

import { copyFileSync, cpSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { run } from "../shell.mjs";
import { condaCreate, fromConda, installOnce } from "../tools.mjs";
import { fromDebian } from "./debian.mjs";

const WINE = [
  "wine64",
  "libwine",
  "libc6",
  "libgcc-s1",
  "libunwind8",
  "liblzma5",
  "libz-mingw-w64",
  "zlib1g",
];
const WINDOWS_PROGRAMS = ["nodejs=22.22.2", "powershell=7.5.4"];

/**
 * @typedef {object} Wine
 * @property {string} root The folder that wine is installed in.
 * @property {string} wine The command.
 * @property {string} server
 * @property {string} prefix A Windows 11 with nothing installed.
 * @property {string} programs The folder with `node.exe`, npm, and the folder `powershell`.
 * @property {Record<string, string>} env What the command needs.
 */

/** @returns {Wine} */
export function setUpWine() {
  const root = fromDebian(WINE, "trixie", "amd64");
  const [wine, server] = ["wine64", "wineserver64"].map((name) => join(root, "usr/lib/wine", name));
  /** @param {string} prefix */
  const settings = (prefix) => ({ WINEPREFIX: prefix, WINEDEBUG: "-all", LC_ALL: "C.UTF-8" });
  const prefix = installOnce(join("wine64-amd64", "prefix"), ["Windows 11", "the user dev"], (folder) => {
    relocate(root, wine, server);
    addZlib(root);
    mkdirSync(folder);
    // Wine would offer to download .NET and a browser engine.
    const env = { HOME: folder, USER: "dev", ...settings(folder), WINEDLLOVERRIDES: "mscoree,mshtml=" };
    run(wine, ["winecfg", "-v", "win11"], { env });
    run(server, ["--wait"], { env });
  });
  const programs = installOnce("windows-programs", [...WINDOWS_PROGRAMS, "a quiet npm"], (folder) => {
    condaCreate(folder, ["--platform=win-64", "--no-deps", ...WINDOWS_PROGRAMS]);
    // Wine's own program of this name does nothing.
    copyFileSync(join(folder, "powershell/pwsh.exe"), join(folder, "powershell/powershell.exe"));
    // Unlike Windows, wine prints the comment that these files begin with.
    for (const path of ["npm.cmd", "npx.cmd"].map((name) => join(folder, name))) {
      const text = readFileSync(path, "utf8");
      // The file is a hard link into micromamba's cache, which must not change.
      rmSync(path);
      writeFileSync(path, `@ECHO OFF\r\n${text}`);
    }
  });
  return { root, wine, server, prefix, programs, env: settings(prefix) };
}

/**
 * Lets wine run from its folder, on the newer C library that came with it.
 * @type {(root: string, wine: string, server: string) => void}
 */
function relocate(root, wine, server) {
  const patchelf = join(fromConda("patchelf", ["patchelf"]), "bin/patchelf");
  const libraries = join(root, "usr/lib/x86_64-linux-gnu");
  const loader = join(libraries, "ld-linux-x86-64.so.2");
  run(patchelf, ["--set-interpreter", loader, "--force-rpath", "--set-rpath", libraries, wine, server]);
  // Debian's script of this name looks for the server under /usr.
  copyFileSync(server, join(root, "usr/lib/wine/wineserver"));
  // Outside /usr, the server looks for its code pages one folder deeper.
  cpSync(join(root, "usr/share/wine/nls"), join(root, "usr/share/wine/wine/nls"), { recursive: true });
}

/**
 * Debian does this when it installs wine: MinGW's zlib, with wine's mark in its header.
 * @param {string} root
 */
function addZlib(root) {
  const library = readFileSync(join(root, "usr/x86_64-w64-mingw32/lib/zlib1.dll"));
  library.write("Wine builtin DLL".padEnd(32, "\0"), 64);
  writeFileSync(join(root, "usr/lib/x86_64-linux-gnu/wine/x86_64-windows/zlib1.dll"), library);
}

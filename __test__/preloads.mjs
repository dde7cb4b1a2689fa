// Scripts for `node --require` that make this machine look like another one.

/** As on macOS and Windows, where WebAssembly cannot read processes. */
export const WITHOUT_PROC = `const fs = require("node:fs");
  if (process.platform === "linux") Object.defineProperty(process, "platform", { value: "darwin" });
  for (const name of ["openSync", "readlinkSync", "existsSync"]) {
    const original = fs[name];
    fs[name] = (path, ...rest) => original(String(path).replace(/^\\/proc\\//, "absent/"), ...rest);
  }`;

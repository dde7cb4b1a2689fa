// Where a platform's binaries go. A suffix is napi-rs's name for a platform, such as `linux-x64-gnu`.

import { join } from "node:path";
import { ROOT } from "../shell.mjs";

/** @param {string} suffix */
export const addonName = (suffix) => `agent-cli-detector.${suffix}.node`;

/** @param {string} suffix */
export const binaryPath = (suffix) => join(ROOT, "npm", suffix, addonName(suffix));

export const STANDALONE = join(ROOT, "target", "standalone");

/** The standalone command. @param {string} suffix */
export const standalonePath = (suffix) =>
  join(STANDALONE, `detect-agent-${suffix}${suffix.startsWith("win32") ? ".exe" : ""}`);

/** The suffix of the running Node. */
export function hostSuffix() {
  const { platform, arch } = process;
  if (platform !== "linux") return `${platform}-${arch}${platform === "win32" ? "-msvc" : ""}`;
  const { header } = /** @type {{ header: { glibcVersionRuntime?: string } }} */ (process.report.getReport());
  return `linux-${arch}-${header.glibcVersionRuntime ? "gnu" : "musl"}`;
}

// Unpacks packages from another Debian release or architecture, without installing them.

import { mkdirSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fail, output, run } from "../shell.mjs";
import { installOnce } from "../tools.mjs";

const KEYRING = "/usr/share/keyrings/debian-archive-keyring.gpg";

/**
 * The packages share one folder, which is named after the first.
 * @type {(names: string[], release: string, architecture: string) => string}
 */
export const fromDebian = (names, release, architecture) =>
  installOnce(`${names[0]}-${architecture}`, [...names, release, architecture], (folder) => {
    const mirror = output("apt-get", ["indextargets", "--format", "$(REPO_URI)", "Label: Debian"])?.split(
      "\n",
    )[0];
    if (!mirror) fail("This needs Debian, after an `apt-get update`.");
    mkdirSync(join(folder, "lists", "partial"), { recursive: true });
    writeFileSync(join(folder, "sources.list"), `deb [signed-by=${KEYRING}] ${mirror} ${release} main\n`);
    const settings = Object.entries({
      "Dir::Etc::SourceList": join(folder, "sources.list"),
      "Dir::Etc::SourceParts": "-",
      "Dir::State::Lists": join(folder, "lists"),
      "Dir::State::Status": "/dev/null",
      "Dir::Cache": folder,
      "APT::Architecture": architecture,
      "APT::Architectures": architecture,
    }).map(([key, value]) => `--option=${key}=${value}`);
    run("apt-get", ["-qq", ...settings, "update"]);
    run("apt-get", ["-qq", ...settings, "download", ...names], { cwd: folder });
    for (const archive of readdirSync(folder).filter((file) => file.endsWith(".deb"))) {
      run("dpkg-deb", ["--extract", archive, "."], { cwd: folder });
    }
  });

// Runs a command as an orphan on Windows, which has no `sh` to do that. This script starts a copy of
// itself and ends. The copy waits for that, runs the command, and saves its exit code.
// Usage: orphan.mjs STDIN_FILE STDOUT_FILE STDERR_FILE EXIT_CODE_FILE COMMAND...

import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { closeSync, openSync, renameSync, writeFileSync } from "node:fs";
import { parse } from "node:path";

const [stdin, stdout, stderr, code, program, ...args] = process.argv.slice(2);

if (!process.send) {
  const options = { detached: true, stdio: ["ignore", "ignore", "ignore", "ipc"] };
  await once(spawn(process.execPath, process.argv.slice(1), options), "message");
  process.exit();
}

const starterEnded = once(process, "disconnect");
process.send("started");
await starterEnded;
const stdio = [openSync(stdin, "r"), openSync(stdout, "w"), openSync(stderr, "w")];
const { status } = spawnSync(program, args, { stdio, windowsHide: true });
// Windows cannot delete a file or a folder that a process still uses.
for (const descriptor of stdio) closeSync(descriptor);
process.chdir(parse(code).root);
writeFileSync(`${code}.tmp`, `${status ?? 127}`);
renameSync(`${code}.tmp`, code);

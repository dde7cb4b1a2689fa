// Windows does not tell a pipe's name while a read is pending on it. Wine does, so only its trace shows the question.

import { readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { CONSUMER } from "../inside/paths.mjs";
import { runOnMachine } from "./machine.mjs";
import { WINE } from "./paths.mjs";

/** The class is `FileNameInformation`. */
const ASKS_FOR_NAME = /NtQueryInformationFile \(.*,0x0*9\)/;
const ASKS_FOR_TYPE = /get_volume_info\(/;

const TRACED = `const { canPrompt } = require("${CONSUMER}/node_modules/agent-cli-detector");
  const ask = () => canPrompt({ includeProcessTree: false });
  ask();
  require("node:fs").existsSync("start-of-the-call");
  ask();
  require("node:fs").existsSync("end-of-the-call");`;
const PARENT = `const options = { stdio: ["pipe", "pipe", 2], env: { ...process.env, WINEDEBUG: "+file,+server" } };
  require("node:child_process").spawnSync(process.execPath, ["-e", process.argv[1]], options);`;

/** @type {(consumer: string, folder: string) => Promise<boolean>} */
export async function asksPipeForItsName(consumer, folder) {
  rmSync(folder, { recursive: true, force: true });
  const command = ["sh", "-c", '"$@" </dev/null >trace 2>&1', "sh", WINE, "node.exe", "-e", PARENT, TRACED];
  await runOnMachine(command, { folder, mounts: [{ source: consumer, target: CONSUMER }] });
  const trace = readFileSync(join(folder, "home/app/trace"), "utf8");
  const [, call = ""] = trace.split(/GetFileAttributesW .*-of-the-call/);
  if (!ASKS_FOR_TYPE.test(call)) throw new Error(`wine's trace does not show the call; see ${folder}`);
  return ASKS_FOR_NAME.test(call);
}

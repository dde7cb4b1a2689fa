// The last process of a chain. It saves what the package sees. Usage: probe.mjs RESULT_FILE [--reading]
import { spawnSync } from "node:child_process";
import { openSync, readFileSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";

/**
 * @typedef {object} Seen
 * @property {import("../../index.js").DetectionResult} live The library's answer, on the probe's own streams.
 * @property {boolean} canPrompt
 * @property {Required<import("../../index.js").Snapshot>} snapshot By the command. Its first ancestor is the probe.
 */

const [result, flag] = process.argv.slice(2);
/** @type {typeof import("../../index.js")} */
const { canPrompt, detectAgent } = createRequire(import.meta.url)("agent-cli-detector");
if (flag === "--reading") {
  process.stdin.resume();
  await sleep(500);
}
const live = detectAgent();

const printed = `${result}.snapshot`;
const bin = fileURLToPath(new URL("../../dist/bin.cjs", import.meta.url));
spawnSync(process.execPath, [bin, "snapshot"], {
  stdio: [flag ? "ignore" : 0, openSync(printed, "w"), "ignore"],
});
const snapshot = JSON.parse(readFileSync(printed, "utf8"));
writeFileSync(result, JSON.stringify({ live, canPrompt: canPrompt(), snapshot }));
process.exit();

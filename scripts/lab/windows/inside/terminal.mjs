// Stands in for a terminal program. With the record of a run, it takes on that run's variables, like a
// terminal that the agent opened and left behind. Usage: terminal.mjs SHELL [RECORD]
import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";

const [shell, record] = process.argv.slice(2);
if (record) Object.assign(process.env, JSON.parse(readFileSync(record, "utf8")).observation.env);
spawnSync(shell, { stdio: "inherit" });

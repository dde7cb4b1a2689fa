// Runs a full-screen program for an agent, until the probe in it has run. Usage: on-terminal.mjs LINE
import { readFileSync } from "node:fs";
import { PLAN } from "./paths.mjs";
import { tagOf } from "./tag.mjs";
import { untilRecorded } from "./wait.mjs";
import { Window } from "./window.mjs";

const line = process.argv[2];
/** @type {import("./conductor.mjs").Plan} */
const { runs } = JSON.parse(readFileSync(PLAN, "utf8"));
const window = new Window(["-c", line]);
if (!(await untilRecorded(runs.filter((run) => line.includes(tagOf(run)))))) console.error(window.text);
window.close();
process.exit();

// Import plus first call, in a fresh process.

import { isDeepStrictEqual } from "node:util";
import { fail } from "../shell.mjs";
import { BASELINE } from "./baseline.mjs";
import { inLeftoverTerminal, inTerminal, underAgent, underShells } from "./chains.mjs";
import { BASELINE_FOLDER, OUR_FOLDER, OURS, write } from "./install.mjs";
import { interleave, median } from "./statistics.mjs";

/** @typedef {"floor" | "ours" | "baseline" | "options" | "agent" | "baseline-agent" | "terminal" | "leftover" | "std-env" | "environment" | "walk"} Kind */
/** @typedef {{ label: string, kind: Kind, ms: number, callMs: number, samples: number[] }} Timing `callMs` leaves out the import. */
/** @typedef {"ESM" | "CommonJS"} Format */

/**
 * @typedef {object} Contender
 * @property {string} label
 * @property {Kind} kind
 * @property {string} name The package.
 * @property {string} call Timed, with the package as `m`.
 * @property {string} verdict Not timed. It has the call's `result`, and must give `expected`.
 * @property {unknown} expected
 * @property {(command: string[]) => string} [start]
 * @property {boolean} [isEsmOnly]
 */

/** A fallback to WebAssembly, a warning or a lost marker would make the figure another one. */
const OUR_VERDICT = `{
  id: result.agent?.id,
  warnings: result.warnings,
  hasMarker: "CLAUDECODE" in process.env,
  hasAddon: (await import("node:fs")).readFileSync("/proc/self/maps", "utf8").includes(".node"),
}`;

/** @type {(kind: Kind, label: string, more?: { options?: string, start?: Contender["start"], expected?: object }) => Contender} */
const ours = (kind, label, { options = "", start, expected } = {}) => ({
  kind,
  label,
  name: OURS,
  call: `m.detectAgent(${options})`,
  verdict: OUR_VERDICT,
  expected: { hasMarker: false, hasAddon: true, ...expected },
  start,
});

/** @type {(kind: Kind, label: string, call: string, verdict: string) => Contender} */
const peer = (kind, label, call, verdict) => ({
  kind,
  label,
  name: label.split(/[ ,]/)[0],
  call,
  verdict,
  expected: false,
});

const UNDER_AGENT = { start: underAgent, expected: { id: "claude-code", hasMarker: true } };

/** Those that a limit compares are neighbours, so that they run within the same moment. @type {Contender[]} */
const CONTENDERS = [
  {
    kind: "floor",
    label: "an empty package",
    name: "empty",
    call: "0",
    verdict: "typeof m",
    expected: "object",
  },
  ours("baseline", `release ${BASELINE}`),
  ours("ours", "this package, process tree on"),
  ours("options", "… with `minConfidence`", { options: "{ minConfidence: 0.8 }" }),
  ours("options", "… with `includeHints`", { options: "{ includeHints: true }" }),
  ours("options", "… with `env`", { options: "{ env: process.env }" }),
  ours("terminal", "… in a terminal", { start: inTerminal }),
  ours("leftover", "… in a leftover terminal", { start: inLeftoverTerminal, expected: { hasMarker: true } }),
  ours("agent", "… under an agent", UNDER_AGENT),
  ours("baseline-agent", `release ${BASELINE}, under an agent`, UNDER_AGENT),
  peer("std-env", "std-env", "m.isAgent", "result"),
  peer("environment", "@vercel/detect-agent", "await m.determineAgent()", "result.isAgent"),
  peer("environment", "agent-cli-detector (npm)", "m.detectAgent()", "result.detected"),
  peer("environment", "am-i-vibing", "m.detectAgenticEnvironment()", "result.isAgentic"),
  { ...peer("environment", "agenthint", "m.detectAgent()", "result.isAgent"), isEsmOnly: true },
  peer(
    "walk",
    "agent-cli-detector (npm), walk on",
    "m.detectAgent({ experimentalProcessTree: true })",
    "result.detected",
  ),
  peer(
    "walk",
    "am-i-vibing, walk on",
    "m.detectAgenticEnvironment({ checkProcesses: true })",
    "result.isAgentic",
  ),
];

export const LABELS = CONTENDERS.map(({ label }) => label);

/** @type {(contender: Contender, format: Format, isBare: boolean) => string} */
function probeSource({ name, call, verdict }, format, isBare) {
  /** @param {string} id */
  const load = (id) => (format === "ESM" ? `await import("${id}")` : `require("${id}")`);
  const loadedByAnyCli = `${load("node:fs")}; ${load("node:path")}; process.stdout;`;
  return `(async () => {
    ${isBare ? "" : loadedByAnyCli}
    const start = process.hrtime.bigint();
    const m = ${load(name)};
    const imported = process.hrtime.bigint();
    const result = ${call};
    const end = process.hrtime.bigint();
    console.log(JSON.stringify({ ms: Number(end - start) / 1e6, callMs: Number(end - imported) / 1e6, verdict: ${verdict} }));
  })();`;
}

/** @type {(contender: Contender, command: string[]) => { ms: number, callMs: number }} */
function timeOnce({ label, expected, start = underShells }, command) {
  const printed = start(command);
  // A terminal also shows its prompt, and what was typed.
  const { verdict, ...times } = JSON.parse(
    /\{"ms".*\}/.exec(printed)?.[0] ?? fail(`${label} printed ${printed}`),
  );
  if (!isDeepStrictEqual(verdict, expected))
    fail(`${label}: expected ${JSON.stringify(expected)}, but got ${JSON.stringify(verdict)}`);
  return times;
}

/**
 * @param {{ peers: string, node: string, format: Format, rounds: number, isBare: boolean }} setting
 * @returns {Timing[]}
 */
export function measureCold({ peers, node, format, rounds, isBare }) {
  const contenders = CONTENDERS.filter(({ isEsmOnly }) => format === "ESM" || !isEsmOnly);
  const measurements = contenders.map((contender, index) => {
    const ownFolder = contender.kind.startsWith("baseline") ? BASELINE_FOLDER : OUR_FOLDER;
    const folder = ["std-env", "environment", "walk"].includes(contender.kind) ? peers : ownFolder;
    const name = `cold-${index}.${format === "ESM" ? "mjs" : "cjs"}`;
    const probe = write(name, probeSource(contender, format, isBare), folder);
    return () => timeOnce(contender, [node, probe]);
  });
  const samples = interleave(measurements, rounds);
  return contenders.map(({ label, kind }, index) => ({
    label,
    kind,
    ms: median(samples[index].map(({ ms }) => ms)),
    callMs: median(samples[index].map(({ callMs }) => callMs)),
    samples: samples[index].map(({ ms }) => ms),
  }));
}

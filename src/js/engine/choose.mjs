// The one place that chooses who answers: the addon, else WebAssembly, else the variables alone.
// An engine that has opened is kept. A failure is not, so the next call tries again.

/** @import { Addon, Checks, Detection, Engine, Opened, Operation, Options, Reply, Send } from "../types.js" */

import { loadCode, loadWasm, ownFolder } from "../on-demand/load.mjs";
import { detectionChecks, NO_OPTIONS, readOptions } from "../options.mjs";
import { attempt, isPermitted, ownEnv } from "../runtime.mjs";
import { openInstalled, whyNoEngine } from "./addon.mjs";
import { answerFromNothing } from "./no-answer.mjs";
import { parse, request, toJson } from "./request.mjs";

/** The result of the last attempt to open the addon. @type {Opened} */
export let opened = {};
/** @type {Engine | undefined} */
let wasm;

function findAddon() {
  if (opened.addon || whyNoEngine() || !isPermitted({ name: "ffi" })) return opened.addon;
  const folder = ownFolder();
  /** @type {Record<string, Opened>} */
  const tried = {};
  // After a fault only the search runs, because it knows which files the system has blocked.
  const installed = folder && !opened.fault && openInstalled(folder, tried);
  opened = installed || (attempt(() => loadCode().searchAddon(folder, tried)) ?? {});
  return opened.addon;
}

/**
 * The reply of the addon, or else of WebAssembly. Only the caller's mistakes and the caller's own code throw.
 * @type {(operation: Operation, options?: Options, addon?: Addon | null) => Reply}
 */
export function replyTo(operation, options = NO_OPTIONS, addon = findAddon()) {
  if (addon && !options.snapshot && !options.agents && !options.strategies)
    return request(addon, operation, options);
  let code, engine;
  try {
    code = loadCode();
    if (!addon) wasm ??= code.openWasm(loadWasm);
    engine = /** @type {Engine} */ (addon ?? wasm);
  } catch (error) {
    return { kind: Object(error).isExpected ? "unsupported" : "failed", value: Object(error).message };
  }
  /** @type {Send} */
  const send = (operation, options) =>
    request(engine, operation, options, code.ownData(options, toJson), opened.fault);
  return options.strategies ? code.runStrategies(operation, options, send) : send(operation, options);
}

/** An operation's result. It throws if no engine can answer. @type {(operation: Operation, options?: Options) => any} */
export function ask(operation, options) {
  const { kind, value } = replyTo(operation, options);
  if (kind !== "result") throw new Error(value);
  return value ?? undefined;
}

/** Like `ask`, but falls back to the variables. @type {(operation: Detection, options: Options, addon?: Addon | null) => any} */
export function answer(operation, options, addon) {
  const reply = replyTo(operation, options, addon);
  if (reply.kind === "result") return reply.value ?? undefined;
  const code = attempt(loadCode);
  if (!code) return answerFromNothing(operation, reply.value);
  return code.answerFromVariables(operation, options, reply, opened.fault);
}

/** Checks the options and answers. @type {(operation: Detection, given: unknown, moreChecks?: Checks) => any} */
export function detect(operation, given, moreChecks) {
  const addon = findAddon() ?? null;
  const direct = given === undefined && addon?.[operation];
  try {
    if (direct && isPermitted({ name: "env" })) return direct(ownEnv(), parse);
  } catch {
    // Fall back to a request, which will fail in the same way and report that as a warning.
  }
  return answer(operation, readOptions(given, detectionChecks, moreChecks), addon);
}

// The exports that `public/fingerprint.d.ts` documents.

/** @import * as Api from "../../index.js" */
/** @import { Checks, Options } from "./types.js" */

import { ask } from "./engine/choose.mjs";
import { detectionChecks, FILLED_TEXT, FLAG, OBJECT, readOptions, TEXT } from "./options.mjs";

/** @type {Checks} */
const stateChecks = () => ({ env: OBJECT, stateDir: FILLED_TEXT, auditLog: FILLED_TEXT });
/** @type {Checks} */
const fingerprintChecks = () => ({ ...stateChecks(), session: FILLED_TEXT, forceRedetect: FLAG });
/** @type {Checks} */
const declarationChecks = () => ({ ...stateChecks(), reason: TEXT });

/** @param {unknown} id */
function readId(id) {
  if (typeof id !== "string") throw new TypeError("id: expected a string");
  return id;
}

/** @type {(action: unknown, options: Options) => any} */
function askState(action, options) {
  const { stateDir, auditLog, session, forceRedetect, reason } = options;
  return ask({ state: { action, stateDir, auditLog, session, forceRedetect, reason } }, options);
}

/** @type {typeof Api.fingerprint} */
export const fingerprint = (options) =>
  askState("fingerprint", readOptions(options, detectionChecks, fingerprintChecks));
/** @type {typeof Api.declareCli} */
export const declareCli = (id, options) =>
  askState({ declare: readId(id) }, readOptions(options, declarationChecks));
/** @type {typeof Api.forgetCli} */
export const forgetCli = (options) => askState("forget", readOptions(options, stateChecks));
/** @type {typeof Api.normalizeTier} */
export const normalizeTier = (id) => ask({ normalizeTier: readId(id ?? "") });
/** @type {typeof Api.capabilitiesOf} */
export const capabilitiesOf = (id) => ask({ capabilitiesOf: readId(id ?? "") });

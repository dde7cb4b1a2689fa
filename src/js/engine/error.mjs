// Tells our own failures, which detection reports as warnings, from what the caller's code throws.

/**
 * Unlike `instanceof`, a look-up here runs none of the caller's code, whatever it has thrown.
 * @type {WeakSet<any>}
 */
const engineErrors = /* @__PURE__ */ new WeakSet();

/**
 * @param {string} message
 * @param {boolean} isExpected This runtime cannot have an engine, so nothing is broken.
 */
export function engineError(message, isExpected = false) {
  const error = Object.defineProperty(new Error(message), "isExpected", { value: isExpected });
  engineErrors.add(error);
  return error;
}

/** @type {(thrown: unknown) => thrown is Error & { isExpected: boolean }} */
export function isEngineError(thrown) {
  return engineErrors.has(thrown);
}

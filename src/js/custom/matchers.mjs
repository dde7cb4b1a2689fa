// Turns a custom signal's RegExp or predicate into a test that the engine can call.

/** @typedef {(text: string) => boolean} Test */

/** A value from another realm, as under Jest, is no instance of this one's classes. @param {unknown} value */
const classOf = (value) => Object.prototype.toString.call(value).slice(8, -1);

/**
 * What it does not know it leaves for the engine to refuse.
 * @param {any} signal
 * @param {string} key `value` or `pattern`
 */
export function matcher(signal, key) {
  const given = signal[key];
  const isPattern = key === "pattern";
  /** @type {(cause: string) => TypeError} */
  const refusal = (cause) => new TypeError(`agents: the ${key} of ${signal.name ?? "a process"} ${cause}`);

  if (typeof given === "function" && !isPattern) {
    const cause = "must answer at once, so it cannot be async or a generator";
    if (classOf(given) !== "Function") throw refusal(cause);
    /** @type {Test} */
    const test = (text) => {
      const answer = given.call(signal, text);
      if (typeof answer?.then === "function") throw refusal(cause);
      return Boolean(answer);
    };
    return { callback: test };
  }

  const isSource = isPattern && typeof given === "string" && given !== "";
  if (!isSource && classOf(given) !== "RegExp") return given;
  /** @type {RegExp} */
  let expression;
  try {
    const flags = given.flags ?? "";
    // Process names ignore case.
    expression = new RegExp(given, isPattern && !flags.includes("i") ? `${flags}i` : flags);
  } catch (error) {
    throw refusal(`is invalid: ${Object(error).message}`);
  }
  /** @type {Test} */
  const test = (text) => {
    // With the flag `g` or `y`, it would go on where it last stopped.
    expression.lastIndex = 0;
    return expression.test(text);
  };
  // The engine matches plain text by itself, unless a flag moves its anchors.
  return {
    callback: test,
    source: expression.sticky || expression.multiline ? undefined : expression.source,
  };
}

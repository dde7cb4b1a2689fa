// Turns a custom signal's RegExp or predicate into a test.

/** @import { Test } from "../types.js" */

/** A value from another realm, as under Jest, is no instance of this one's classes. @param {unknown} value */
const classOf = (value) => Object.prototype.toString.call(value).slice(8, -1);

/**
 * @param {any} given The signal's `value` or `pattern`.
 * @param {string} path Where that stands in the options.
 * @param {object} signal
 * @returns {{ test: Test, source?: string } | undefined} Nothing for text that the core takes as it is.
 */
export function testOf(given, path, signal) {
  const isPattern = path.endsWith("pattern");
  /** @type {(cause: string) => TypeError} */
  const refusal = (cause) => new TypeError(`${path}: ${cause}`);

  if (typeof given === "function" && !isPattern) {
    const cause = "it must answer at once, so it cannot be async or a generator";
    if (classOf(given) !== "Function") throw refusal(cause);
    /** @type {Test} */
    const test = (text) => {
      const answer = given.call(signal, text);
      if (typeof answer?.then === "function") throw refusal(cause);
      return Boolean(answer);
    };
    return { test };
  }

  if (typeof given === "string" && (!isPattern || given === "")) return undefined;
  if (typeof given !== "string" && classOf(given) !== "RegExp")
    throw refusal(isPattern ? "expected a RegExp or a string" : "expected a string, a RegExp or a function");
  const flags = given.flags ?? "";
  let expression;
  try {
    // Process names ignore case.
    expression = new RegExp(given, isPattern && !flags.includes("i") ? `${flags}i` : flags);
  } catch (error) {
    throw refusal(`invalid pattern: ${Object(error).message}`);
  }
  /** @type {Test} */
  const test = (text) => {
    // With the flag `g` or `y`, it would go on where it last stopped.
    expression.lastIndex = 0;
    return expression.test(text);
  };
  // The core matches plain text by itself, unless a flag moves its anchors.
  return { test, source: expression.sticky || expression.multiline ? undefined : expression.source };
}

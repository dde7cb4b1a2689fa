// `src/text.rs`: what a value means, and whether it is safe to pass on.

const UNSET = ["", "0", "false", "no", "off"];
const NOBODY = /* @__PURE__ */ UNSET.concat("none", "null", "undefined", "disabled", "human");

/** Trims as Rust does, which takes U+0085 for a space and U+FEFF for none. @param {string} text */
export function trim(text) {
  const masked = text.replaceAll("\u0085", " ").replaceAll("\ufeff", "x");
  return text.slice(masked.length - masked.trimStart().length, masked.trimEnd().length);
}

/** Only ASCII has letter case here, so the Kelvin sign must not become a `k`. @param {string} text */
export function lowerCase(text) {
  return text.replaceAll("\u212a", "\ufffd").toLowerCase();
}

/** Replaces lone surrogates, as happens on the way to the core. Node 18 lacks `toWellFormed`. @param {string} text */
export function wellFormed(text) {
  return Object(text).toWellFormed?.() ?? text.replace(/[\ud800-\udfff]/gu, "\ufffd");
}

/** @param {string} text */
export function asWord(text) {
  return lowerCase(trim(text));
}

/** @param {string} value */
export function isUnset(value) {
  return UNSET.includes(asWord(value));
}

/** @param {string} value */
export function isYes(value) {
  return ["1", "true", "yes", "on"].includes(asWord(value));
}

/** @param {string} value */
export function isNobody(value) {
  return NOBODY.includes(asWord(value));
}

/**
 * At most 256 characters, none of which can move a cursor, break a line or turn the text around.
 * @param {string} text
 */
export function isPrintable(text) {
  // biome-ignore lint/suspicious/noControlCharactersInRegex: with \p{Cc}, every start would load Unicode's tables
  return /^[^\0-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]{1,256}$/u.test(text);
}

/**
 * `*` stands for any text. A regular expression could backtrack for long on a large value.
 * @type {(glob: string, text: string) => boolean}
 */
export function matchesGlob(glob, text) {
  const parts = glob.split("*");
  let end = 0;
  for (const part of parts) {
    const start = text.indexOf(part, end);
    if (start < 0) return false;
    end = start + part.length;
  }
  return text.startsWith(parts[0]) && text.endsWith(parts[parts.length - 1]);
}

/**
 * Merges objects into one without a prototype, so that keys added to `Object.prototype` do not show in it.
 * @type {(...parts: object[]) => any}
 */
export function bare(...parts) {
  return Object.assign(Object.create(null), ...parts);
}

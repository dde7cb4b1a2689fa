// Writes the text that `src/js/engine/base91.mjs` reads.

import { BACKSLASH, BASE, FIRST } from "../src/js/engine/base91.mjs";

/** @param {Uint8Array} bytes */
export function encode(bytes) {
  /** @param {number} digit */
  const character = (digit) => String.fromCharCode(FIRST + digit + Number(FIRST + digit >= BACKSLASH));
  let text = "";
  for (let bit = 0; bit < bytes.length * 8; bit += 13) {
    const at = bit >> 3;
    const value = ((bytes[at] | (bytes[at + 1] << 8) | (bytes[at + 2] << 16)) >> (bit % 8)) & 0x1fff;
    text += character(Math.floor(value / BASE)) + character(value % BASE);
  }
  return text;
}

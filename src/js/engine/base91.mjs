// Bytes as text that a script can hold between double quotes. It is 8% shorter than base64, and the
// WebAssembly module is most of a bundle. Two characters hold 13 bits.

const BASE = 91;
/** The digits are the characters from `#` to `~`, without the backslash. */
const FIRST = 35;
const BACKSLASH = 92;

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

/** The result can end in one more byte, a zero, which a Brotli decoder ignores. @param {string} text */
export function decode(text) {
  const bytes = new Uint8Array((text.length * 13) >> 4);
  for (let index = 0, at = 0, bits = 0, count = 0; index < text.length; index += 2) {
    const high = text.charCodeAt(index);
    const low = text.charCodeAt(index + 1);
    bits |= ((high - FIRST - +(high > BACKSLASH)) * BASE + low - FIRST - +(low > BACKSLASH)) << count;
    for (count += 13; count >= 8; count -= 8, bits >>= 8) bytes[at++] = bits;
  }
  return bytes;
}

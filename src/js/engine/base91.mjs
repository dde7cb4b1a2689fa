// Bytes as text that a script can hold between double quotes. It is 8% shorter than base64, and the
// WebAssembly module is most of a bundle. Two characters hold 13 bits.

export const BASE = 91;
/** The digits are the characters from `#` to `~`, without the backslash. */
export const FIRST = 35;
export const BACKSLASH = 92;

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

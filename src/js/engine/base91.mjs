// Bytes as text that a script can hold between double quotes. It is 8% shorter than base64, and the
// WebAssembly module is most of a bundle. Two digits hold 13 bits. The digits are the 91 characters
// from `#` (35) on, with `~` in place of the backslash. `scripts/base91.mjs` writes them.

/**
 * The result ends in a few zeros, which a Brotli decoder ignores.
 * @type {(text: string, Buffer: BufferConstructor) => Uint8Array}
 */
export function decode(text, Buffer) {
  const digits = Buffer.from(text.replaceAll("~", "\\"), "latin1");
  const bytes = new Uint8Array(((digits.length * 13) >> 4) + 2);
  for (let index = 0, bit = 0; index < digits.length; index += 2, bit += 13) {
    const value = ((digits[index] - 35) * 91 + digits[index + 1] - 35) << (bit & 7);
    const at = bit >> 3;
    bytes[at] |= value;
    bytes[at + 1] = value >> 8;
    bytes[at + 2] = value >> 16;
  }
  return bytes;
}

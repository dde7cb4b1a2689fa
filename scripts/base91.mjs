// Writes the text that `src/js/engine/base91.mjs` describes and reads.

/** @param {Uint8Array} bytes */
export function encode(bytes) {
  let text = "";
  for (let bit = 0; bit < bytes.length * 8; bit += 13) {
    const at = bit >> 3;
    const value = ((bytes[at] | (bytes[at + 1] << 8) | (bytes[at + 2] << 16)) >> (bit & 7)) & 0x1fff;
    text += String.fromCharCode(35 + Math.floor(value / 91), 35 + (value % 91));
  }
  return text.replaceAll("\\", "~");
}

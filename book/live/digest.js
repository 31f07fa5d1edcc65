// A short name for a text that may be megabytes long. `crypto.subtle` is missing without HTTPS.

/**
 * Its 64-bit FNV-1a hash, worked out in halves since `BigInt` is slow. Stored keys hold these.
 * @param {string} text
 */
export function digest(text) {
  let [high, low] = [0xcbf29ce4, 0x84222325];
  for (const byte of new TextEncoder().encode(text)) {
    low = (low ^ byte) >>> 0;
    // The prime is 2 ** 40 + 0x1b3.
    const product = low * 0x1b3;
    high = (high * 0x1b3 + (low << 8) + Math.floor(product / 2 ** 32)) >>> 0;
    low = product >>> 0;
  }
  return ((BigInt(high) << 32n) | BigInt(low)).toString(36);
}

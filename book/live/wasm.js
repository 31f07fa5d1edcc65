// Calls the wasm. `crates/web/src/abi.rs` is the other half.

/**
 * @typedef {object} Exports
 * @property {WebAssembly.Memory} memory
 * @property {(length: number) => void} reserve
 * @property {() => number} address
 * @property {() => number} respond
 */

/**
 * @param {WebAssembly.Instance} instance
 * @param {object} request
 * @returns {import("./types.js").Answer}
 */
export function call(instance, request) {
  const wasm = /** @type {Exports} */ (/** @type {unknown} */ (instance.exports));
  // Each view is made afresh, since memory moves when it grows.
  const buffer = (/** @type {number} */ length) => new Uint8Array(wasm.memory.buffer, wasm.address(), length);
  const wellFormed = (/** @type {string} */ _, /** @type {unknown} */ value) =>
    typeof value === "string" ? value.toWellFormed() : value;
  const bytes = new TextEncoder().encode(JSON.stringify(request, wellFormed));
  wasm.reserve(bytes.length);
  buffer(bytes.length).set(bytes);
  return JSON.parse(new TextDecoder().decode(buffer(wasm.respond())));
}

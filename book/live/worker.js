// Runs the wasm away from the page, which can then stop it.

import { call } from "./wasm.js";

/** @type {WebAssembly.Instance | undefined} */
let instance;

onmessage = async ({ data: { module, requests } }) => {
  try {
    instance ??= await WebAssembly.instantiate(/** @type {WebAssembly.Module} */ (module));
    const ready = instance;
    postMessage(/** @type {object[]} */ (requests).map((request) => call(ready, request)));
  } catch (error) {
    // A trap leaves its memory in no state to go on.
    instance = undefined;
    const cause = error instanceof RangeError ? "nests too deeply for a browser" : "needs too much memory, or has met a bug";
    postMessage(`isel stopped: this input ${cause}.`);
  }
};

postMessage("ready");

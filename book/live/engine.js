// Puts requests to the worker, one at a time, and replaces a worker that runs away.

/** @import { Answer } from "./types.js" */

const PATIENCE_SECONDS = 5;

/** @type {WebAssembly.Module | undefined} */
let module;
/** @type {Worker | undefined} */
let worker;
/** @type {Promise<unknown>} */
let queue = Promise.resolve();

/**
 * It never rejects: what goes wrong is the answer's `refusal`.
 * @param {object} request
 * @returns {Promise<Answer>}
 */
export function ask(request) {
  const answer = queue.then(() => askNow(request)).catch((error) => ({ refusal: `isel did not load: ${error.message}` }));
  queue = answer;
  return answer;
}

/**
 * @param {object} request
 * @returns {Promise<Answer>}
 */
async function askNow(request) {
  module ??= await WebAssembly.compileStreaming(fetch(new URL("isel.wasm", import.meta.url)));
  const own = (worker ??= new Worker(new URL("worker.js", import.meta.url), { type: "module" }));
  return new Promise((resolve) => {
    /** @param {string} refusal */
    const stop = (refusal) => {
      clearTimeout(timer);
      own.terminate();
      worker = undefined;
      resolve({ refusal });
    };
    const tooLong = `isel was stopped after ${PATIENCE_SECONDS} seconds. Your text is kept, and runs again when you change it.`;
    const timer = setTimeout(stop, PATIENCE_SECONDS * 1000, tooLong);
    own.onerror = () => stop("isel did not load: its worker failed to start.");
    own.onmessage = ({ data }) => {
      clearTimeout(timer);
      resolve(data);
    };
    own.postMessage({ module, request });
  });
}

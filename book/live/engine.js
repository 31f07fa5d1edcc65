// Puts requests to the worker, one batch at a time, and replaces a worker that runs away.

/** @import { Answer } from "./types.js" */

const PATIENCE_SECONDS = 5;

/** @type {WebAssembly.Module | undefined} */
let module;
/** @type {Worker | undefined} */
let worker;
/** @type {Promise<unknown>} */
let queue = Promise.resolve();

/**
 * Gives an answer for each request. They go together, so that the worker never waits for the page
 * to paint. It never rejects: what goes wrong is the `refusal` of every answer.
 * @param {object[]} requests
 * @returns {Promise<Answer[]>}
 */
export function ask(requests) {
  const outcome = queue.then(() => askNow(requests)).catch((error) => `isel did not load: ${error.message}`);
  queue = outcome;
  return outcome.then((answers) => (typeof answers === "string" ? requests.map(() => ({ refusal: answers })) : answers));
}

/**
 * @param {object[]} requests
 * @returns {Promise<Answer[] | string>} The answers, or why there are none.
 */
async function askNow(requests) {
  module ??= await WebAssembly.compileStreaming(fetch(new URL("isel.wasm", import.meta.url)));
  const own = (worker ??= new Worker(new URL("worker.js", import.meta.url), { type: "module" }));
  return new Promise((resolve) => {
    /** @param {string} refusal */
    const stop = (refusal) => {
      clearTimeout(timer);
      own.terminate();
      worker = undefined;
      resolve(refusal);
    };
    const tooLong = `isel was stopped after ${PATIENCE_SECONDS} seconds. Your text is kept, and runs again when you change it.`;
    const timer = setTimeout(stop, PATIENCE_SECONDS * 1000, tooLong);
    own.onerror = () => stop("isel did not load: its worker failed to start.");
    own.onmessage = ({ data }) => {
      clearTimeout(timer);
      resolve(data);
    };
    own.postMessage({ module, requests });
  });
}

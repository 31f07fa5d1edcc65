// Puts requests to the worker, one batch at a time, and replaces a worker that runs away.

/** @import { Answer } from "./types.js" */

import { fetchPart, unreachable } from "./fetch.js";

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
  const outcome = queue.then(() => askNow(requests)).catch((error) => error.message);
  queue = outcome;
  return outcome.then((answers) => (typeof answers === "string" ? requests.map(() => ({ refusal: answers, isTransient: true })) : answers));
}

/**
 * @param {object[]} requests
 * @returns {Promise<Answer[] | string>} The answers, or why there are none.
 */
async function askNow(requests) {
  module ??= await fetchPart("isel", "isel.wasm", async (response) => WebAssembly.compile(await response.arrayBuffer()));
  const own = (worker ??= await startWorker());
  return new Promise((resolve) => {
    /** @param {string} refusal */
    const stop = (refusal) => {
      clearTimeout(timer);
      own.terminate();
      worker = undefined;
      resolve(refusal);
    };
    const tooLong = `isel was stopped after ${PATIENCE_SECONDS} seconds. It runs again when you change the text.`;
    const timer = setTimeout(stop, PATIENCE_SECONDS * 1000, tooLong);
    own.onerror = () => stop("isel stopped: its worker failed.");
    own.onmessage = ({ data }) => {
      clearTimeout(timer);
      resolve(data);
    };
    own.postMessage({ module, requests });
  });
}

/**
 * Waits for it, so that a slow network is not taken for a slow input.
 * @returns {Promise<Worker>}
 */
function startWorker() {
  const started = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
  return new Promise((resolve, reject) => {
    started.onmessage = () => resolve(started);
    started.onerror = () => reject(unreachable("isel"));
  });
}

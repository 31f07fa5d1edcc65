// A link that holds a whole playground: `playground.html#v1=DATA`, where DATA is the JSON of a
// `State`, deflated and in URL-safe base64. Links of a version that was once made must always open.

/** @import { State } from "./types.js" */

import { asState } from "./store.js";

const MOST_BYTES = 16 << 20;
/** Firefox opens no address longer than 1 MiB, and Chromium none longer than 2. */
const MOST_CHARACTERS = 1_000_000;

/**
 * Rejects, with the reason, rather than make a link that would not open.
 * @param {State} state
 */
export async function linkTo(state) {
  const tooLarge = (/** @type {string} */ limit) => new Error(`These files are too large for a link, which holds ${limit}.`);
  const json = new Blob([JSON.stringify(state)]);
  if (json.size > MOST_BYTES) throw tooLarge(`${MOST_BYTES >> 20} MiB of text`);
  const deflated = json.stream().pipeThrough(new CompressionStream("deflate-raw"));
  const bytes = new Uint8Array(await new Response(deflated).arrayBuffer());
  const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  const data = base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
  if (data.length > MOST_CHARACTERS) throw tooLarge("a million characters");
  return new URL(`../playground.html#v1=${data}`, import.meta.url).href;
}

/** @param {string} hash */
export const holdsState = (hash) => /^#v\d+=/.test(hash);

/**
 * @param {string} hash
 * @returns {Promise<State>}
 */
export async function stateOf(hash) {
  if (!hash.startsWith("#v1=")) throw new Error("This link was made by a newer edition of the book.");
  let [size, state] = [0, /** @type {State | undefined} */ (undefined)];
  const limited = new TransformStream({
    transform: (chunk, output) => ((size += chunk.length) > MOST_BYTES ? output.error() : output.enqueue(chunk)),
  });
  try {
    const bytes = Uint8Array.from(atob(hash.slice(4).replaceAll("-", "+").replaceAll("_", "/")), (c) => c.charCodeAt(0));
    const inflated = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate-raw"));
    state = asState(await new Response(inflated.pipeThrough(limited)).json());
  } catch {
    // It is reported below, like a link that holds no file.
  }
  if (size > MOST_BYTES) throw new Error(`This link holds more than ${MOST_BYTES >> 20} MiB of text.`);
  if (!state || Object.keys(state.files).length === 0) throw new Error("This link is damaged. It may have been cut short when it was copied.");
  return state;
}

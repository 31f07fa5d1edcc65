// Fetches the parts of the book that a page loads late, and says in plain words when it cannot.

/** @param {string} what */
export const unreachable = (what) => new Error(`${what} did not load. Check your connection, and try again.`);

/**
 * @template T
 * @param {string} what Its name for the reader.
 * @param {string} path From this folder.
 * @param {(response: Response) => Promise<T>} read
 * @returns {Promise<T>}
 */
export async function fetchPart(what, path, read) {
  const response = await fetch(new URL(path, import.meta.url)).catch(() => Promise.reject(unreachable(what)));
  if (response.status === 404) throw new Error(`${what} did not load: the book has changed. Reload the page.`);
  if (!response.ok) throw unreachable(what);
  return read(response).catch((error) => {
    throw error instanceof WebAssembly.CompileError ? new Error(`${what} did not load: this browser cannot run it.`) : unreachable(what);
  });
}

/**
 * @param {string} id
 * @returns {Promise<import("./types.js").Bundle>}
 */
export const fetchListing = (id) => fetchPart("This listing", `listings/${id}.json`, (response) => response.json());

// What the browser remembers: a listing's edits, which exercises are solved, and the playground.
// The number in the keys is the version of what they hold. A later one must still read this one.
//
// A value goes to localStorage, which is written before the page can close, and to IndexedDB if it
// is large or localStorage is full. Where both have a key, localStorage's value is the newer.

/** @import { State } from "./types.js" */

const PREFIX = "isel-book:1:";
/** localStorage holds about 5 million characters for the whole host. */
const MOST_LOCAL = 500_000;

/** @type {Promise<IDBDatabase> | undefined} */
let database;

/**
 * Resolves once the request's transaction has been committed.
 * @template T
 * @param {IDBTransactionMode} mode
 * @param {(values: IDBObjectStore) => IDBRequest<T>} request
 * @returns {Promise<T>}
 */
async function inDatabase(mode, request) {
  database ??= new Promise((resolve, reject) => {
    const opening = indexedDB.open("isel-book");
    opening.onupgradeneeded = () => opening.result.createObjectStore("values");
    opening.onsuccess = () => resolve(Object.assign(opening.result, { onclose: () => (database = undefined) }));
    opening.onerror = () => reject(opening.error);
  });
  const transaction = (await database).transaction("values", mode);
  const made = request(transaction.objectStore("values"));
  return new Promise((resolve, reject) => {
    transaction.oncomplete = () => resolve(made.result);
    transaction.onabort = () => reject(transaction.error);
  });
}

/**
 * A browser may refuse any use of its storage, and a stored value may be damaged.
 * @template T
 * @param {() => T} use
 * @returns {T | undefined}
 */
function attempt(use) {
  try {
    return use();
  } catch {
    return undefined;
  }
}

/**
 * @param {string} name
 * @returns {Promise<any>} `null` if nothing usable is stored.
 */
export async function recall(name) {
  const key = PREFIX + name;
  const local = attempt(() => localStorage.getItem(key));
  const text = local ?? (await inDatabase("readonly", (values) => values.get(key)).catch(() => null));
  return attempt(() => JSON.parse(text)) ?? null;
}

/**
 * @param {string} name
 * @param {unknown} value `null` forgets it.
 * @returns {Promise<boolean>} Whether the browser allowed it. If not, the old value is still there.
 */
export async function remember(name, value) {
  const [key, text] = [PREFIX + name, JSON.stringify(value)];
  const isLocal = value !== null && text.length <= MOST_LOCAL && attempt(() => (localStorage.setItem(key, text), true));
  if (isLocal || value === null) await inDatabase("readwrite", (values) => values.delete(key)).catch(() => {});
  else if (!(await inDatabase("readwrite", (values) => values.put(text, key)).catch(() => false))) return false;
  if (!isLocal) attempt(() => localStorage.removeItem(key));
  return true;
}

/** The names that have a value. */
export async function remembered() {
  const large = await inDatabase("readonly", (values) => values.getAllKeys()).catch(() => []);
  const keys = [...(attempt(() => Object.keys(localStorage)) ?? []), ...large.map(String)];
  return new Set(keys.filter((key) => key.startsWith(PREFIX)).map((key) => key.slice(PREFIX.length)));
}

/**
 * The state that a stored value or a link holds, with nothing in it of the wrong type.
 * @param {any} value
 * @returns {State | undefined}
 */
export function asState(value) {
  if (typeof value?.files !== "object") return undefined;
  const texts = (/** @type {unknown} */ object) => Object.entries(object ?? {}).filter(([, text]) => typeof text === "string");
  const count = (/** @type {any} */ number) => (Number.isInteger(number) && number >= 0 && number < 2 ** 31 ? number : undefined);
  return {
    ...Object.fromEntries(texts(value)),
    files: Object.fromEntries(texts(value.files)),
    shared: texts(value.shared).map(([, name]) => name),
    runs: Object.fromEntries(texts(value.runs)),
    block: count(value.block),
    steps: count(value.steps),
  };
}

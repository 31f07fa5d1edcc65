// What the browser remembers: a listing's edits, which exercises are solved, and the playground.
// The number in the keys is the version of what they hold. A later one must still read this one.

/** @param {string} name */
const key = (name) => `isel-book:1:${name}`;

/**
 * @param {string} name
 * @returns {unknown} `null` if nothing usable is stored.
 */
export function recall(name) {
  try {
    return JSON.parse(localStorage.getItem(key(name)) ?? "null");
  } catch {
    return null;
  }
}

/**
 * @param {string} name
 * @param {unknown} value `null` forgets it.
 * @returns {boolean} Whether the browser allowed it.
 */
export function remember(name, value) {
  try {
    if (value === null) localStorage.removeItem(key(name));
    else localStorage.setItem(key(name), JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}

/**
 * The state that a stored value or a link holds, with nothing in it of the wrong type.
 * @param {any} value
 * @returns {import("./types.js").State | undefined}
 */
export function asState(value) {
  const texts = (/** @type {unknown} */ object) => Object.entries(object ?? {}).filter(([, text]) => typeof text === "string");
  const files = typeof value?.files === "object" ? texts(value.files) : [];
  if (files.length === 0) return undefined;
  const shared = texts(value.shared).map(([, name]) => name);
  return { ...Object.fromEntries(texts(value)), files: Object.fromEntries(files), shared };
}

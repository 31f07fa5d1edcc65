// Has the browser ask before the page is left with text that is not in the store.

/** @type {Set<object>} */
const unsaved = new Set();

/** @param {BeforeUnloadEvent} event */
const askFirst = (event) => event.preventDefault();

/**
 * @param {object} holder What has the text.
 * @param {boolean} isSaved
 */
export function markSaved(holder, isSaved) {
  if (isSaved) unsaved.delete(holder);
  else unsaved.add(holder);
  if (unsaved.size > 0) addEventListener("beforeunload", askFirst);
  else removeEventListener("beforeunload", askFirst);
}

// What the reader's files are to `isel`.

/** @import { Files } from "./types.js" */

/** @param {string} name */
export const isTableGen = (name) => name.endsWith(".td");

/** @param {string} name */
export const isCpp = (name) => /\.(cpp|h|inc)$/.test(name);

/** @param {string} name */
export const isDump = (name) => /\.(dag|log|mir|txt)$/.test(name);

/**
 * A name that can stand in a command as it is.
 * @param {string} name
 */
export const isFileName = (name) => /^\w[\w.+/-]*\.\w+$/.test(name);

/** @param {string} text */
const includes = (text) => Array.from(text.matchAll(/^[ \t]*include[ \t]+"([^"\n]+)"/gm), (found) => found[1]);

/**
 * The TableGen files that no other includes.
 * @param {Files} files
 */
export function roots(files) {
  const names = Object.keys(files).filter(isTableGen);
  const included = new Set(names.flatMap((name) => includes(files[name]).filter((other) => other !== name)));
  const free = names.filter((name) => !included.has(name));
  return free.length > 0 ? free : names;
}

/**
 * Whether `main`, with all that it includes, describes a backend and so has patterns.
 * @param {Files} files
 * @param {string} main
 */
export function definesTarget(files, main) {
  const reached = new Set([main]);
  for (const name of reached) {
    const text = Object.hasOwn(files, name) ? files[name] : "";
    if (/: ?Target\b/.test(text)) return true;
    includes(text).forEach((other) => reached.add(other));
  }
  return false;
}

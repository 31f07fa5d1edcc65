// What the reader's files are to `isel`.

/** @import { Files } from "./types.js" */

/** @param {string} name */
export const isTableGen = (name) => /\.td$/i.test(name);

/** @param {string} name */
export const isCpp = (name) => /\.(cpp|cc|cxx|h|hpp|inc)$/i.test(name);

/**
 * `isel` looks at no other ending, nor at these in capitals, and follows no `#include`.
 * @param {string} name
 */
export const isReadableCpp = (name) => /\.(cpp|h)$/.test(name);

/** @param {string} name */
export const isMeanings = (name) => /\.meanings$/i.test(name);

/**
 * `isel` knows a dump by what it holds, and says so if a file holds none.
 * @param {string} name
 */
export const isDump = (name) => !isTableGen(name) && !isCpp(name) && !isMeanings(name);

/**
 * The file to select from, if the reader has chosen none.
 * @param {string[]} names
 */
export const likeliestDump = (names) => names.find((name) => /\.(dag|log|mir|txt)$/i.test(name)) ?? names.find(isDump);

/**
 * A name that can stand in a command as it is.
 * @param {string} name
 */
export const isFileName = (name) => /^\w[\w.+/-]*\.\w+$/.test(name);

/**
 * A guess, since it sees through no comment or `#ifdef`. `subject.js` asks isel.
 * @param {string} text
 */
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
 * Whether `main` is `file`, or seems to include it.
 * @param {Files} files
 * @param {string} main
 * @param {string} file
 */
export function reaches(files, main, file) {
  const reached = new Set([main]);
  for (const name of reached) {
    if (Object.hasOwn(files, name)) includes(files[name]).forEach((other) => reached.add(other));
  }
  return reached.has(file);
}

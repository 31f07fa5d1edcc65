// A three-way merge of what a reader has typed, a whole file at a time. It joins the work of two
// tabs, and takes back one change without taking back those that came after it.

/** @import { Files, State } from "./types.js" */

/**
 * @param {Files} files
 * @param {string} name
 */
export const textOf = (files, name) => (Object.hasOwn(files, name) ? files[name] : undefined);

/**
 * The name for a second text of a file: `a.other.td` for `a.td`.
 * @param {string} name
 * @param {Set<string>} taken
 */
export function freeName(name, taken) {
  while (taken.has(name)) name = name.replace(/(\.\w+)?$/, ".other$1");
  return name;
}

/**
 * Whether two states hold the same typed text, whatever they have on show.
 * @param {State} a
 * @param {State} b
 */
export function sameText(a, b) {
  const names = Object.keys({ ...a.files, ...b.files });
  return a.command === b.command && a.flags === b.flags && names.every((name) => textOf(a.files, name) === textOf(b.files, name));
}

/**
 * `ours`, with the changes that lead from `base` to `theirs`. An edit outranks a removal. Where both
 * have edited a file, theirs is kept beside ours: `a.td` as `a.other.td`.
 * @param {State} base
 * @param {State} ours
 * @param {State} theirs
 * @returns {State}
 */
export function merge(base, ours, theirs) {
  const names = new Set(Object.keys({ ...ours.files, ...theirs.files }));
  const files = new Map();
  for (const name of [...names]) {
    const [old, our, their] = [base, ours, theirs].map((state) => textOf(state.files, name));
    const text = our === old ? their : their === old ? our : (our ?? their);
    if (text !== undefined) files.set(name, text);
    if (their === undefined || their === old || their === text) continue;
    const copy = freeName(name, names);
    names.add(copy);
    files.set(copy, their);
  }
  const line = (/** @type {"command" | "flags"} */ field) => (ours[field] === base[field] ? theirs : ours)[field];
  // Each may have removed the file that the other kept, and an editor needs one.
  return { ...ours, files: files.size > 0 ? Object.fromEntries(files) : ours.files, command: line("command"), flags: line("flags") };
}

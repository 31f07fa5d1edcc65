// Keeps one piece of work in the browser's store, and in step with other tabs that have it open.
//
// A tab never writes over what it has not seen: it reads the store, merges in what has changed
// there since it last looked, and only then writes.

/** @import { State } from "./types.js" */

import { markSaved } from "./leaving.js";
import { merge, sameText } from "./merge.js";
import { asState, recall, remember } from "./store.js";

/**
 * @typedef {object} Work
 * @property {State} untouched What is meant when nothing is stored.
 * @property {() => State} read The work as this tab has it.
 * @property {(state: State) => void} adopt Told of text that another tab has changed.
 * @property {boolean} [keepsEditsOnly] Whether to store only the text that differs from `untouched`.
 * @property {boolean} [keepsView] Whether to store it when only what is on show has changed.
 */

export class Draft {
  /** What the store held when this tab last looked. */
  #base;
  #queue = Promise.resolve(true);
  #isQueued = false;
  #closed = new AbortController();
  #otherTabs;

  /**
   * @param {string} name Its name in the store.
   * @param {Work} work
   */
  constructor(name, work) {
    this.name = name;
    this.work = work;
    this.#base = work.untouched;
    this.#otherTabs = new BroadcastChannel(`isel-book:${name}`);
  }

  /** The work as it is stored. The caller must show it at once, since `read` is used from now on. */
  async open() {
    this.#base = await this.#stored();
    const catchUp = () => this.#enqueue(false);
    const { signal } = this.#closed;
    this.#otherTabs.addEventListener("message", catchUp, { signal });
    // The message can arrive before this tab's copy of localStorage has the change.
    addEventListener("storage", ({ key }) => key?.endsWith(`:${this.name}`) && catchUp(), { signal });
    // A page that the browser had put to sleep has heard nothing.
    document.addEventListener("visibilitychange", () => document.hidden || catchUp(), { signal });
    return structuredClone(this.#base);
  }

  /** Resolves to whether all that was typed is now in the store. */
  save() {
    if (!sameText(this.work.read(), this.#base)) markSaved(this, false);
    if (this.#isQueued) return this.#queue;
    this.#isQueued = true;
    return this.#enqueue(true);
  }

  /** Saves for the last time, unless that fails. Resolves to whether it is closed. */
  async close() {
    if (!(await this.#enqueue(false))) return false;
    this.discard();
    return true;
  }

  /** Closes it without saving. */
  discard() {
    this.#closed.abort();
    this.#otherTabs.close();
    markSaved(this, true);
  }

  async #stored() {
    const stored = asState(await recall(this.name));
    const { untouched, keepsEditsOnly } = this.work;
    if (keepsEditsOnly) return { ...untouched, ...stored, files: { ...untouched.files, ...stored?.files } };
    return stored && Object.keys(stored.files).length > 0 ? stored : untouched;
  }

  /** @param {State} state */
  #store(state) {
    const { untouched, keepsEditsOnly } = this.work;
    if (!keepsEditsOnly) return remember(this.name, state);
    const files = Object.fromEntries(Object.entries(state.files).filter(([name, text]) => text !== untouched.files[name]));
    const line = (/** @type {"command" | "flags"} */ field) => (state[field] === untouched[field] ? undefined : state[field]);
    return remember(this.name, sameText(state, untouched) ? null : { files, command: line("command"), flags: line("flags") });
  }

  /** @param {boolean} isOwnChange */
  #enqueue(isOwnChange) {
    return (this.#queue = this.#queue.then(() => this.#sync(isOwnChange)));
  }

  /** @param {boolean} isOwnChange */
  async #sync(isOwnChange) {
    const { read, adopt, keepsView } = this.work;
    const theirs = await this.#stored();
    if (this.#closed.signal.aborted) return true;
    if (isOwnChange) this.#isQueued = false;
    const ours = read();
    const merged = merge(this.#base, ours, theirs);
    this.#base = theirs;
    if (!sameText(merged, ours)) adopt(merged);
    if (!sameText(merged, theirs)) {
      if (!(await this.#store(merged))) return false;
      this.#base = merged;
      this.#otherTabs.postMessage(null);
    } else if (keepsView && isOwnChange && JSON.stringify(asState(merged)) !== JSON.stringify(theirs)) {
      await this.#store(merged);
    }
    markSaved(this, sameText(read(), this.#base));
    return true;
  }
}

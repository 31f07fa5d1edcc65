// Keeps what a reader typed and a change took away, until they restore it or delete it.
//
// Each piece has a key of its own, made from its text, so that two tabs never write over each other.

/** @import { Piece } from "./types.js" */

import { digest } from "./digest.js";
import { markSaved } from "./leaving.js";
import { recall, remember, remembered } from "./store.js";

/**
 * @param {any} value
 * @returns {value is Piece}
 */
const isPiece = (value) => ["file", "command", "flags"].includes(value?.kind) && typeof value.name === "string" && typeof value.text === "string";

export class Removed {
  /** @type {Map<string, Piece>} */
  #stored = new Map();
  /** @type {Map<string, Piece>} Those that only this tab has so far. */
  #unstored = new Map();
  /** @type {WeakSet<Piece>} */
  #refused = new WeakSet();
  #queue = Promise.resolve();
  #closed = new AbortController();
  #prefix;
  #otherTabs;

  /**
   * @param {string} work The name of the draft that the pieces were in.
   * @param {() => void} changed
   */
  constructor(work, changed) {
    this.changed = changed;
    this.#prefix = `removed:${work}:`;
    this.#otherTabs = new BroadcastChannel(`isel-book:${this.#prefix}`);
    const catchUp = () => this.#enqueue(async () => {});
    const { signal } = this.#closed;
    // A tab hears of another's change in the same three ways as a draft does.
    this.#otherTabs.addEventListener("message", catchUp, { signal });
    addEventListener("storage", ({ key }) => key?.includes(this.#prefix) && catchUp(), { signal });
    document.addEventListener("visibilitychange", () => document.hidden || catchUp(), { signal });
    catchUp();
  }

  /** The newest comes first. */
  get pieces() {
    return [...new Map([...this.#stored, ...this.#unstored]).values()].sort((a, b) => b.time - a.time || a.name.localeCompare(b.name));
  }

  /** Whether the browser would not store some piece. */
  get isAtRisk() {
    return [...this.#unstored.values()].some((piece) => this.#refused.has(piece));
  }

  /** Resolves once the store has been told of every change so far. */
  get settled() {
    return this.#queue;
  }

  /** @param {Piece} piece */
  keep(piece) {
    const key = this.#keyOf(piece);
    this.#unstored.set(key, piece);
    markSaved(this, false);
    this.#write(async () => {
      if (!(await remember(key, piece))) this.#refused.add(piece);
      else if (this.#unstored.get(key) === piece) this.#unstored.delete(key);
    });
  }

  /** @param {Piece} piece */
  forget(piece) {
    const key = this.#keyOf(piece);
    this.#unstored.delete(key);
    this.#write(async () => void (await remember(key, null)));
  }

  close() {
    this.#closed.abort();
    this.#otherTabs.close();
    markSaved(this, true);
  }

  /** @param {Piece} piece */
  #keyOf({ kind, name, text }) {
    return this.#prefix + digest(JSON.stringify([kind, name, text]));
  }

  /** @param {() => Promise<void>} write */
  #write(write) {
    this.#enqueue(async () => {
      await write();
      if (!this.#closed.signal.aborted) this.#otherTabs.postMessage(null);
    });
  }

  /** @param {() => Promise<void>} job It is followed by a fresh look at the store. */
  #enqueue(job) {
    this.#queue = this.#queue.then(async () => {
      await job();
      const stored = new Map();
      for (const key of await remembered()) {
        const piece = key.startsWith(this.#prefix) && (this.#stored.get(key) ?? (await recall(key)));
        if (isPiece(piece)) stored.set(key, piece);
      }
      if (this.#closed.signal.aborted) return;
      this.#stored = stored;
      markSaved(this, this.#unstored.size === 0);
      this.changed();
    });
  }
}

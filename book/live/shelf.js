// The list, above the editor, of the reader's text that a change took away.

/** @import { Piece, State } from "./types.js" */
/** @import { Workbench } from "./workbench.js" */

import { box, button, make } from "./dom.js";
import { freeName, textOf } from "./merge.js";
import { refusal } from "./messages.js";
import { Removed } from "./removed.js";

const UNSAVED = "This browser will not store your removed text. Restore it before you leave the page.";
const LINES = /** @type {const} */ (["command", "flags"]);

/**
 * A file's text counts under any name, since a merge may have given it another.
 * @param {State} state
 * @param {Piece} piece
 */
const holds = (state, { kind, text }) => (kind === "file" ? Object.values(state.files).includes(text) : state[kind] === text);

export class Shelf {
  element = make("ul", { className: "shelf", ariaLabel: "Removed text" });
  /** @type {Removed | undefined} */
  #removed;
  /** @type {unknown[]} */
  #shown = [];

  /** @param {Workbench} workbench */
  constructor(workbench) {
    this.workbench = workbench;
  }

  /** @param {string} work The name of the draft that the workbench now has. */
  open(work) {
    this.#removed?.close();
    this.#removed = new Removed(work, () => this.#show());
    this.#show();
  }

  /** Resolves to whether all that it lists is in the store. */
  async isSaved() {
    await this.#removed?.settled;
    return !this.#removed?.isAtRisk;
  }

  /**
   * Keeps the reader's text that the workbench has and `after` has not, and returns it.
   * @param {State} after
   */
  keepFrom(after) {
    const { state } = this.workbench;
    const time = Date.now();
    /** @type {Piece[]} */
    const files = Object.entries(state.files).map(([name, text]) => ({ kind: "file", name, text, time }));
    const lines = LINES.map((kind) => ({ kind, name: `the ${kind}`, text: state[kind] ?? "", time }));
    const goes = (/** @type {Piece} */ { kind, name, text }) => text !== (kind === "file" ? textOf(after.files, name) : after[kind]);
    const lost = [...files, ...lines].filter((piece) => goes(piece) && this.#isReaders(piece));
    for (const piece of lost) this.#removed?.keep(piece);
    return lost;
  }

  /**
   * Drops those that are back in the workbench, but only once they are stored there.
   * @param {Piece[]} pieces
   */
  async release(pieces) {
    const removed = this.#removed;
    if (!(await this.workbench.options.save()) || removed !== this.#removed) return;
    for (const piece of pieces) if (holds(this.workbench.state, piece)) removed?.forget(piece);
  }

  /** @param {Piece} piece */
  #isReaders({ kind, name, text }) {
    const { bundle, state } = this.workbench;
    const given = { file: [textOf(bundle.files, name)], flags: [bundle.flags], command: Object.values({ ...bundle.runs, ...state.runs }) };
    return text.trim() !== "" && !given[kind].includes(text);
  }

  /** @param {Piece} piece */
  #restore(piece) {
    const { workbench } = this;
    const { state } = workbench;
    const { kind, name, text } = piece;
    if (kind === "file") {
      const present = textOf(state.files, name) ?? "";
      const isTaken = present !== text && this.#isReaders({ ...piece, text: present });
      const file = isTaken ? freeName(name, new Set(Object.keys(state.files))) : name;
      workbench.load({ ...state, files: { ...state.files, [file]: text } });
      workbench.open(file);
    } else {
      const after = { ...state, [kind]: text, view: kind === "command" ? "Command" : state.view };
      this.keepFrom(after);
      workbench.load(after);
    }
    workbench.options.replaced?.();
    // The button that had the focus is about to go.
    workbench.editor.focusAt([0, 0]);
    this.release([piece]);
  }

  /** @param {Piece} piece */
  #delete(piece) {
    if (!confirm(`Delete the removed text of ${piece.name} for good?`)) return;
    this.#removed?.forget(piece);
    this.workbench.editor.ace.focus();
  }

  #show() {
    const { pieces = [], isAtRisk = false } = this.#removed ?? {};
    const shown = [isAtRisk, ...pieces];
    // The rows are kept when they can be, so that a button with the focus keeps it.
    if (shown.length === this.#shown.length && shown.every((one, at) => one === this.#shown[at])) return;
    this.#shown = shown;
    const rows = pieces.map((piece) => {
      const { name, text, time } = piece;
      const when = new Date(time).toLocaleString(undefined, { dateStyle: "short", timeStyle: "medium" });
      const label = make("span", { title: text.slice(0, 400) }, `Your text of ${name}, removed ${when}`);
      const restore = button("Restore", () => this.#restore(piece), { ariaLabel: `Restore ${name}` });
      return make("li", {}, label, box("choices", restore, button("Delete", () => this.#delete(piece), { ariaLabel: `Delete ${name}` })));
    });
    this.element.replaceChildren(...(isAtRisk ? [make("li", {}, refusal(UNSAVED))] : []), ...rows);
  }
}

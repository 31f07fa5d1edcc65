// The Ace editor that mdBook ships, with a text and an undo history for each file.

/** @import { Diagnostic, Files } from "./types.js" */

import { box, make } from "./dom.js";
import { unreachable } from "./fetch.js";
import { modeOf } from "./modes.js";

const global = /** @type {{ace?: any}} */ (/** @type {unknown} */ (window));

/** Must have finished before an editor is made. */
export async function loadAce() {
  if (global.ace) return;
  await new Promise((onload, reject) => {
    const onerror = () => reject(unreachable("The editor"));
    document.head.append(make("script", { src: new URL("../ace.js", import.meta.url).href, onload, onerror }));
  });
}

export class Editor {
  /** @type {Map<string, any>} */
  #sessions = new Map();
  /** @type {Diagnostic[]} */
  #diagnostics = [];
  /** @type {Set<string>} The files whose edits are yet to be reported. */
  #edited = new Set();
  #isReplacing = false;

  /**
   * @param {boolean} grows Whether its height follows its text.
   * @param {(file: string, text: string) => void} edited
   */
  constructor(grows, edited) {
    this.edited = edited;
    this.element = box("editor");
    this.ace = global.ace.edit(this.element, { showPrintMargin: false, showFoldWidgets: false, displayIndentGuides: false });
    if (grows) this.ace.setOptions({ minLines: 5, maxLines: 22 });
    this.ace.setTheme({ cssClass: "ace-book", cssText: " " });
    this.ace.renderer.setScrollMargin(8, 8);
    // Tab moves on, as everywhere in the page. The others would fetch parts that mdBook does not ship.
    const unwanted = ["indent", "outdent", "find", "replace", "gotoline", "showSettingsMenu", "openCommandPallete"];
    [...unwanted, "goToNextError", "goToPreviousError"].forEach((command) => this.ace.commands.removeCommand(command));
  }

  /**
   * @param {string} file
   * @param {string} text
   * @param {boolean} isReadOnly
   */
  open(file, text, isReadOnly) {
    if (!this.#sessions.has(file)) {
      const session = global.ace.createEditSession(text, modeOf(global.ace, file));
      session.setOptions({ useWorker: false, tabSize: 2, useSoftTabs: true, newLineMode: "unix" });
      // Ace cannot be scrolled sideways by touch.
      session.setUseWrapMode(matchMedia("(max-width: 600px)").matches);
      session.on("change", () => this.#isReplacing || this.#report(file));
      this.#sessions.set(file, session);
    }
    this.ace.setSession(this.#sessions.get(file));
    this.ace.setReadOnly(isReadOnly);
    this.ace.textInput.getElement().ariaLabel = `Text of ${file}`;
    this.underline(this.#diagnostics);
  }

  /** Forgets every file, and its undo history. */
  forget() {
    this.#sessions.clear();
  }

  /**
   * Puts other text in the files that have been open. The editor's own undo takes that back.
   * @param {Files} files
   */
  replace(files) {
    this.#isReplacing = true;
    for (const [file, session] of this.#sessions) {
      if (!Object.hasOwn(files, file) || files[file] === session.getValue()) continue;
      const cursor = session.selection.getCursor();
      session.markUndoGroup();
      session.doc.setValue(files[file]);
      session.markUndoGroup();
      session.selection.moveToPosition(cursor);
    }
    this.#isReplacing = false;
  }

  /**
   * Ace makes several changes of one paste, and the text between them is nobody's.
   * @param {string} file
   */
  #report(file) {
    if (this.#edited.has(file)) return;
    this.#edited.add(file);
    queueMicrotask(() => {
      this.#edited.delete(file);
      this.edited(file, this.#sessions.get(file).getValue());
    });
  }

  /** @param {[number, number]} position */
  focusAt([row, column]) {
    this.ace.resize(true);
    this.ace.gotoLine(row + 1, column, false);
    this.ace.focus();
  }

  /** @param {Diagnostic[]} diagnostics */
  underline(diagnostics) {
    this.#diagnostics = diagnostics;
    for (const [file, session] of this.#sessions) {
      for (const { id, clazz } of Object.values(session.getMarkers())) {
        if (clazz?.startsWith("underline")) session.removeMarker(id);
      }
      const notes = [];
      for (const { place, severity, message } of diagnostics) {
        if (place?.file !== file || severity === "note") continue;
        const [[row, column], [lastRow, lastColumn]] = [place.start, place.end];
        const end = lastRow === row ? Math.max(lastColumn, column + 1) : lastColumn;
        session.addMarker(new global.ace.Range(row, column, lastRow, end), `underline is-${severity}`, "text");
        notes.push({ row, type: severity, text: message });
      }
      session.setAnnotations(notes);
    }
  }
}

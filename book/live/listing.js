// Turns a listing or an exercise on the page into a workbench.

/** @import { Bundle, Files, State } from "./types.js" */

import { button } from "./dom.js";
import { Draft } from "./draft.js";
import { loadAce } from "./editor.js";
import { fetchListing } from "./fetch.js";
import { linkTo } from "./link.js";
import { showProgress } from "./progress.js";
import { startingState } from "./suggest.js";
import { storeTick } from "./ticks.js";
import { resetButton } from "./undo.js";
import { Workbench } from "./workbench.js";

/**
 * Fetches a listing, and the editor with it.
 * @param {string} id
 * @returns {Promise<Bundle>}
 */
export async function fetchBundle(id) {
  const [bundle] = await Promise.all([fetchListing(id), loadAce()]);
  return bundle;
}

/** One listing, which stands in for whichever of its frames the reader chose to edit. */
export class LiveListing {
  /** @type {HTMLElement | undefined} */
  #frame;
  /** @type {Promise<State>} */
  #stored;

  /**
   * @param {string} id
   * @param {Bundle} bundle
   */
  constructor(id, bundle) {
    this.bundle = bundle;
    const toPlayground = () => linkTo(this.workbench.state).then((link) => location.assign(link), (error) => this.workbench.alert(error.message));
    const actions = [
      resetButton(() => this.workbench, () => startingState(bundle, this.workbench.state.file ?? "")),
      button("Playground", toPlayground, { title: "Open these files on a page of their own" }),
      button("Close", () => this.close()),
    ];
    const draft = new Draft(`edits:${id}`, {
      untouched: { files: bundle.files, flags: bundle.flags },
      keepsEditsOnly: true,
      // Choosing one of the listing's own runs is no edit.
      read: () => {
        const { files, flags, command } = this.workbench.state;
        return { files, flags, command: Object.values(bundle.runs).includes(command ?? "") ? undefined : command };
      },
      adopt: (state) => this.workbench.adopt(state),
    });
    let isTicked = false;
    const solved = async (/** @type {Files} */ files) => {
      if (isTicked) return;
      isTicked = await storeTick(id, bundle, files, true);
      await showProgress();
    };
    /** @type {Workbench} */
    this.workbench = new Workbench(bundle, { actions, save: () => draft.save(), solved });
    this.workbench.shelf.open(draft.name);
    this.#stored = draft.open();
  }

  /** @param {HTMLElement} frame */
  async openAt(frame) {
    const { workbench } = this;
    const file = frame.dataset.file ?? "";
    const stored = await this.#stored;
    const { files, flags, command } = this.#frame ? workbench.state : stored;
    const isTyped = !Object.values(this.bundle.runs).includes(command ?? "");
    workbench.load({ ...startingState(this.bundle, file), files, flags, command: isTyped ? command : undefined });
    this.#frame?.classList.remove("replaced");
    this.#frame = frame;
    frame.classList.add("replaced");
    frame.after(workbench.element);

    // The frame may show only a part of the file.
    const first = frame.querySelector("pre:last-of-type .line:not(.gap)")?.textContent?.trim();
    const lines = (workbench.state.files[file] ?? "").split("\n");
    workbench.editor.focusAt([Math.max(0, lines.findIndex((line) => line.trim() === first)), 0]);
  }

  close() {
    this.workbench.element.remove();
    this.#frame?.classList.remove("replaced");
    this.#frame?.querySelector("button")?.focus();
    showProgress();
  }
}

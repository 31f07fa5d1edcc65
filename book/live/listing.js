// Turns a listing or an exercise on the page into a workbench.

/** @import { Bundle, State } from "./types.js" */

import { button } from "./dom.js";
import { loadAce } from "./editor.js";
import { isDump, isTableGen } from "./files.js";
import { linkTo } from "./link.js";
import { showProgress } from "./progress.js";
import { asState, recall, remember } from "./store.js";
import { Workbench } from "./workbench.js";

/**
 * Fetches a listing, and the editor with it.
 * @param {string} id
 * @returns {Promise<Bundle>}
 */
export async function fetchBundle(id) {
  const [response] = await Promise.all([fetch(new URL(`listings/${id}.json`, import.meta.url)), loadAce()]);
  if (!response.ok) throw new Error(`${id} cannot be fetched`);
  return response.json();
}

/**
 * A listing as the book has it, showing what its first run on that file shows.
 * @param {Bundle} bundle
 * @param {string} file
 * @returns {State}
 */
export function startingState({ files, shared, main, runs, flags, checks }, file) {
  const commands = Object.values(runs);
  const own = commands.find((line) => line.split(" ").includes(file)) ?? commands[0];
  const named = (own ?? JSON.stringify(checks)).split(/[ "]/).filter((word) => Object.hasOwn(files, word));
  return {
    files,
    shared,
    file,
    flags,
    main: named.find(isTableGen) ?? main ?? undefined,
    dump: named.find(isDump),
    command: own ?? (main?.endsWith(".td") ? `isel check ${main}` : "isel help"),
    view: !own || (own.startsWith("isel select") && !/--gisel|--baseline|--trace/.test(own)) ? "Selection" : "Command",
  };
}

/**
 * A button that starts again. Until the next edit, it gives the reader's text back.
 * @param {() => Workbench} workbench
 * @param {() => State} start
 */
export function resetButton(workbench, start) {
  /** @type {State | undefined} */
  let discarded;
  /** @param {State | undefined} state */
  const keep = (state) => {
    discarded = state;
    element.textContent = state ? "Undo reset" : "Reset";
  };
  const element = button("Reset", () => {
    const [back, present] = [discarded, workbench().state];
    workbench().load(back ?? start());
    keep(back ? undefined : present);
    workbench().editor.ace.once("change", () => keep(undefined));
  });
  return element;
}

/** One listing, which stands in for whichever of its frames the reader chose to edit. */
export class LiveListing {
  /** @type {HTMLElement | undefined} */
  #frame;

  /**
   * @param {string} id
   * @param {Bundle} bundle
   * @param {string} file
   */
  constructor(id, bundle, file) {
    const start = startingState(bundle, file);
    const actions = [
      resetButton(() => this.workbench, () => ({ ...start, file: this.workbench.state.file })),
      button("Playground", async () => location.assign(await linkTo(this.workbench.state)), { title: "Open these files on a page of their own" }),
      button("Close", () => this.close()),
    ];
    /** @param {State} state */
    const save = ({ files }) => {
      const edits = Object.entries(files).filter(([name, text]) => text !== bundle.files[name]);
      return remember(`edits:${id}`, edits.length > 0 ? { files: Object.fromEntries(edits) } : null) || edits.length === 0;
    };
    const solved = () => (remember(`solved:${id}`, true), showProgress());
    /** @type {Workbench} */
    this.workbench = new Workbench(bundle, { actions, save, solved });
    this.workbench.load({ ...start, files: { ...start.files, ...asState(recall(`edits:${id}`))?.files } });
  }

  /** @param {HTMLElement} frame */
  openAt(frame) {
    const { workbench } = this;
    const file = frame.dataset.file ?? "";
    this.#frame?.classList.remove("replaced");
    this.#frame = frame;
    frame.classList.add("replaced");
    frame.after(workbench.element);
    if (Object.hasOwn(workbench.state.files, file)) workbench.open(file);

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

// Changes to all of a workbench's files at once, and taking them back.

/** @import { State } from "./types.js" */
/** @import { Workbench } from "./workbench.js" */

import { button } from "./dom.js";
import { merge, sameText } from "./merge.js";

/**
 * Loads `after`, and returns what takes back that change alone: text typed since then is kept.
 * That says whether any text changed. What the change takes of the reader's goes on the shelf.
 * @param {Workbench} workbench
 * @param {State} after
 */
export function change(workbench, after) {
  const before = workbench.state;
  const lost = workbench.shelf.keepFrom(after);
  workbench.load(after);
  workbench.options.replaced?.();
  return () => {
    const present = workbench.state;
    const { files, command, flags } = merge(after, present, before);
    workbench.load({ ...before, files, command, flags });
    workbench.options.replaced?.();
    workbench.shelf.release(lost);
    return !sameText(present, workbench.state);
  };
}

/**
 * A button that starts again. Until the next edit, it gives all the reader's text back at once.
 * @param {() => Workbench} workbench
 * @param {() => State} start
 */
export function resetButton(workbench, start) {
  /** @type {(() => unknown) | undefined} */
  let undo;
  /** @param {typeof undo} next */
  const offer = (next) => {
    undo = next;
    element.textContent = next ? "Undo reset" : "Reset";
  };
  const element = button("Reset", () => {
    if (undo) return undo(), offer(undefined);
    const fresh = start();
    offer(change(workbench(), fresh));
    workbench().onchange = () => sameText(workbench().state, fresh) || offer(undefined);
  });
  return element;
}

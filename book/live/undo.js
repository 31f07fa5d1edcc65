// Changes to all of a workbench's files at once, and taking them back.

/** @import { State } from "./types.js" */
/** @import { Workbench } from "./workbench.js" */

import { button } from "./dom.js";
import { merge, sameText } from "./merge.js";

/**
 * Loads `after`, and returns what takes back that change alone: text typed since then is kept.
 * @param {Workbench} workbench
 * @param {State} after
 */
export function change(workbench, after) {
  const before = workbench.state;
  workbench.load(after);
  return () => {
    const { files, command, flags } = merge(after, workbench.state, before);
    workbench.load({ ...before, files, command, flags });
  };
}

/**
 * A button that starts again. Until the next edit, it gives the reader's text back.
 * @param {() => Workbench} workbench
 * @param {() => State} start
 */
export function resetButton(workbench, start) {
  /** @type {(() => void) | undefined} */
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

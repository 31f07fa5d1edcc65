// Shows on the page what the browser remembers of the reader's work.

import { remembered } from "./store.js";

/** @param {string} selector */
const all = (selector) => /** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll(selector));

export async function showProgress() {
  const stored = await remembered();
  for (const element of all("[data-exercise], [data-progress]")) {
    const id = element.dataset.exercise ?? element.dataset.progress;
    element.dataset.state = stored.has(`solved:${id}`) ? "solved" : stored.has(`edits:${id}`) ? "started" : "";
  }
  for (const button of all("[data-listing] button.edit")) {
    const isEdited = stored.has(`edits:${button.closest("[data-listing]")?.getAttribute("data-listing")}`);
    button.textContent = isEdited ? "Resume editing" : button.closest(".exercise") ? "Solve it here" : "Edit";
  }
}

// Shows on the page what the browser remembers of the reader's work.

import { remembered } from "./store.js";
import { judgeAgain, verdictOfTick } from "./ticks.js";

/** @param {string} selector */
const all = (selector) => /** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll(selector));

/** @type {Set<string>} The exercises whose ticks this page has sent to be judged again. */
const sent = new Set();

export async function showProgress() {
  const stored = await remembered();
  for (const button of all("[data-listing] button.edit")) {
    const isEdited = stored.has(`edits:${button.closest("[data-listing]")?.getAttribute("data-listing")}`);
    button.textContent = isEdited ? "Resume editing" : button.closest(".exercise") ? "Solve it here" : "Edit";
  }
  for (const { dataset } of all("[data-exercise], [data-progress]")) {
    const id = dataset.exercise ?? dataset.progress ?? "";
    if (!stored.has(`solved:${id}`)) {
      dataset.state = stored.has(`edits:${id}`) ? "started" : "";
      continue;
    }
    const show = (/** @type {boolean | undefined} */ passes) => (dataset.state = passes === undefined ? "unconfirmed" : passes ? "solved" : "lapsed");
    const passes = await verdictOfTick(id, dataset.edition);
    if (passes !== undefined) {
      show(passes);
    } else if (!sent.has(id)) {
      sent.add(id);
      show(undefined);
      // That takes the wasm, which nothing else is to wait for.
      judgeAgain(id).then((again) => again === undefined || show(again));
    }
  }
}

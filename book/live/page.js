// Offers to edit each listing. The editor and the wasm are fetched when the offer is first taken.

import { button } from "./dom.js";
import { showProgress } from "./progress.js";

/** @type {Map<string, import("./listing.js").LiveListing>} */
const opened = new Map();

/** @param {HTMLElement} frame */
async function edit(frame) {
  const { listing: id = "", file = "" } = frame.dataset;
  const { LiveListing, fetchBundle } = await import("./listing.js");
  const listing = opened.get(id) ?? new LiveListing(id, await fetchBundle(id), file);
  opened.set(id, listing);
  listing.openAt(frame);
}

const playground = document.getElementById("live-playground");
if (playground) {
  const { openPlayground } = await import("./playground.js");
  await openPlayground(playground);
} else {
  for (const frame of /** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll(".frame[data-listing]"))) {
    const offer = button("Edit", async () => {
      if (offer.ariaBusy) return;
      Object.assign(offer, { ariaBusy: "true", textContent: "Loading…" });
      await edit(frame).then(showProgress, (error) => (offer.textContent = `Try again: ${error.message}`));
      offer.ariaBusy = null;
    });
    offer.className = "edit";
    frame.querySelector(".frame-title")?.append(offer);
  }
  showProgress();
}

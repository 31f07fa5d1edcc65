// Offers to edit each listing. The editor and the wasm are fetched when the offer is first taken.
// The modules are not: a browser never tries again to import one that it once failed to fetch.

import { button } from "./dom.js";
import { LiveListing, fetchBundle } from "./listing.js";
import { refusal } from "./messages.js";
import { openPlayground } from "./playground.js";
import { showProgress } from "./progress.js";

/** @type {Map<string, LiveListing>} */
const opened = new Map();

/** @param {HTMLElement} frame */
async function edit(frame) {
  const { listing: id = "" } = frame.dataset;
  const bundle = opened.get(id)?.bundle ?? (await fetchBundle(id));
  const listing = opened.get(id) ?? new LiveListing(id, bundle);
  opened.set(id, listing);
  await listing.openAt(frame);
}

/** @param {HTMLElement} frame */
function offerToEdit(frame) {
  const offer = button("Edit", async () => {
    if (offer.ariaBusy) return;
    Object.assign(offer, { ariaBusy: "true", textContent: "Loading…" });
    frame.querySelector(".refusal")?.remove();
    await edit(frame).catch((error) => offer.parentElement?.after(refusal(error.message)));
    await showProgress();
    offer.ariaBusy = null;
  });
  offer.className = "edit";
  frame.querySelector(".frame-title")?.append(offer);
}

/** @param {HTMLElement} place */
async function startPlayground(place) {
  place.querySelector(".refusal")?.remove();
  await openPlayground(place).catch((error) => place.prepend(refusal(error.message, () => startPlayground(place))));
}

const playground = document.getElementById("live-playground");
if (playground) {
  await startPlayground(playground);
} else {
  /** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll(".frame[data-listing]")).forEach(offerToEdit);
  await showProgress();
}

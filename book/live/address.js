// Keeps the address of an opened link true to the work on it, so that it can be reloaded or copied.

/** @import { State } from "./types.js" */

import { holdsState, linkTo } from "./link.js";

/** Safari refuses more than about three changes of address a second. */
const PAUSE_MILLISECONDS = 350;

let isKept = false;
let timer = 0;

// mdBook's search rewrites the address without its hash, and no event tells of that.
for (const method of /** @type {const} */ (["pushState", "replaceState"])) {
  const rewrite = history[method].bind(history);
  history[method] = (data, unused, address) => {
    const url = new URL(address ?? location.href, location.href);
    if (isKept && !url.hash && holdsState(location.hash)) url.hash = location.hash;
    rewrite(data, unused, url);
  };
}

/** @param {boolean} isOpen Whether a link is open. */
export const keepLinkInAddress = (isOpen) => (isKept = isOpen);

/**
 * @param {(() => State) | undefined} state With none, only calls off what was asked for before.
 * @param {number} pause
 */
export function showInAddress(state, pause = PAUSE_MILLISECONDS) {
  clearTimeout(timer);
  const own = (timer = window.setTimeout(async () => {
    // Work that outgrows a link leaves the address as it is, which still names it in the store.
    const link = await (state && linkTo(state()).catch(() => undefined));
    if (link && own === timer) history.replaceState(null, "", new URL(link).hash);
  }, pause));
}

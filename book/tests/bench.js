// `cargo xtask bench --stage web`: prints, as JSON, the size of the wasm and how long each listing
// takes in Chromium from an edit until its results are laid out. An exercise is timed with its
// solution, since a starter fails before most of the work is done.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { BOOK, bundles, changes, openSite } from "./site.js";

/**
 * Runs in the page.
 * @param {{id: string, url: string, runs: number, solution: import("../live/types.js").Files}} job
 */
async function timeEdits({ id, url, runs, solution }) {
  /** @type {typeof import("../live/listing.js")} */
  const { LiveListing, fetchBundle } = await import(`${url}live/listing.js`);
  const bundle = await fetchBundle(id);
  const [listing, frame] = [new LiveListing(id, bundle), document.createElement("div")];
  frame.dataset.file = bundle.main ?? Object.keys(bundle.files)[0];
  document.querySelector("main")?.replaceChildren(frame);
  await listing.openAt(frame);
  const { workbench } = listing;
  workbench.adopt({ ...workbench.state, files: { ...bundle.files, ...solution } });
  await workbench.settled;
  const times = [];
  while (times.length < runs) {
    const start = performance.now();
    // The editor reports an edit in a microtask.
    await workbench.editor.ace.insert("\n");
    await workbench.settled;
    workbench.element.getBoundingClientRect();
    times.push(performance.now() - start);
  }
  if (bundle.checks && !workbench.element.querySelector(".all-met")) throw new Error(`${id} is not solved`);
  return times;
}

const site = await openSite();
const page = await site.open("introduction.html");
const listings = [];
for (const [id, { checks }] of bundles()) {
  const milliseconds = await page.evaluate(timeEdits, { id, url: site.url, runs: Number(process.argv[2] ?? 3), solution: changes(id, ".solution.") });
  listings.push({ id, is_exercise: Boolean(checks), milliseconds });
}
await site.close();
const code = readFileSync(join(BOOK, "live/isel.wasm"));
console.log(JSON.stringify({ bytes: code.length, gzipped: gzipSync(code).length, listings }));

// Every frame that offers Edit runs the file that it shows.

import assert from "node:assert/strict";
import { readFileSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { BOOK, openSite } from "./site.js";

const site = await openSite();
after(site.close);

/**
 * Runs in the page: opens a listing at a file, as Edit does, and puts garbage in its place.
 * @param {{url: string, id: string, file: string}} job
 * @returns {Promise<string | undefined>} What is wrong.
 */
async function tryFrame({ url, id, file }) {
  /** @type {typeof import("../../book/live/listing.js")} */
  const { LiveListing, fetchBundle } = await import(`${url}live/listing.js`);
  // An earlier frame's listing is still open, and must neither lend its garbage nor hear of this one's.
  localStorage.clear();
  BroadcastChannel.prototype.postMessage = () => {};
  const [listing, frame] = [new LiveListing(id, await fetchBundle(id)), document.createElement("div")];
  frame.dataset.file = file;
  document.querySelector("main")?.replaceChildren(frame);
  await listing.openAt(frame);
  const { workbench } = listing;
  const outcome = async () => (await workbench.settled, workbench.element.querySelector(".outcome")?.textContent ?? "");
  const before = await outcome();
  if (workbench.state.file !== file) return `opens ${workbench.state.file}`;
  if (before.includes("do not depend on")) return "is said not to be read";
  if (file.endsWith(".fixed.td") && workbench.state.main !== file) return `runs ${workbench.state.main}`;
  // The editor reports an edit in a microtask.
  await workbench.editor.ace.setValue("garbage )(\n");
  return (await outcome()) === before ? "garbage changes nothing" : undefined;
}

test("garbage in the file that a frame shows changes the result", async (context) => {
  const pages = readdirSync(BOOK, { recursive: true, encoding: "utf8" }).filter((name) => name.endsWith(".html") && name !== "print.html");
  const attributes = / data-listing="([^"]+)" data-file="([^"]+)"/g;
  const frames = pages.flatMap((name) => [...readFileSync(join(BOOK, name), "utf8").matchAll(attributes)]);
  const distinct = new Map(frames.map(([both, id, file]) => [both, { id, file }]));
  assert.ok(distinct.size > 0);
  context.diagnostic(`${frames.length} frames show ${distinct.size} files`);

  const page = await site.open("introduction.html");
  const faults = [];
  for (const { id, file } of distinct.values()) {
    const fault = await page.evaluate(tryFrame, { url: site.url, id, file });
    if (fault) faults.push(`${id} ${file}: ${fault}`);
  }
  assert.deepEqual(faults, []);
});

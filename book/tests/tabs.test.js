// The same work, open in two tabs.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, test } from "node:test";
import { openSite } from "./site.js";
import { edit, paste, press, reload, secondTab, settle, text } from "./workbench.js";

const site = await openSite();
after(site.close);

const MSUB = "01-first-selection/msub";

/**
 * Two tabs on one page. Deaf ones hear nothing of each other, like a tab that is asleep.
 * @param {string} path
 * @param {boolean} isDeaf
 */
async function twoTabs(path, isDeaf) {
  const first = await site.open("introduction.html");
  const deafen = () => {
    BroadcastChannel.prototype.postMessage = () => {};
    addEventListener("storage", (event) => event.stopImmediatePropagation());
  };
  if (isDeaf) await first.context().addInitScript(deafen);
  await first.goto(site.url + path);
  return [first, await secondTab(first)];
}

test("a change of view in a stale tab keeps the answer that another has stored", async () => {
  const [first, second] = await twoTabs("01-first-selection.html", true);
  const solution = readFileSync(`listings/${MSUB}/msub.solution.td`, "utf8");
  for (const page of [first, second]) await edit(page, MSUB);
  await paste(first, solution);
  await press(second, "Patterns");
  assert.equal(await text(second), solution);
  await first.reload();
  await edit(first, MSUB);
  assert.equal(await text(first), solution);
});

test("edits to different files of the playground are joined", async () => {
  const [first, second] = await twoTabs("playground.html", true);
  for (const page of [first, second]) await settle(page);
  await press(second, "input.dag");
  await paste(first, "def First;");
  await paste(second, "; second");
  await reload(first);
  await press(first, "start.td");
  assert.equal(await text(first), "def First;");
  await press(first, "input.dag");
  assert.equal(await text(first), "; second");
});

test("of two edits to one file, both are kept", async () => {
  const [first, second] = await twoTabs("playground.html", true);
  for (const page of [first, second]) await settle(page);
  await paste(first, "def First;");
  await paste(second, "def Second;");
  await reload(first);
  assert.equal(await text(first), "def Second;");
  await press(first, "start.other.td");
  assert.equal(await text(first), "def First;");
});

test("a tab follows the other as it is typed in, and can undo what it was given", async () => {
  const [first, second] = await twoTabs("playground.html", false);
  for (const page of [first, second]) await settle(page);
  await paste(first, "def First;");
  await second.waitForSelector('.editor:has-text("def First")');
  await press(second, "Reset");
  await first.waitForSelector('.editor:has-text("include")');
  await first.locator(".editor textarea").press("ControlOrMeta+z");
  assert.equal(await text(first), "def First;");
});

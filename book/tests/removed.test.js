// The reader's text that goes away, by whatever route, can be restored until they delete it.

/** @import { Page } from "playwright-core" */

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { digest } from "../live/digest.js";
import { openSite } from "./site.js";
import { addFile, edit, hashOf, paste, press, reload, said, secondTab, settle, text } from "./workbench.js";

const site = await openSite();
after(site.close);

/** @param {Record<string, string>} files Those to add and type in. */
async function playground(files = {}) {
  const page = await site.open("playground.html");
  await settle(page);
  for (const [name, typed] of Object.entries(files)) {
    await addFile(page, name);
    await paste(page, typed);
  }
  return page;
}

/** @param {Page} page */
const removeFile = async (page) => (await press(page, "Files…"), press(page, "Remove the open file"));
/** @param {Page} page */
const openFile = (page) => said(page, '.source .tabs [aria-selected="true"]');
/** @param {Page} page */
const emptyShelf = (page) => page.waitForSelector(".shelf:empty", { state: "attached" });
/** @param {Page} page */
const notice = (page) => page.locator(".notice").innerText();

/**
 * @param {Page} page
 * @param {string} name
 */
async function restore(page, name) {
  await page.getByLabel(`Restore ${name}`).click();
  await settle(page);
  return text(page);
}

test("a reset in another tab is told of, and its victim can be restored", async () => {
  const first = await playground({ "mine.td": "def Mine;" });
  const second = await secondTab(first);
  await settle(second);
  await press(second, "Reset");
  await second.close();
  await first.waitForSelector('.notice:has-text("Another tab removed mine.td")');
  assert.equal(await restore(first, "mine.td"), "def Mine;");
  await emptyShelf(first);
});

test("a reset leaves no stale Undo, and what it took outlasts an edit and a reload", async () => {
  const page = await playground({ "mine.td": "def Mine;", "empty.td": "" });
  await press(page, "Reset");
  assert.equal(await notice(page), "");
  await paste(page, " ");
  await reload(page);
  assert.equal(await page.locator(".shelf li").count(), 1);
  assert.equal(await restore(page, "mine.td"), "def Mine;");
});

test("every removed file is kept until it is restored or deleted, and displaces nothing", async () => {
  const page = await playground({ "a.td": "def A;", "b.td": "def B;" });
  await removeFile(page);
  await removeFile(page);
  await press(page, "Files…");
  await press(page, "Dismiss");
  await addFile(page, "a.td");
  await paste(page, "def New;");
  assert.equal(await restore(page, "a.td"), "def A;");
  assert.equal(await openFile(page), "a.other.td");

  page.once("dialog", (dialog) => dialog.dismiss());
  await page.getByLabel("Delete b.td").click();
  await reload(page);
  page.once("dialog", (dialog) => dialog.accept());
  await page.getByLabel("Delete b.td").click();
  await emptyShelf(page);
  await reload(page);
  assert.equal(await said(page, ".shelf"), "");
});

test("Undo takes a file off the list, and claims nothing that it did not do", async () => {
  const page = await playground({ "a.td": "def A;" });
  await press(page, "Undo");
  assert.match(await notice(page), /^Nothing was undone/);
  await press(page, "a.td");
  await removeFile(page);
  assert.match(await said(page, ".shelf"), /a\.td/);
  await press(page, "Undo");
  await emptyShelf(page);
});

test("a large text that a file from disk replaced is kept", async () => {
  const large = `// ${"x".repeat(60)}\n`.repeat(10_000);
  const page = await playground({ "a.td": large });
  await press(page, "Files…");
  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), press(page, "Read from disk…")]);
  await chooser.setFiles({ name: "a.td", mimeType: "text/plain", buffer: Buffer.from("def Disk;") });
  await page.getByLabel("Restore a.td").waitFor();
  await settle(page);
  await reload(page);
  assert.ok((await restore(page, "a.td")) === large);
});

test("an exercise's reset keeps the answer and the flags", async () => {
  const [page, id] = [await site.open("01-first-selection.html"), "01-first-selection/msub"];
  await edit(page, id);
  await paste(page, "// mine");
  await page.getByLabel("Target flags").fill("--mcpu mine");
  await press(page, "Reset");
  await page.reload();
  await edit(page, id);
  await restore(page, "the flags");
  assert.equal(await page.getByLabel("Target flags").inputValue(), "--mcpu mine");
  assert.equal(await restore(page, "msub.td"), "// mine");
  assert.equal(await openFile(page), "msub.td");
});

test("removed text that the browser will not store is said to be at risk, and can be restored", async () => {
  const page = await playground({ "a.td": "def A;" });
  await page.evaluate(() => {
    Storage.prototype.setItem = IDBObjectStore.prototype.put = () => {
      throw new DOMException("full", "QuotaExceededError");
    };
  });
  await removeFile(page);
  assert.match(await said(page, ".shelf"), /will not store your removed text/);
  assert.equal(await restore(page, "a.td"), "def A;");
});

test("a removal goes back to the file before, or else to the main one", async () => {
  let page = await playground({ "a.td": "" });
  await press(page, "input.dag");
  await press(page, "a.td");
  await removeFile(page);
  assert.equal(await openFile(page), "input.dag");
  page = await site.open(`playground.html${hashOf({ files: { "a.td": "", "b.td": "", "c.dag": "" }, main: "b.td", file: "c.dag" })}`);
  await settle(page);
  await removeFile(page);
  assert.equal(await openFile(page), "b.td");
});

test("adding a name that exists says so, and opens the file as it is", async () => {
  const page = await playground({ "a.td": "def A;", "b.td": "" });
  await addFile(page, "a.td");
  assert.match(await notice(page), /^There is already a file named a\.td/);
  assert.equal(await text(page), "def A;");
});

test("the hash in stored keys is FNV-1a", () => {
  assert.equal(digest("foobar"), 0x85944171f73967e8n.toString(36));
});

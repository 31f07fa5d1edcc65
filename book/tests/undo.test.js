// Undo and Reset take back one change, and nothing that was typed since.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { openSite } from "./site.js";
import { addFile, paste, press, said, settle, text } from "./workbench.js";

const site = await openSite();
after(site.close);

async function playground() {
  const page = await site.open("playground.html");
  await settle(page);
  return page;
}

/** @param {import("playwright-core").Page} page */
async function everyFile(page) {
  const files = [];
  for (const name of await page.locator(".source .tabs button").allTextContents()) files.push([name, (await press(page, name), await text(page))]);
  return Object.fromEntries(files);
}

test("undoing an added file removes it only if it is still empty", async () => {
  const page = await playground();
  await addFile(page, "empty.td");
  await press(page, "Undo");
  assert.doesNotMatch(await said(page, ".source .tabs"), /empty/);

  await addFile(page, "new.td");
  await paste(page, "def New;");
  await press(page, "start.td");
  await paste(page, "def Start;");
  await press(page, "Undo");
  const files = await everyFile(page);
  assert.deepEqual([files["new.td"], files["start.td"]], ["def New;", "def Start;"]);
});

test("undoing a removal keeps what was typed before and after it", async () => {
  const page = await playground();
  await press(page, "input.dag");
  await paste(page, "; before");
  await press(page, "Files…");
  await press(page, "Remove the open file");
  await press(page, "start.td");
  await paste(page, "def After;");
  await press(page, "Undo");
  const files = await everyFile(page);
  assert.deepEqual([files["input.dag"], files["start.td"]], ["; before", "def After;"]);
});

test("undoing a file from disk keeps both the text that it replaced and the edit since", async () => {
  const page = await playground();
  await paste(page, "def Mine;");
  await press(page, "Files…");
  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), press(page, "Read from disk…")]);
  await chooser.setFiles({ name: "start.td", mimeType: "text/plain", buffer: Buffer.from("def Disk;") });
  await page.waitForSelector('.notice:has-text("in place of yours")');
  await paste(page, "def Since;");
  await press(page, "Undo");
  const files = await everyFile(page);
  assert.deepEqual([files["start.td"], files["start.other.td"]], ["def Since;", "def Mine;"]);
});

test("after a reset and a further edit, the editor's undo still reaches the old text", async () => {
  const page = await playground();
  await paste(page, "def Mine;");
  await press(page, "Reset");
  await paste(page, "def Later;");
  assert.match(await said(page, ".actions"), /Files…Reset/);
  for (let presses = 0; (await text(page)) !== "def Mine;"; presses++) {
    assert.ok(presses < 3);
    await page.keyboard.press("ControlOrMeta+z");
  }
});

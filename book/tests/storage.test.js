// What the browser keeps: large text, a full store, and what earlier editions left there.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { openSite } from "./site.js";
import { edit, paste, press, reload, said, settle, text } from "./workbench.js";

const site = await openSite();
after(site.close);

const [CHAPTER, MSUB] = ["01-first-selection.html", "01-first-selection/msub"];

test("a paste of 6 MB survives a reload whole, and so does the short text after it", async () => {
  const page = await site.open("playground.html");
  await settle(page);
  await press(page, "input.dag");
  const dump = Array.from({ length: 200_000 }, (_, line) => `  t${line + 2}: i32 = add t${line + 1}, t${line}\n`).join("");
  assert.ok(dump.length > 6e6);
  for (const pasted of [dump, "; short"]) {
    await paste(page, pasted);
    await reload(page);
    assert.ok((await text(page)) === pasted);
  }
});

test("an exercise is kept when another site of the host has filled localStorage", async () => {
  const page = await site.open(CHAPTER);
  await page.evaluate(() => {
    for (let size = 1 << 23; size >= 1; size >>= 1) {
      try {
        localStorage.setItem("filler", (localStorage.getItem("filler") ?? "") + "x".repeat(size));
      } catch {
        // A smaller piece may still fit.
      }
    }
  });
  await edit(page, MSUB);
  await paste(page, "// mine");
  await page.reload();
  await page.waitForSelector(`[data-exercise="${MSUB}"][data-state="started"]`);
  await edit(page, MSUB);
  assert.equal(await text(page), "// mine");
});

test("a browser that stores nothing says so, and asks before the page is left", async () => {
  const page = await site.open(CHAPTER);
  await edit(page, MSUB);
  await page.evaluate(() => {
    Storage.prototype.setItem = IDBObjectStore.prototype.put = () => {
      throw new DOMException("full", "QuotaExceededError");
    };
  });
  await paste(page, "// mine");
  assert.match(await said(page, ".refusal"), /^This browser will not store your edits/);
  const [dialog] = await Promise.all([page.waitForEvent("dialog"), page.close({ runBeforeUnload: true })]);
  assert.equal(dialog.type(), "beforeunload");
  await dialog.dismiss();
  assert.equal(await text(page), "// mine");
});

test("the flags and the command that were typed in a listing are kept", async () => {
  const page = await site.open(CHAPTER);
  await edit(page, MSUB);
  await page.getByLabel("Target flags").fill("--mcpu mine");
  await press(page, "Command");
  await page.getByRole("textbox", { name: "Command" }).fill("isel explain timm");
  await settle(page);
  await page.reload();
  await edit(page, MSUB);
  assert.equal(await page.getByLabel("Target flags").inputValue(), "--mcpu mine");
  await press(page, "Command");
  assert.equal(await page.getByRole("textbox", { name: "Command" }).inputValue(), "isel explain timm");
});

test("a draft and a tick of version 1 open whole", async () => {
  const page = await site.open(CHAPTER);
  // Readers have these, so they are never to be made afresh.
  await page.evaluate(() => {
    localStorage.setItem("isel-book:1:solved:01-first-selection/msub", "true");
    localStorage.setItem(
      "isel-book:1:edits:01-first-selection/msub",
      '{"files":{"msub.td":"include \\"toy01.td\\" def MSUB : Inst<(outs GPR:$d), (ins GPR:$a, GPR:$b, GPR:$c), ' +
        '[(set GPR:$d, (sub GPR:$c, (mul GPR:$a, GPR:$b)))]>;"}}',
    );
    localStorage.setItem(
      "isel-book:1:playground",
      '{"files":{"a.td":"include \\"b.td\\"","b.td":"def B; def C;"},"shared":["b.td"],"file":"a.td","flags":"","main":"a.td",' +
        '"command":"isel records a.td --name C","view":"Command"}',
    );
  });
  await page.reload();
  await page.waitForSelector(`[data-exercise="${MSUB}"][data-state="solved"]`);
  await page.goto(`${site.url}playground.html`);
  await settle(page);
  assert.equal(await text(page), 'include "b.td"');
  assert.match(await said(page, ".printed"), /def C/);
  assert.doesNotMatch(await said(page, ".printed"), /def B/);
});

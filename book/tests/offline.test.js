// A part of the book that cannot be fetched is reported in plain words, and can be tried again.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { openSite } from "./site.js";
import { edit, said, settle } from "./workbench.js";

const site = await openSite();
after(site.close);

const [CHAPTER, MADD] = ["01-first-selection.html", "01-first-selection/madd"];
const PLAIN = /^[\w ]+ did not load\. Check your connection, and try again\./;

test("Edit while offline says so, and works once the network is back", async () => {
  const page = await site.open(CHAPTER);
  const offer = page.locator(`[data-listing="${MADD}"][data-file$=".td"] .edit`).first();
  await offer.waitFor();
  await page.context().setOffline(true);
  await offer.click();
  assert.match(await page.getByRole("alert").innerText(), PLAIN);
  await page.context().setOffline(false);
  await edit(page, MADD);
  assert.match(await said(page, ".after"), /MADD/);
  assert.deepEqual(await page.pageErrors(), []);
});

for (const part of ["ace.js", "start.json", "isel.wasm", "worker.js"]) {
  test(`the playground can try again for ${part}`, async () => {
    const page = await site.open("introduction.html");
    await page.context().route(`**/${part}`, (route) => route.abort());
    await page.goto(`${site.url}playground.html`);
    assert.match(await page.getByRole("alert").innerText(), PLAIN);
    await page.context().unrouteAll();
    await page.getByRole("button", { name: "Try again" }).click();
    await settle(page);
    assert.equal(await said(page, ".status"), "No errors");
    assert.deepEqual(await page.pageErrors(), []);
  });
}

test("a slow network is not taken for an input that runs away", async () => {
  const page = await site.open(CHAPTER);
  await page.context().route("**/worker.js", (route) => void setTimeout(() => route.continue(), 5500));
  await edit(page, MADD);
  assert.equal(await said(page, ".status"), "No errors");
});

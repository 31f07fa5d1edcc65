// Work on a link: what the link carries, and what the address does meanwhile.

import assert from "node:assert/strict";
import { randomBytes } from "node:crypto";
import { readFileSync } from "node:fs";
import { after, test } from "node:test";
import { openSite } from "./site.js";
import { hashOf, paste, press, reload, said, secondTab, settle, text } from "./workbench.js";

const site = await openSite();
after(site.close);

const LINK = `playground.html${hashOf({ files: { "a.td": "def Sent;" } })}`;

async function editedLink() {
  const page = await site.open(LINK);
  await settle(page);
  await paste(page, "def Edited;");
  return page;
}

test("a search keeps the link and the edit", async () => {
  const page = await editedLink();
  await page.locator("h1").last().click({ position: { x: 400, y: 5 } });
  await page.keyboard.press("s");
  await page.waitForSelector("#mdbook-searchbar:focus");
  await page.keyboard.type("pattern");
  await page.waitForURL(/search=pattern/);
  await page.keyboard.press("Escape");
  await reload(page);
  assert.equal(await text(page), "def Edited;");
});

test("a jump to the heading keeps them", async () => {
  const page = await editedLink();
  await page.locator("main h1 a").click();
  await page.waitForURL(/#v1=/);
  assert.equal(await text(page), "def Edited;");
  await reload(page);
  assert.equal(await text(page), "def Edited;");
});

test("back and forward go between two links, each with its last edit", async () => {
  const page = await editedLink();
  await page.goto(`${site.url}playground.html${hashOf({ files: { "b.td": "def Other;" } })}`);
  await page.waitForSelector('.printed:has-text("def Other")');
  await paste(page, "def OtherEdited;");
  await page.goBack();
  await page.waitForSelector('.printed:has-text("def Edited")');
  await page.goForward();
  await page.waitForSelector('.printed:has-text("def OtherEdited")');
});

test("a link that is opened again has the edits, says so, and can be seen as it was sent", async () => {
  const closed = await editedLink();
  const page = await secondTab(closed, "about:blank");
  await closed.close();
  await page.goto(site.url + LINK);
  await settle(page);
  assert.equal(await text(page), "def Edited;");
  await press(page, "Show them as they were sent");
  assert.equal(await text(page), "def Sent;");
  await press(page, "Undo");
  assert.equal(await text(page), "def Edited;");
});

test("the recipient sees the sender's block, step, node and flags", async () => {
  const page = await site.open("playground.html");
  await settle(page);
  await press(page, "input.dag");
  await paste(page, readFileSync("listings/corpus/dags/riscv32/control.dag", "utf8"));
  await page.getByLabel("Block", { exact: true }).selectOption({ index: 2 });
  await page.getByLabel("Target flags").fill("--assume Nothing=true");
  await settle(page);
  await press(page, "Replay");
  await press(page, "Step ›");
  const seen = async (/** @type {typeof page} */ own) => [await said(own, ".outcome"), await own.getByLabel("Block", { exact: true }).inputValue()];
  const sent = await seen(page);
  assert.match(sent[0], /1 of \d+: t\d+/);
  await press(page, "Share");
  const other = await site.open(`playground.html${new URL(await page.getByLabel("Link").inputValue()).hash}`);
  await settle(other);
  assert.deepEqual(await seen(other), sent);
});

test("a link is withdrawn once it is out of date, and refused if it would not open", async () => {
  const page = await editedLink();
  await press(page, "Share");
  await page.getByLabel("Link").waitFor();
  const large = randomBytes(900_000).toString("base64").replace(/.{1,90}/g, "// $&\n");
  await paste(page, large);
  assert.equal(await page.getByLabel("Link").count(), 0);
  await press(page, "Share");
  await page.waitForSelector('.notice :text("too large for a link")');
  await reload(page);
  assert.ok((await text(page)) === large);
});

// The cards that say what a name in a listing is, and the folded lines of dumps.

import assert from "node:assert/strict";
import { readFileSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { BOOK, openSite } from "./site.js";

const site = await openSite();
after(site.close);

const PAGE = "10-fragments.html";
const LISTING = '[data-listing="10-fragments/invert"][data-file="invert.td"] pre';
const CARD = "#name-card";

/**
 * The last use of a name in a listing.
 * @param {import("playwright-core").Page} page
 * @param {string} text
 */
const name = (page, text, listing = LISTING) => page.locator(listing).first().getByText(text, { exact: true }).last();

/**
 * Points at a name, and gives the text of its card.
 * @param {import("playwright-core").Page} page
 * @param {string} text
 */
async function read(page, text, listing = LISTING) {
  await page.keyboard.press("Escape");
  await name(page, text, listing).hover();
  return page.locator(CARD).innerText();
}

test("pointing at a name says what it is, without the wasm, and the link leads to its definition", async () => {
  const page = await site.open(PAGE);
  assert.match(await read(page, "ops"), /parameter list/);
  assert.match(await read(page, "invert"), /expands to\s+\(xor node:\$v, -1\)/);
  assert.match(await read(page, "$rs2"), /inferred type\s+i32/);
  assert.match(await read(page, "ANDN"), /rank 1.*\s+\(and:i32 GPR:\$rs1, \(xor GPR:\$rs2, -1\)\)/);
  assert.match(await read(page, "GPR"), /def GPR : RegisterClass</);
  assert.deepEqual(await page.evaluate(() => performance.getEntriesByType("resource").filter((it) => it.name.endsWith(".wasm") && /** @type {PerformanceResourceTiming} */ (it).decodedBodySize > 0)), []);
  assert.deepEqual(await page.pageErrors(), []);
  await page.locator(CARD).getByText("Defined in").click();
  await page.waitForURL((url) => !url.pathname.endsWith(PAGE));
  assert.match(await page.locator(":target").innerText(), /def GPR : RegisterClass</);
});

test("a starter has cards, and a listing that fails has them without types", async () => {
  const page = await site.open(PAGE);
  await page.locator(".exercise pre [data-card]").first().click();
  assert.ok(await page.locator(CARD).isVisible());
  const failing = '.failing pre:has([data-card].name):has-text("PatFrag")';
  assert.match(await read(page, "ops", failing), /parameter list/);
  await page.locator(failing).locator(".name").first().click();
  assert.doesNotMatch(await page.locator(CARD).innerText(), /inferred/);
});

test("a listing is one tab stop, in which Enter and the arrows move among names until Escape", async () => {
  const page = await site.open(PAGE);
  const title = () => page.locator(`${CARD} b`).innerText();
  assert.equal(await page.locator("[data-card][tabindex]").count(), 0);
  await page.locator(LISTING).first().press("Enter");
  assert.equal(await title(), "invert");
  for (const [key, expected] of [["ArrowRight", "PatFrag"], ["ArrowLeft", "invert"], ["ArrowDown", "ANDN"], ["End", "$rs2"], ["ArrowRight", "$rs2"]]) {
    await page.keyboard.press(key);
    assert.equal(await title(), expected, key);
  }
  await page.keyboard.press("Tab");
  assert.equal(await page.locator(`${CARD} a:focus`).count(), 1);
  await page.keyboard.press("Escape");
  assert.equal(await page.locator(CARD).count(), 0);
  assert.equal(await page.locator(`${LISTING}:focus`).count(), 1);
  assert.equal(page.url(), site.url + PAGE);
});

test("on a phone, a tap opens a card that fits, in either theme, and a tap elsewhere closes it", async () => {
  const papers = [];
  for (const colorScheme of /** @type {const} */ (["light", "dark"])) {
    const page = await site.open(PAGE, { viewport: { width: 360, height: 640 }, hasTouch: true, colorScheme });
    for (const text of ["Inst", "ANDN", "$rs2"]) {
      await name(page, text).tap();
      const box = await page.locator(CARD).boundingBox();
      assert.ok(box && box.x >= 0 && box.x + box.width <= 360 && box.y >= 0 && box.y + box.height <= 640, text);
      papers.push(await page.$eval(CARD, (card) => getComputedStyle(card).backgroundColor));
      await page.touchscreen.tap(3, box.y > 160 ? 90 : 630);
      await page.locator(CARD).waitFor({ state: "detached" });
    }
  }
  assert.equal(new Set(papers).size, 2);
});

test("a card is in no copy, no print and no search, and its text is never markup", async () => {
  const page = await site.open(PAGE);
  await page.$eval("script.cards", (store) => (store.textContent = String(store.textContent).replaceAll("A machine instruction", "<img src=x>")));
  await name(page, "ANDN").click();
  assert.match(await page.locator(CARD).innerText(), /<img src=x>/);
  const copied = await page.$eval("main", (main) => (getSelection()?.selectAllChildren(main), String(getSelection())));
  assert.ok(copied.includes("def invert : PatFrag<(ops node:$v)") && !copied.includes("pattern of rank"));
  await page.emulateMedia({ media: "print" });
  assert.equal(await page.locator(CARD).isVisible(), false);

  const phrase = "It stands for whatever each use passes";
  const index = readdirSync(BOOK).find((file) => file.startsWith("searchindex")) ?? "";
  assert.deepEqual([PAGE, index].map((file) => readFileSync(join(BOOK, file), "utf8").includes(phrase)), [true, false]);
});

test("on every page, each card is stored once, is used, and links to places that exist", () => {
  const paths = readdirSync(BOOK, { recursive: true, encoding: "utf8" }).filter((path) => path.endsWith(".html") && path !== "print.html");
  const pages = new Map(paths.map((path) => [path, readFileSync(join(BOOK, path), "utf8")]));
  const links = new Set();
  for (const [path, html] of pages) {
    /** @type {{links: string[][]}[]} */
    const cards = JSON.parse(html.match(/class="cards">(.*?)<\/script>/s)?.[1] ?? "[]");
    assert.equal(new Set(cards.map((card) => JSON.stringify(card))).size, cards.length, path);
    assert.equal(new Set(html.match(/data-card="\d+"/g)).size, cards.length, path);
    for (const [, address] of cards.flatMap((card) => card.links)) links.add(address);
  }
  assert.ok(links.size > 50);
  assert.deepEqual([...links].filter((link) => !pages.get(link.split("#")[0])?.includes(`id="${link.split("#")[1]}"`)), []);
});

test("without JavaScript, a dump's routine lines unfold, and chapter 4 folds none", async () => {
  const page = await site.open(PAGE, { javaScriptEnabled: false });
  const frame = page.locator(".frame:has(.unfold)").first();
  assert.doesNotMatch(await frame.innerText(), /EntryToken/);
  await frame.locator(".unfold").click();
  assert.match(await frame.innerText(), /EntryToken/);
  await page.goto(`${site.url}04-selection-dag.html`);
  assert.equal(await page.locator(".folded").count(), 0);
});

// Listings and exercises, edited in their page.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, test } from "node:test";
import { openSite } from "./site.js";
import { edit, paste, press, said, settle, text } from "./workbench.js";

const site = await openSite();
after(site.close);

const CHAPTER = "01-first-selection.html";
const [MADD, MSUB] = ["01-first-selection/madd", "01-first-selection/msub"];

test("the editor and the wasm are fetched by the first edit, and from no other host", async () => {
  const page = await site.open("introduction.html");
  /** @type {string[]} */
  const fetched = [];
  page.context().on("request", (request) => fetched.push(request.url()));
  const heavy = () => fetched.filter((url) => /ace\.js|\.wasm|\.json/.test(url)).length;
  await page.goto(site.url + CHAPTER);
  await page.waitForSelector(".edit");
  assert.equal(heavy(), 0);
  await edit(page, MADD);
  assert.equal(heavy(), 3);
  assert.deepEqual(fetched.filter((url) => !url.startsWith(site.url) && !url.startsWith("data:")), []);
});

test("a mistake is underlined and explained, and goes when it is mended", async () => {
  const page = await site.open(CHAPTER);
  await edit(page, MADD);
  const sound = await text(page);
  await paste(page, sound.replace("(mul ", "(mull "));
  assert.match(await said(page, ".messages"), /error\[unknown-name\].*mull/);
  await page.waitForSelector(".editor .underline.is-error");
  await press(page, "Go to it");
  await page.keyboard.press("Delete");
  await page.keyboard.type("m");
  for (const key of ["ArrowRight", "Delete"]) await page.keyboard.press(key);
  await settle(page);

  assert.equal(await text(page), sound);
  assert.equal(await said(page, ".status"), "No errors");
  await page.waitForSelector(".editor .underline", { state: "detached" });
  await press(page, "Patterns");
  assert.match(await said(page, ".printed"), /MADD/);
  assert.deepEqual(await page.pageErrors(), []);
});

test("an edit changes the picture, and a reset can be undone", async () => {
  const page = await site.open(CHAPTER);
  await edit(page, MADD);
  assert.match(await said(page, ".after"), /MADD/);
  await paste(page, 'include "toy01.td"');
  assert.doesNotMatch(await said(page, ".after"), /MADD/);
  await press(page, "Reset");
  assert.match(await said(page, ".after"), /MADD/);
  await press(page, "Undo reset");
  assert.equal(await text(page), 'include "toy01.td"');
});

test("the DAG can be edited too", async () => {
  const page = await site.open(CHAPTER);
  await edit(page, MADD);
  await press(page, "mul_add.dag");
  await paste(page, (await text(page)).replace("= add ", "= sub "));
  assert.match(await said(page, ".step"), /SUB/);
  await paste(page, (await text(page)).replace("= sub ", "= sub t99, "));
  await page.waitForSelector(".editor .underline.is-error");
});

test("the keyboard alone opens a listing, steps through it and asks why", async () => {
  const page = await site.open(CHAPTER);
  await page.locator(`[data-listing="${MADD}"][data-file$=".td"] .edit`).first().press("Enter");
  await settle(page);
  /** @param {string} selector */
  const tabTo = async (selector) => {
    for (let presses = 0; (await page.locator(`${selector}:focus`).count()) === 0; presses++) {
      assert.ok(presses < 20, `Tab does not reach ${selector}`);
      await page.keyboard.press("Tab");
    }
  };
  /** @param {string} key */
  const hit = async (key) => (await page.keyboard.press(key), settle(page));

  await tabTo(".stepper input");
  await hit("Home");
  assert.doesNotMatch(await said(page, ".after"), /MADD/);
  await hit("ArrowRight");
  assert.match(await said(page, ".step"), /^1 of 2: t\d+ becomes RET/);
  assert.doesNotMatch(await said(page, ".after"), /MADD/);
  await hit("ArrowRight");
  assert.match(await said(page, ".after"), /MADD/);

  await tabTo('.before [aria-label*="= mul"]');
  await hit("Enter");
  assert.match(await said(page, ".why"), /MADD/);
  assert.equal(await page.locator(".before .dag-marked:focus").count(), 1);
  assert.equal(page.url(), site.url + CHAPTER, "an arrow key turned the page");
});

test("an exercise is judged as it is typed, and the work and the tick survive a reload", async () => {
  const page = await site.open(CHAPTER);
  const answer = (/** @type {string} */ kind) => readFileSync(`listings/${MSUB}/msub.${kind}.td`, "utf8");
  const state = () => page.locator(`[data-exercise="${MSUB}"][data-state]`).getAttribute("data-state");
  await edit(page, MSUB);
  await paste(page, answer("wrong"));
  assert.equal(await page.locator(".verdicts .all-met").count(), 0);
  assert.notEqual(await said(page, ".unmet"), "");
  await page.reload();
  assert.equal(await state(), "started");

  await edit(page, MSUB);
  assert.equal(await text(page), answer("wrong"));
  await paste(page, answer("solution"));
  assert.match(await said(page, ".all-met"), /Solved/);
  await page.waitForSelector(`[data-exercise="${MSUB}"][data-state="solved"]`);
  await page.reload();
  assert.equal(await state(), "solved");
  await page.goto(`${site.url}reference/exercises.html`);
  await page.waitForSelector(`[data-progress="${MSUB}"][data-state="solved"]`);
  assert.equal(await page.locator('[data-state="solved"]').count(), 1);
});

test("what version 1 stored is read, and what is damaged is passed over", async () => {
  const page = await site.open(CHAPTER);
  for (const [stored, expected] of /** @type {const} */ ([['{"files":{"msub.td":"// mine"}}', /^\/\/ mine$/], ['{"files":{"msub.td":7', /MSUB/]])) {
    await page.evaluate(([key, value]) => localStorage.setItem(key, value), [`isel-book:1:edits:${MSUB}`, stored]);
    await page.reload();
    await edit(page, MSUB);
    assert.match(await text(page), expected);
  }
});

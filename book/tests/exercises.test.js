// What judges an exercise in its page, and what becomes of the ticks and edits that a reader has stored.

/** @import { Page } from "playwright-core" */

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, test } from "node:test";
import { bundles, openSite } from "./site.js";
import { edit, hashOf, paste, press, said, settle, text } from "./workbench.js";

const site = await openSite();
after(site.close);

const [CHAPTER, MSUB] = ["01-first-selection.html", "01-first-selection/msub"];
const { files } = Object.fromEntries(bundles())[MSUB];
const SOLUTION = readFileSync(`listings/${MSUB}/msub.solution.td`, "utf8");
const BACKWARDS = SOLUTION.replace("(sub GPR:$rs3, (mul GPR:$rs1, GPR:$rs2))", "(sub GPR:$rs1, (mul GPR:$rs2, GPR:$rs3))");
/** The starter selects this one to `MSUB`. */
const SWAPPED = files["mul_sub.dag"].replace("sub nsw t6, t7", "sub nsw t7, t6");

/**
 * A page, loaded with these values stored for the exercise.
 * @param {Record<string, unknown>} values
 */
async function withStored(values, path = CHAPTER) {
  const page = await site.open("introduction.html");
  const entries = Object.entries(values).map(([kind, value]) => [`isel-book:1:${kind}:${MSUB}`, JSON.stringify(value)]);
  await page.evaluate((all) => all.forEach(([key, value]) => localStorage.setItem(key, value)), entries);
  await page.goto(site.url + path);
  return page;
}

/**
 * @param {Page} page
 * @param {string} state
 */
const shows = (page, state) => page.waitForSelector(`:is([data-exercise="${MSUB}"], [data-progress="${MSUB}"])[data-state="${state}"]`);

test("wrong code is shown with one input and the two results", async () => {
  const page = await site.open(CHAPTER);
  await edit(page, MSUB);
  await paste(page, BACKWARDS);
  assert.match(await said(page, ".unmet"), /wrong code\s*with %\d = 0x.*\s*the dump gives 0x.*\s*the selected code gives 0x/);
  assert.equal(await said(page, ".all-met"), "");
});

test("the dump and the shared files are read-only, but not in the playground", async () => {
  const page = await site.open(CHAPTER);
  await edit(page, MSUB);
  for (const file of ["mul_sub.dag", "toy01.td"]) {
    if (file.endsWith(".dag")) await press(page, file);
    else await page.getByLabel("Included files").selectOption(file);
    assert.match(await said(page, ".read-only"), new RegExp(`^Read-only: ${file}`));
    await paste(page, SWAPPED);
    await page.keyboard.type("x");
    await page.keyboard.press("Backspace");
    assert.equal(await text(page), files[file]);
  }
  await press(page, "msub.td");
  assert.equal(await said(page, ".read-only"), "");
  await paste(page, SOLUTION);
  assert.match(await said(page, ".all-met"), /Solved/);

  await press(page, "mul_sub.dag");
  await page.getByRole("button", { name: "Playground" }).click();
  await page.waitForURL(/playground/);
  await settle(page);
  await paste(page, SWAPPED);
  assert.equal(await text(page), SWAPPED);
});

test("a stored edit to the dump opens whole and does not count, and its tick lapses", async () => {
  assert.notEqual(SWAPPED, files["mul_sub.dag"]);
  const page = await withStored({ edits: { files: { "mul_sub.dag": SWAPPED } }, solved: true });
  await shows(page, "lapsed");
  await edit(page, MSUB);
  assert.equal(await said(page, ".all-met"), "");
  assert.match(await said(page, ".verdicts .note"), /Your mul_sub.dag is kept, but does not count/);
  await paste(page, SOLUTION);
  await shows(page, "solved");

  await press(page, "mul_sub.dag");
  assert.equal(await text(page), SWAPPED);
  await press(page, "Show the exercise’s own");
  assert.equal(await text(page), files["mul_sub.dag"]);
  assert.equal(await said(page, ".verdicts .note"), "");
  await press(page, "Restore");
  assert.equal(await text(page), SWAPPED);
  assert.deepEqual(await page.pageErrors(), []);
});

test("a link with an edited dump opens whole, and earns nothing", async () => {
  const page = await site.open(`playground.html${hashOf({ files: { ...files, "mul_sub.dag": SWAPPED }, file: "mul_sub.dag", main: "msub.td" })}`);
  await settle(page);
  assert.equal(await text(page), SWAPPED);
  assert.match(await said(page, ".after"), /MSUB/);
  assert.equal(await said(page, ".verdicts"), "");
  await page.goto(site.url + CHAPTER);
  await shows(page, "");
});

test("a tick from another edition is judged again, once", async () => {
  const answer = (/** @type {string} */ main) => ({ files: { "msub.td": main } });
  const earlier = (/** @type {string} */ main) => ({ ...answer(main), edition: "earlier", passes: true });
  for (const [stored, state] of /** @type {const} */ ([
    [{ solved: true, edits: answer(SOLUTION) }, "solved"],
    [{ solved: true, edits: answer(BACKWARDS) }, "lapsed"],
    [{ solved: true }, "lapsed"],
    [{ solved: earlier(SOLUTION), edits: answer("// since then") }, "solved"],
    [{ solved: earlier(BACKWARDS) }, "lapsed"],
  ])) {
    const page = await withStored(stored, "reference/exercises.html");
    await shows(page, state);
    await page.context().route("**/*.{wasm,json}", (route) => route.abort());
    await page.goto(site.url + CHAPTER);
    await shows(page, state);
  }
});

test("a tick that cannot be judged again is not shown as solved, and is kept", async () => {
  const page = await withStored({ solved: true, edits: { files: { "msub.td": SOLUTION } } }, "introduction.html");
  await page.context().route("**/*.wasm", (route) => route.abort());
  const failed = page.waitForEvent("requestfailed");
  await page.goto(site.url + CHAPTER);
  await failed;
  await shows(page, "unconfirmed");
  await page.context().unrouteAll();
  await page.reload();
  await shows(page, "solved");
});

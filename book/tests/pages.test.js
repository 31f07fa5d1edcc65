// What a reader's browser makes of the built book.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { openSite } from "./site.js";
import { edit, settle } from "./workbench.js";

const site = await openSite();
after(site.close);

/** @param {import("playwright-core").BrowserContextOptions} options */
const newPage = (options = {}) => site.open("toc.html", options);

test("every page fits a phone, loads from no other host, and has links that lead somewhere", async () => {
  const page = await newPage({ viewport: { width: 360, height: 740 }, javaScriptEnabled: false });
  /** @type {string[]} */
  const faults = [];
  await page.route(
    (url) => !url.href.startsWith(site.url),
    (route) => (faults.push(`loads ${route.request().url()}`), route.abort()),
  );
  page.on("response", (response) => response.ok() || faults.push(`lacks ${response.url()}`));

  const pages = await page.$$eval("a[href]", (links) => links.map((link) => link.getAttribute("href")));
  assert.ok(pages.length > 0);
  const [places, links] = [new Set(), new Set()];
  for (const path of pages) {
    await page.goto(site.url + path);
    const found = await page.$eval("main", (main) => ({
      ids: Array.from(main.querySelectorAll("[id]"), (element) => `#${element.id}`),
      links: Array.from(main.querySelectorAll("a"), (link) => link.href),
      unnamed: main.querySelectorAll('.panels:not([aria-label]), .panels[aria-label=""], img:not([alt])').length,
      titles: main.querySelectorAll("h1").length,
      overflow: main.scrollWidth - main.clientWidth,
    }));
    for (const id of ["", ...found.ids]) places.add(site.url + path + id);
    for (const link of found.links) links.add(decodeURI(link));
    if (found.unnamed > 0) faults.push(`${path} has a figure with no alt text`);
    if (found.titles !== 1) faults.push(`${path} has ${found.titles} titles`);
    if (found.overflow > 1) faults.push(`${path} is ${found.overflow} pixels too wide`);
  }
  const broken = [...links].filter((link) => link.startsWith(site.url) && !places.has(link));
  assert.deepEqual([...faults, ...broken], []);
});

test("without JavaScript, code is coloured, figures are drawn and hints unfold one at a time", async () => {
  const page = await newPage({ javaScriptEnabled: false });
  await page.goto(`${site.url}01-first-selection.html`);
  /** @param {string} selector */
  const colour = (selector) => page.$eval(selector, (element) => getComputedStyle(element).color);
  assert.notEqual(await colour(".code .keyword"), await colour(".code"));
  assert.ok(await page.locator(".figure svg").first().isVisible());

  const second = page.locator(".hint:has(.hint)").first().locator(".hint > summary").first();
  assert.equal(await second.isVisible(), false);
  await page.locator(".hint:has(.hint) > summary").first().click();
  assert.ok(await second.isVisible());
});

test("figures follow the theme, and no script fails", async () => {
  const inks = [];
  for (const colorScheme of /** @type {const} */ (["light", "dark"])) {
    const page = await newPage({ colorScheme });
    await page.goto(`${site.url}01-first-selection.html`);
    inks.push(await page.$eval(".figure .dag-name", (text) => getComputedStyle(text).fill));
    assert.deepEqual(await page.pageErrors(), []);
  }
  assert.notEqual(inks[0], inks[1]);
});

test("in print, the whole book is black on white, with no buttons and no code cut off", async () => {
  const page = await newPage({ colorScheme: "dark", viewport: { width: 680, height: 960 } });
  await page.emulateMedia({ media: "print" });
  await page.addInitScript(() => (window.print = () => {}));
  await page.goto(`${site.url}print.html`, { timeout: 120_000 });
  const found = await page.$eval("main", (main) => ({
    ink: getComputedStyle(main).color,
    buttons: [...main.querySelectorAll("button")].filter((button) => button.checkVisibility()).length,
    cut: [...main.querySelectorAll("pre, .table-wrapper, .panels")].filter((part) => part.scrollWidth > part.clientWidth + 1).map((part) => part.textContent?.slice(0, 80)),
  }));
  assert.deepEqual(found, { ink: "rgb(0, 0, 0)", buttons: 0, cut: [] });
});

test("an open listing, an exercise and the playground fit a phone", async () => {
  const page = await newPage({ viewport: { width: 360, height: 740 } });
  const overflow = () => page.$$eval("main, .workbench", (parts) => parts.filter((part) => part.scrollWidth > part.clientWidth + 1).length);
  for (const id of ["madd", "msub"]) {
    await page.goto(`${site.url}01-first-selection.html`);
    await edit(page, `01-first-selection/${id}`);
    assert.equal(await overflow(), 0, id);
  }
  await page.goto(`${site.url}playground.html`);
  await settle(page);
  assert.equal(await overflow(), 0);
});

// Reading in comfort: with the keyboard, on a phone, without JavaScript and in every theme.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { openSite } from "./site.js";

const site = await openSite();
after(site.close);

const PHONE = { viewport: { width: 360, height: 740 } };

/**
 * The whole book on one page, as a screen shows it.
 * @param {import("playwright-core").BrowserContextOptions} options
 */
async function wholeBook(options) {
  const page = await site.open("toc.html", options);
  await page.addInitScript(() => (window.print = () => {}));
  await page.goto(`${site.url}print.html`, { timeout: 120_000 });
  await page.$$eval("details", (all) => all.forEach((details) => (details.open = true)));
  await page.evaluate(() => document.fonts.load("1em \"Source Code Pro\"").then(() => document.fonts.ready));
  return page;
}

/**
 * The first block of this kind that is wider than its box.
 * @param {import("playwright-core").Page} page
 * @param {string} selector
 */
async function cutBlock(page, selector) {
  const at = await page.$$eval(selector, (all) => all.findIndex((block) => block.scrollWidth > block.clientWidth + 40));
  assert.ok(at >= 0, `no ${selector} is cut`);
  return page.locator(selector).nth(at);
}

const WIDE = [["08-pat.html", "pre.code"], ["errors/index.html", ".table-wrapper"], ["04-selection-dag.html", ".panels"]];

test("the arrow keys scroll a wide block that has the focus, and elsewhere turn the page", async () => {
  for (const [path, selector] of WIDE) {
    const page = await site.open(path, PHONE);
    const block = await cutBlock(page, selector);
    await block.press("ArrowRight");
    await page.waitForFunction(() => Number(document.activeElement?.scrollLeft) > 0);
    assert.equal(page.url(), site.url + path);
    await block.blur();
    await page.keyboard.press("ArrowRight");
    await page.waitForURL((url) => url.href !== site.url + path);
  }
});

test("without JavaScript, a shadow shows on the edge where a block goes on", async () => {
  for (const [path, selector] of WIDE) {
    const page = await site.open(path, { ...PHONE, javaScriptEnabled: false });
    const block = await cutBlock(page, selector);
    /** @param {number} left */
    const rightEdge = async (left) => {
      const clip = await block.evaluate((box, left) => {
        for (const child of box.children) /** @type {HTMLElement} */ (child).style.opacity = "0";
        box.scrollIntoView({ block: "center" });
        box.scrollLeft = left;
        return { x: box.getBoundingClientRect().right - 6, y: innerHeight / 2, width: 4, height: 4 };
      }, left);
      return page.screenshot({ clip });
    };
    assert.notDeepEqual(await rightEdge(0), await rightEdge(10_000), selector);
  }
});

test("on a laptop, few blocks are cut, and no frame leaves the page", async () => {
  const page = await wholeBook({ viewport: { width: 1280, height: 800 } });
  const cut = await page.$$eval("pre, .table-wrapper, .panels, .content", (all) =>
    all.filter((block) => block.scrollWidth > block.clientWidth + 1).map((block) => block.className),
  );
  assert.ok(cut.length <= 20 && !cut.includes("content"), cut.join());
});

test("on a phone, no figure's text is under 10 pixels", async () => {
  const page = await wholeBook(PHONE);
  const sizes = await page.$$eval(".figure svg", (all) =>
    all.flatMap((svg) => {
      const scale = svg.getBoundingClientRect().width / /** @type {SVGSVGElement} */ (svg).viewBox.baseVal.width;
      return Array.from(svg.querySelectorAll("text"), (text) => scale * parseFloat(getComputedStyle(text).fontSize));
    }),
  );
  assert.ok(sizes.length > 500 && Math.min(...sizes) > 9.9, `${Math.min(...sizes)} pixels`);
});

test("a solution shows whole definitions", async () => {
  const page = await wholeBook({});
  const parts = await page.$$eval(".solution pre", (all) =>
    all.flatMap((pre) => Array.from(pre.querySelectorAll(".line:not(.removed)"), (line) => line.textContent).join("").split("⋮")),
  );
  assert.ok(parts.length > 40);
  const unbalanced = parts.filter((part) => part.match(/[([{]/g)?.length !== part.match(/[)\]}]/g)?.length);
  assert.deepEqual(unbalanced, []);
});

test("the first stop skips to the text, and keeps the address", async () => {
  for (const javaScriptEnabled of [true, false]) {
    const page = await site.open("introduction.html", { javaScriptEnabled });
    await page.keyboard.press("Tab");
    assert.equal(await page.locator(":focus").textContent(), "Skip to the text");
    await page.keyboard.press("Enter");
    await page.keyboard.press("Tab");
    assert.equal(await page.locator("main :focus").count(), 1);
    if (javaScriptEnabled) assert.equal(page.url(), `${site.url}introduction.html`);
  }
});

test("the keyboard opens the contents", async () => {
  for (const javaScriptEnabled of [true, false]) {
    const page = await site.open("introduction.html", { ...PHONE, javaScriptEnabled });
    await page.keyboard.press("Tab");
    await page.keyboard.press("Tab");
    await page.keyboard.press("Space");
    assert.ok(await page.locator("#mdbook-sidebar-toggle-anchor").isChecked());
    assert.ok(await page.locator("#mdbook-sidebar").isVisible());
  }
});

test("without JavaScript, the contents show every page", async () => {
  const page = await site.open("toc.html", { javaScriptEnabled: false });
  assert.ok(await page.locator('a[href="spec/types.html"]').isVisible());
  assert.equal(await page.locator("a[href]:not(:visible)").count(), 0);
});

/**
 * The contrast of a part's title with the contents, as WCAG defines it.
 * @param {Element} title
 */
function contrast(title) {
  const canvas = /** @type {OffscreenCanvasRenderingContext2D} */ (new OffscreenCanvas(1, 1).getContext("2d"));
  const behind = /** @type {Element} */ (title.closest(".sidebar, body"));
  const [a, b] = [getComputedStyle(title).color, getComputedStyle(behind).backgroundColor].map((colour) => {
    canvas.fillStyle = colour;
    canvas.fillRect(0, 0, 1, 1);
    const [red, green, blue] = Array.from(canvas.getImageData(0, 0, 1, 1).data, (byte) => ((byte / 255 + 0.055) / 1.055) ** 2.4);
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue + 0.05;
  });
  return Math.max(a / b, b / a);
}

test("the titles of the parts can be read in every theme", async () => {
  let page = await site.open("introduction.html");
  await page.click("#mdbook-theme-toggle");
  for (const theme of ["light", "rust", "coal", "navy", "ayu"]) {
    await page.click(`#mdbook-theme-${theme}`);
    assert.ok((await page.$eval(".part-title", contrast)) >= 4.5, theme);
  }
  page = await site.open("toc.html", { javaScriptEnabled: false, colorScheme: "dark" });
  assert.ok((await page.$eval(".part-title", contrast)) >= 4.5);
});

test("the introduction links to the pages for looking things up", async () => {
  const page = await site.open("introduction.html");
  for (const path of ["casebook/index", "reference/cheat-sheet", "reference/words"]) {
    assert.ok(await page.locator(`main a[href="${path}.html"]`).isVisible(), path);
  }
});

// What a reader does to a workbench.

/** @import { Page } from "playwright-core" */

import { deflateRawSync } from "node:zlib";

/**
 * Waits for the results of all that has been done.
 * @param {Page} page
 */
export const settle = (page) => page.waitForSelector('.workbench[aria-busy="false"]:not([inert])');

/**
 * Opens the first frame that shows the TableGen of a listing.
 * @param {Page} page
 * @param {string} id
 */
export async function edit(page, id) {
  await page.locator(`[data-listing="${id}"][data-file$=".td"] .edit`).first().click();
  await settle(page);
}

/**
 * The text in the editor.
 * @param {Page} page
 * @returns {Promise<string>}
 */
export const text = (page) => page.$eval(".editor", (element) => /** @type {any} */ (element).env.editor.getValue());

/**
 * Pastes over all the text in the editor.
 * @param {Page} page
 * @param {string} pasted
 */
export async function paste(page, pasted) {
  await page.locator(".editor textarea").focus();
  await page.keyboard.press("ControlOrMeta+a");
  await page.$eval(".editor textarea", (area, text) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", text);
    area.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true, cancelable: true }));
  }, pasted);
  await settle(page);
}

/**
 * Clicks a button or a tab.
 * @param {Page} page
 * @param {string} name
 */
export async function press(page, name) {
  await page.locator(".workbench, .notice").locator(`button:text-is("${name}")`).click();
  await settle(page);
}

/**
 * @param {Page} page
 * @param {string} selector
 */
export const said = async (page, selector) => (await page.locator(`.workbench ${selector}`).allTextContents()).join("\n");

/**
 * Opens an address in another tab of the same browser.
 * @param {Page} page
 * @param {string} url
 */
export async function secondTab(page, url = page.url()) {
  const other = await page.context().newPage();
  await other.goto(url);
  return other;
}

/** @param {Page} page */
export const reload = async (page) => (await page.reload(), settle(page));

/**
 * Adds an empty file to the playground.
 * @param {Page} page
 * @param {string} name
 */
export async function addFile(page, name) {
  await press(page, "Files…");
  await page.getByLabel("Name of the new file").fill(name);
  await press(page, "Add");
}

/**
 * The hash of a link.
 * @param {object} state
 */
export const hashOf = (state) => `#v1=${deflateRawSync(JSON.stringify(state)).toString("base64url")}`;

// What a reader does to a workbench.

/** @import { Page } from "playwright-core" */

/**
 * Waits for the results of all that has been done.
 * @param {Page} page
 */
export const settle = (page) => page.waitForSelector('.workbench[aria-busy="false"]');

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

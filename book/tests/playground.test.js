// The playground: pasted text, links, and input that runs away.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, test } from "node:test";
import { inflateRawSync } from "node:zlib";
import { openSite } from "./site.js";
import { edit, paste, press, said, settle, text } from "./workbench.js";

const site = await openSite();
after(site.close);

/** Readers have links like this one, so it is never to be made afresh. */
const VERSION_1 = "#v1=RYzBCsIwEAV_ZX0nhSAinlY8eddvWLobWUhSaIoeQv5dbAseB2amIXqyCm6Q46xgqEV6JqVGXmZ60I12orq_nAKdD1fq6GFpwGsRkMXLn2KSVwUDAcOYs5Tf1KslmmwYJ620iW-3Dxj3Tepf";

async function playground(hash = "") {
  const page = await site.open(`playground.html${hash}`);
  await settle(page);
  return page;
}

test("a link holds every file, and opens in another browser", async () => {
  const page = await playground();
  const mine = `${await text(page)}// mine: é 𝄞\n`.replaceAll("MSUB", "MINE");
  await paste(page, mine);
  await press(page, "Share");
  const link = await page.getByLabel("Link").inputValue();
  assert.ok(link.startsWith(`${site.url}playground.html#v1=`));

  const other = await playground(new URL(link).hash);
  assert.equal(await text(other), mine);
  assert.match(await said(other, ".after"), /MINE/);
});

test("a link of version 1 opens, and costs the reader neither their draft nor their edits", async () => {
  const page = await playground();
  await paste(page, "def Draft;");
  await page.goto("about:blank");
  await page.goto(`${site.url}playground.html${VERSION_1}`);
  await settle(page);
  assert.match(await said(page, ".printed"), /int N = 42/);

  await paste(page, "def Changed;");
  await page.waitForURL(({ hash }) => inflateRawSync(Buffer.from(hash.slice(4), "base64url")).includes("Changed"));
  await page.reload();
  await settle(page);
  assert.equal(await text(page), "def Changed;");
  await page.goto(`${site.url}playground.html`);
  await settle(page);
  assert.equal(await text(page), "def Draft;");
});

test("a link that is cut short or too new says so", async () => {
  for (const [hash, reason] of [[VERSION_1.slice(0, 40), "damaged"], ["#v2=AAAA", "newer edition"]]) {
    const page = await playground(hash);
    assert.ok((await page.getByRole("alert").textContent())?.includes(reason));
    assert.equal(await said(page, ".status"), "No errors");
  }
});

test("a listing moves to the playground with its edits", async () => {
  const page = await site.open("01-first-selection.html");
  await edit(page, "01-first-selection/madd");
  await paste(page, (await text(page)).replace("def MADD", "def FUSED"));
  await page.getByRole("button", { name: "Playground" }).click();
  await page.waitForURL(/playground/);
  await settle(page);
  assert.match(await said(page, ".after"), /FUSED/);
});

test("a pasted debug log is drawn block by block", async () => {
  const page = await playground();
  await press(page, "input.dag");
  await paste(page, readFileSync("listings/corpus/dags/riscv32/control.log", "utf8").replaceAll("\n", "\r\n"));
  const last = (await page.getByLabel("Block", { exact: true }).locator("option").allTextContents()).at(-1);
  await page.getByLabel("Block", { exact: true }).selectOption({ label: last });
  await settle(page);
  assert.equal(await said(page, ".before > svg > title"), last);
  await page.locator(".before [data-node]").first().click();
  await settle(page);
  assert.match(await said(page, ".why"), /RET/);
});

test("files can be added, read from disk and removed", async () => {
  const page = await playground();
  await press(page, "Files…");
  await page.getByLabel("Name of the new file").fill("two.td");
  await press(page, "Add");
  await paste(page, 'include "three.td"');
  assert.match(await said(page, ".messages"), /missing-file/);

  await press(page, "Files…");
  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), press(page, "Read from disk…")]);
  await chooser.setFiles({ name: "three.td", mimeType: "text/plain", buffer: Buffer.from("\ufeffdef Three;\r\n") });
  await page.waitForSelector('.tabs :text-is("three.td")');
  await press(page, "Records");
  assert.match(await said(page, ".printed"), /def Three/);

  await press(page, "Files…");
  await press(page, "Remove the open file");
  await press(page, "two.td");
  assert.match(await said(page, ".messages"), /missing-file/);
});

test("pasted text is never markup", async () => {
  const page = await playground();
  const markup = "<img src=x onerror=alert(1)>";
  const assertIsText = async (/** @type {string} */ where) => {
    assert.ok((await said(page, where)).includes("<img"), where);
    assert.equal(await page.locator(".workbench img").count(), 0);
  };
  await press(page, "input.dag");
  await paste(page, (await text(page)).replace("mul_sub", markup));
  await assertIsText(".before");
  await press(page, "start.td");
  await paste(page, `def X { string S = "${markup}"; }`);
  await press(page, "Records");
  await assertIsText(".printed");
  await paste(page, markup);
  await assertIsText(".messages");
  await press(page, "Command");
  await page.getByRole("textbox", { name: "Command" }).fill(`isel '${markup}'`);
  await settle(page);
  await assertIsText(".refusal");
});

test("a worker that runs away is stopped, the edit is kept, and the next one runs", async () => {
  const page = await playground(VERSION_1);
  // isel's own limits end every input that we know of, so this worker is made to loop.
  const loops = "onmessage = () => { for (;;); }; postMessage('ready');";
  await page.context().route("**/worker.js", (route) => route.fulfill({ contentType: "text/javascript", body: loops }), { times: 1 });
  await page.reload();
  await settle(page);
  assert.match(await said(page, ".refusal"), /stopped after 5 seconds/);
  assert.match(await text(page), /def Old/);
  await paste(page, "def Next;");
  assert.match(await said(page, ".printed"), /def Next/);
});

test("input that grows or nests without end gets a message", async () => {
  const page = await playground(VERSION_1);
  const loop = (/** @type {string} */ name) => `foreach ${name} = 0...9999 in `;
  const endless = [
    `${loop("a")}${loop("b")}${loop("c")}def X#a#_#b#_#c;`,
    "class A<int n> { int N = A<!add(n, 1)>.N; } def X : A<0>;",
    `def a; def X { dag D = ${"(a ".repeat(5000)}; }`,
  ];
  for (const input of endless) {
    await paste(page, input);
    assert.match(await said(page, ".messages"), /error\[limit\]|stopped/);
    assert.equal(await text(page), input);
  }
  // The limit on recursion comes before the end of a worker's stack.
  await paste(page, endless[1]);
  assert.match(await said(page, ".messages"), /recursion passes the limit/);
  await paste(page, "def Next;");
  assert.match(await said(page, ".printed"), /def Next/);
});

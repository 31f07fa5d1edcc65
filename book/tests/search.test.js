// The search: which page comes first, and what is marked on it.

import assert from "node:assert/strict";
import { readFileSync, readdirSync } from "node:fs";
import { after, test } from "node:test";
import { openSite } from "./site.js";

const site = await openSite();
after(site.close);

const newPage = () => site.open("toc.html");
const ERRORS = "crates/isel/explain/errors";

/**
 * The pages that each query finds, best first.
 * @param {string[]} queries
 */
async function results(queries) {
  const page = await site.open("index.html?search=pattern");
  await page.locator("#mdbook-searchresults a").first().waitFor();
  const found = [];
  for (const query of queries) {
    await page.fill("#mdbook-searchbar", query);
    found.push(await page.$$eval("#mdbook-searchresults a", (links) => links.map((link) => link.getAttribute("href")?.split("?")[0])));
  }
  return found;
}

/**
 * @param {string} path
 * @param {string} query
 */
const openHit = (path, query) => site.open(`${path}?highlight=${encodeURIComponent(query)}`);

test("search finds the language's words, the matcher's opcodes and LLVM's messages", async () => {
  const page = await newPage();
  for (const words of ["ops", "timm", "OPC_EmitMergeInputChains", "expects more than the provided"]) {
    await page.goto(`${site.url}?search=${encodeURIComponent(words)}`);
    await page.locator("#mdbook-searchresults a").first().click();
    await page.waitForURL(/highlight/);
    const text = await page.locator("main").textContent();
    assert.ok(text?.includes(words), `the first result for "${words}" is ${page.url()}`);
  }
});

test("search takes a message as it was pasted, a short form of an opcode, and a keyword", async () => {
  const page = await newPage();
  for (const [query, place] of [
    ["Foo.td:9:1: error: In anonymous_7331: Instruction 'FOO' expects more than the provided 3 operands!", "errors/operand-count"],
    ["OPC_EmitMergeInputChains1_0,", "reference/opcodes"],
    ["let", "#let"],
  ]) {
    await page.goto(`${site.url}?search=${encodeURIComponent(query)}`);
    const first = await page.locator("#mdbook-searchresults a").first().getAttribute("href");
    assert.ok(first?.includes(place), `the first result for "${query}" is ${first}`);
  }
});

test("a link to a search has the same results when the index arrives before the book's script", async () => {
  const page = await newPage();
  await page.route(/theme\/search/, async (route) => {
    await page.locator("#mdbook-searchresults-header", { hasText: "No search results" }).waitFor();
    await route.continue();
  });
  await page.goto(`${site.url}?search=let`);
  assert.match((await page.locator("#mdbook-searchresults a").first().getAttribute("href")) ?? "", /#let/);
  assert.equal(await page.inputValue("#mdbook-searchbar"), "let");
  assert.equal(new URL(page.url()).searchParams.get("search"), "let");
});

test("every template finds its page first, with other names and a path in front", async () => {
  const templates = readdirSync(ERRORS).flatMap((file) =>
    Array.from(readFileSync(`${ERRORS}/${file}`, "utf8").matchAll(/^- `(.*?)`/gm), ([, text]) => ({ text, path: `errors/${file.replace(/md$/, "html")}` })),
  );
  assert.ok(templates.length > 150);
  const found = await results(templates.map(({ text }) => `/src/input/FooInstrInfo.td:12:1: error: In anonymous_4411: ${text.replaceAll("…", "VR128")}`));
  templates.forEach(({ text }, at) => {
    // A few messages have two causes.
    const homes = templates.filter((other) => other.text === text).map(({ path }) => path);
    assert.deepEqual(found[at].slice(0, homes.length).sort(), homes.sort(), text);
  });
});

test("lines of llvm-tblgen, llc and isel find their pages", async () => {
  const lines = {
    "In MYADD: Unrecognized node 'VR128'!": "not-an-operator",
    "Variable not defined: 'implicit'": "implicit-removed",
    "Value 'hasSideEffect' unknown!": "unknown-name",
    "LLVM ERROR: Cannot select: t5: i32,ch = load<(load (s32) from %ir.p)> t0, t2, undef:i32": "cannot-select",
    "a.td:3:5: error: In N: Input GPR must be named! a.td:3:5: error: In N: Instruction 'N' expects more than the provided 0 operands!": "missing-name",
    "LLVM ERROR: Cannot select: intrinsic %llvm.zed.foo": "cannot-select",
    "LLVM ERROR: unable to legalize instruction: %3:_(s64) = G_MUL %1:_, %2:_ (in function: foo)": "dump-stage",
    "LLVM ERROR: Do not know how to split the result of this operator!": "dump-stage",
    "error[unused-name]: `$b` is never used": "unused-name",
  };
  const found = await results(Object.keys(lines));
  assert.deepEqual(found.map(([first]) => first), Object.values(lines).map((code) => `errors/${code}.html`));
  assert.ok(found.some((pages) => pages.slice(1, 4).includes("casebook/cannot-select.html")));
});

test("a hit marks the message, and none of its common words", async () => {
  const line = "FooInstrInfo.td:12:1: error: In anonymous_4411: Input VR128 must be named!";
  let page = await openHit("errors/missing-name.html", line);
  assert.deepEqual(await page.locator("mark").allTextContents(), ["Input GPR must be named", "Input … must be named"]);

  page = await openHit("08-pat.html", "the name in a result");
  const marked = await page.locator("mark").allTextContents();
  assert.deepEqual([...new Set(marked.map((word) => word.toLowerCase()))].sort(), ["name", "result"]);
  await page.locator("mark:visible").first().click();
  assert.equal(await page.locator("mark").count(), 0);
});

test("a keyword that is also an English word is marked only in code", async () => {
  const page = await openHit("10-fragments.html", "not");
  assert.ok((await page.locator("mark").count()) > 0);
  assert.equal(await page.locator("mark:not(code *, .code *)").count(), 0);
});

test("no mark lands in a drawing, even after a jump within the page", async () => {
  const page = await openHit("04-selection-dag.html", "i32");
  assert.ok((await page.locator("svg tspan", { hasText: "i32" }).count()) > 0);
  assert.ok((await page.locator("mark").count()) > 0);
  assert.equal(await page.locator("svg mark").count(), 0);
  await page.locator("h2 a").first().click();
  await page.waitForURL(/#/);
  assert.equal(await page.locator("svg mark").count(), 0);
});

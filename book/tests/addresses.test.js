// Every address of a released book still lands. released.txt has a line for each page, with its anchors.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, test } from "node:test";
import { BOOK, openSite } from "./site.js";

const site = await openSite();
after(site.close);

test("each released anchor is on its page, or leads to one that exists", async () => {
  const page = await site.open("toc.html");
  const lost = [];
  let moved = 0;
  for (const line of readFileSync("book/tests/released.txt", "utf8").trim().split("\n")) {
    const [path, ...anchors] = line.split(" ");
    const html = readFileSync(`${BOOK}/${path}`, "utf8");
    for (const anchor of anchors.filter((it) => !html.includes(` id="${it}"`))) {
      moved += 1;
      await page.goto("about:blank");
      await page.goto(`${site.url}${path}#${anchor}`, { waitUntil: "commit" });
      await page.waitForSelector(":target", { state: "attached", timeout: 5000 }).catch(() => lost.push(`${path}#${anchor}`));
    }
  }
  assert.ok(moved > 0);
  assert.deepEqual(lost, []);
});

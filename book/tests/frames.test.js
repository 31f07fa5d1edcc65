// Every frame that offers Edit runs the file that it shows. A page for each would take many minutes,
// so this calls the wasm with the modules that choose what a page runs.

import assert from "node:assert/strict";
import { readFileSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { likeliestDump } from "../live/files.js";
import { findSubject, isRead } from "../live/subject.js";
import { startingState, suggestCommand } from "../live/suggest.js";
import { call } from "../live/wasm.js";
import { BOOK, bundles } from "./site.js";

const { instance } = await WebAssembly.instantiate(readFileSync(join(BOOK, "live/isel.wasm")));
const ask = async (/** @type {object[]} */ requests) => requests.map((request) => call(instance, request));

/**
 * What the first view shows, without the checks that the page runs beside it.
 * @param {import("../live/types.js").State} start
 */
async function firstView(start) {
  const subject = await findSubject(start, { reads: [], hasTarget: false, answer: {} }, ask);
  const { main, hasTarget } = subject;
  const { files, flags, view, dump = likeliestDump(Object.keys(start.files)) } = start;
  const command = view === "Command" ? suggestCommand({ ...start, main }) : `isel ${hasTarget ? "patterns" : "records"} ${main}`;
  const isDrawn = view === "Selection" && dump;
  const request = isDrawn ? { ask: "selection", main: hasTarget ? main : undefined, dump, flags, block: 0 } : { ask: "run", command };
  const shown = [call(instance, { files, ...request }), view !== "Command" && subject.answer.diagnostics];
  return { main, isRead: isRead(start, subject, request), shown: JSON.stringify(shown) };
}

test("garbage in the file that a frame shows changes the result", async (context) => {
  const pages = readdirSync(BOOK, { recursive: true, encoding: "utf8" }).filter((name) => name.endsWith(".html") && name !== "print.html");
  const attributes = / data-listing="([^"]+)" data-file="([^"]+)"/g;
  const frames = pages.flatMap((name) => [...readFileSync(join(BOOK, name), "utf8").matchAll(attributes)]);
  const distinct = new Map(frames.map(([both, id, file]) => [both, { id, file }]));
  assert.ok(distinct.size > 0);
  context.diagnostic(`${frames.length} frames show ${distinct.size} files`);

  const listings = Object.fromEntries(bundles());
  const faults = [];
  for (const { id, file } of distinct.values()) {
    const start = startingState(listings[id], file);
    const before = await firstView(start);
    const after = await firstView({ ...start, main: before.main, files: { ...start.files, [file]: "garbage )(\n" } });
    if (!Object.hasOwn(start.files, file)) faults.push(`${id} has no ${file}`);
    if (!before.isRead) faults.push(`${id}: ${file} is said not to be read`);
    if (before.shown === after.shown) faults.push(`${id}: garbage in ${file} changes nothing`);
  }
  assert.deepEqual(faults, []);
});

// The results are about the text on show, or say that they are not.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { openSite } from "./site.js";
import { addFile, hashOf, paste, press, said, settle, text } from "./workbench.js";

const site = await openSite();
after(site.close);

/** @param {object} [state] */
async function playground(state) {
  const page = await site.open(`playground.html${state ? hashOf(state) : ""}`);
  await settle(page);
  return page;
}

const PRELUDE = 'include "llvm/Target/Target.td"\n';
const WRONG_PATTERN = "def : Pat<(add i32:$a), (i32 0)>;\n";

test("Edit on a repaired listing runs the repair, even after the broken one", async () => {
  const page = await site.open("errors/unknown-name.html");
  for (const [file, status] of [["unknown-name.td", "1 error"], ["unknown-name.fixed.td", "No errors"]]) {
    await page.locator(`[data-file="${file}"] .edit`).click();
    await page.waitForSelector(`.tabs [aria-selected="true"]:text-is("${file}")`);
    await settle(page);
    assert.equal(await said(page, ".status"), status);
  }
  await paste(page, "garbage");
  assert.match(await said(page, ".messages"), /unknown-name\.fixed\.td:1/);
});

test("a Target is found however it is written", async () => {
  const page = await playground({ files: { "a.td": "" } });
  for (const target of ["def My :  Target", "def My : /* a */\n Target", "class A; def My : A, Target"]) {
    await paste(page, `${PRELUDE}def Set : InstrInfo;\n${target} { let InstructionSet = Set; }\n${WRONG_PATTERN}`);
    assert.match(await said(page, ".status"), /^\d+ errors?/, target);
    assert.match(await said(page, ".outcome .tabs"), /Patterns/);
  }
  await paste(page, `${PRELUDE}// def My : Target;\n`);
  assert.match(await said(page, ".messages"), /^a\.td defines no Target/);
});

test("a file whose include is switched off is run on its own, and -D switches it on", async () => {
  const files = { "a.td": '#ifdef ON\ninclude "b.td"\n#endif\ndef A;', "b.td": "def B;" };
  const state = { files, main: "a.td", file: "b.td" };
  assert.match(await said(await playground(state), ".printed"), /Defs -+\sdef B/);
  assert.match(await said(await playground({ ...state, flags: "-D ON" }), ".printed"), /def A[^]*def B/);
});

test("a dump may have any ending, and a file that holds none is reported", async () => {
  const page = await playground();
  await press(page, "input.dag");
  const dump = await text(page);
  await addFile(page, "my.dump");
  await paste(page, dump.replace("mul_sub", "my_function"));
  assert.match(await said(page, ".before"), /my_function/);
  await addFile(page, "my.c");
  await paste(page, "int f(void);");
  assert.match(await said(page, ".messages"), /`my\.c` holds no SelectionDAG/);
  assert.doesNotMatch(await said(page, ".messages"), /isel dump/);
});

test("a view that does not read the file on show says so", async () => {
  const page = await playground();
  await press(page, "input.dag");
  await press(page, "Patterns");
  assert.equal(await said(page, ".status"), "input.dag is not read");
  await addFile(page, "part.inc");
  await press(page, "Selection");
  assert.equal(await said(page, ".status"), "part.inc is not read");
  await addFile(page, "two.td");
  await press(page, "Command");
  const command = page.getByRole("textbox", { name: "Command" });
  assert.match(await command.inputValue(), / two\.td/);
  await command.fill("isel check start.td");
  await settle(page);
  assert.equal(await said(page, ".status"), "two.td is not read");
});

test("C++ is never said to have no errors", async () => {
  const page = await playground();
  for (const name of ["b.cpp", "f.h", "B.CPP", "c.hpp"]) {
    await addFile(page, name);
    await paste(page, "garbage ((( here");
    const isRead = ["b.cpp", "f.h"].includes(name);
    assert.equal(await said(page, ".status"), `${name} is ${isRead ? "read only where called" : "not read"}`);
    assert.match(await said(page, ".messages"), isRead ? /only where a pattern calls it/ : /end in \.cpp or \.h/);
  }
});

test("an ending in capitals is TableGen too", async () => {
  const page = await playground();
  const backend = await text(page);
  await addFile(page, "G.TD");
  await paste(page, "def Capital;");
  await press(page, "Records");
  assert.match(await said(page, ".printed"), /def Capital/);
  await paste(page, backend);
  await press(page, "Selection");
  assert.equal(await said(page, ".status"), "No errors");
  assert.match(await said(page, ".after"), /MSUB/);
});

test("a result that an error has left behind is labelled", async () => {
  const page = await playground();
  const label = () => page.$eval(".result", (result) => getComputedStyle(result, "::before").content);
  assert.equal(await label(), "none");
  await paste(page, `${await text(page)}garbage`);
  assert.match(await label(), /An earlier result/);
});

test("no advice needs a terminal", async () => {
  const page = await playground({ files: { "a.td": "" } });
  for (const [mistake, advice] of /** @type {const} */ ([
    [`${PRELUDE}def X : Instructoin;`, /small prelude/],
    ['include "llvm/Target/Tarjet.td"', /small prelude/],
    ['include "b.td"', /Files… adds/],
  ])) {
    await paste(page, mistake);
    assert.match(await said(page, ".messages"), advice);
    assert.doesNotMatch(await said(page, ".messages"), /`-I/);
  }
});

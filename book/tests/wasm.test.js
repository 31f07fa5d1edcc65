// The wasm, against the native `isel` and against what the pages show.

import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { after, test } from "node:test";
import { gzipSync } from "node:zlib";
import { roots } from "../live/files.js";
import { call } from "../live/wasm.js";
import { BOOK, bundles, changes } from "./site.js";

const code = readFileSync(join(BOOK, "live/isel.wasm"));
const { instance } = await WebAssembly.instantiate(code);
const scratch = mkdtempSync(join(tmpdir(), "isel-wasm-"));
after(() => rmSync(scratch, { recursive: true }));

function nativeIsel() {
  if (process.env.ISEL) return resolve(process.env.ISEL);
  const built = execFileSync("cargo", ["build", "--quiet", "--bin", "isel", "--message-format=json"], { encoding: "utf8", maxBuffer: Infinity });
  return built.trim().split("\n").map((line) => JSON.parse(line).executable).findLast(Boolean);
}

test("the wasm is under 2 MB gzipped", () => assert.ok(gzipSync(code).length < 2_000_000));

test("for every listing, the wasm prints what the native isel prints", () => {
  const isel = nativeIsel();
  assert.ok(bundles().length > 0);
  for (const [id, { files, runs, shared }] of bundles()) {
    const cwd = join(scratch, id);
    for (const [name, text] of Object.entries(files)) {
      mkdirSync(dirname(join(cwd, name)), { recursive: true });
      writeFileSync(join(cwd, name), text);
    }
    const own = roots(files).filter((name) => !shared.includes(name));
    const hasTarget = (/** @type {string} */ main) => call(instance, { ask: "outline", files, main, defines: [] }).hasTarget;
    const loads = own.map((name) => `isel ${hasTarget(name) !== false ? "patterns" : "records"} ${name}`);
    for (const command of new Set([...Object.values(runs), ...loads])) {
      // The page has no solver, so none is to be found here either.
      const native = spawnSync("sh", ["-c", `PATH=/nonexistent "$0"${command.slice("isel".length)}`, isel], { cwd, encoding: "utf8", maxBuffer: Infinity });
      const { status, out, err } = call(instance, { ask: "run", files, command });
      assert.deepEqual({ id, command, status, out, err }, { id, command, status: native.status, out: native.stdout, err: native.stderr });
    }
  }
});

test("for every listing, the wasm prints what the page has stored", () => {
  // The page's copy has no anchors and no folders, so its places and quoted lines may differ.
  const withoutPlaces = (/** @type {string} */ text) =>
    text
      .replace(/^( *\d* *\|.*|\.\.\..*)\n/gm, "")
      .replace(/\.\.\/\.\.\/[\w-]+\/[\w-]+\//g, "")
      .replace(/(\.\w+:|"line": ?|\bline )\d+/g, "$1N")
      .replace(/\s+/g, " ");
  for (const [id, { files, runs }] of bundles()) {
    for (const [name, command] of Object.entries(runs)) {
      const { out, err } = call(instance, { ask: "run", files, command });
      const stored = readFileSync(`listings/${id}/${name}.out`, "utf8");
      assert.deepEqual([id, name, withoutPlaces(`${err}${out}`)], [id, name, withoutPlaces(stored)]);
    }
  }
});

test("for every exercise, the wasm passes the solution and neither the starter nor the wrong answer", () => {
  const exercises = bundles().filter(([, { checks }]) => checks);
  assert.ok(exercises.length > 0);
  for (const [id, { files, main, checks }] of exercises) {
    const passes = [".starter.", ".solution.", ".wrong."].map((kind) => {
      const { findings } = call(instance, { ask: "judge", files: { ...files, ...changes(id, kind) }, main, checks });
      return findings?.every(({ faultHtml }) => !faultHtml);
    });
    assert.deepEqual([id, ...passes], [id, false, true, false]);
  }
});

test("the wasm gives each labelled answer its verdict", () => {
  const [answers, listings] = [JSON.parse(readFileSync("xtask/tests/answers.json", "utf8")), Object.fromEntries(bundles())];
  assert.ok(answers.length > 0);
  for (const { exercise, note, right, files: own } of answers) {
    const { files, main, checks } = listings[exercise];
    const { findings } = call(instance, { ask: "judge", files: { ...files, ...own }, main, checks });
    assert.deepEqual([exercise, note, findings?.every(({ faultHtml }) => !faultHtml)], [exercise, note, right]);
  }
});

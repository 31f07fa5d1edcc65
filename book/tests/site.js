// Serves `target/book`, which `cargo xtask build` writes, and starts Chromium. The book lies under
// a sub-path, as it does on GitHub Pages.

import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { existsSync, readFileSync, readdirSync } from "node:fs";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import { chromium } from "playwright-core";

export const BOOK = "target/book";
const SUB_PATH = "/some/where/";

/** @type {Record<string, string>} */
const TYPES = { ".css": "text/css", ".html": "text/html", ".js": "text/javascript", ".svg": "image/svg+xml", ".wasm": "application/wasm" };

/**
 * Every live listing, by its id.
 * @returns {[string, import("../live/types.js").Bundle][]}
 */
export function bundles() {
  const folder = join(BOOK, "live/listings");
  const names = readdirSync(folder, { recursive: true, encoding: "utf8" }).filter((name) => name.endsWith(".json"));
  return names.sort().map((name) => [name.replace(/\.json$/, ""), JSON.parse(readFileSync(join(folder, name), "utf8"))]);
}

/**
 * The files that an answer to an exercise changes, under the names that they replace.
 * @param {string} id
 * @param {string} kind As in `.solution.`.
 */
export function changes(id, kind) {
  const names = readdirSync(`listings/${id}`).filter((name) => name.includes(kind));
  return Object.fromEntries(names.map((name) => [name.replace(kind, "."), readFileSync(`listings/${id}/${name}`, "utf8")]));
}

export async function openSite() {
  if (!existsSync(join(BOOK, "live/isel.wasm"))) throw new Error("run `cargo xtask build` first, with Rust's wasm target");
  const server = createServer((request, response) => {
    const { pathname } = new URL(request.url ?? "", "http://127.0.0.1");
    const file = join(BOOK, pathname.slice(SUB_PATH.length) || "index.html");
    if (!pathname.startsWith(SUB_PATH) || !existsSync(file)) return response.writeHead(404).end();
    return response.writeHead(200, { "Content-Type": TYPES[extname(file)] ?? "text/plain" }).end(readFileSync(file));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const { port } = /** @type {import("node:net").AddressInfo} */ (server.address());

  const executablePath = process.env.CHROMIUM ?? execFileSync("sh", ["-c", "command -v chromium"], { encoding: "utf8" }).trim();
  const browser = await chromium.launch({ executablePath });
  const url = `http://127.0.0.1:${port}${SUB_PATH}`;
  return {
    /** The book's root, ending in a slash. */
    url,
    /**
     * A page of the book, in a browser that remembers nothing.
     * @param {string} path
     * @param {import("playwright-core").BrowserContextOptions} options
     */
    async open(path, options = {}) {
      await Promise.all(browser.contexts().map((context) => context.close()));
      const page = await (await browser.newContext(options)).newPage();
      await page.goto(url + path);
      return page;
    },
    async close() {
      await browser.close();
      server.close();
    },
  };
}

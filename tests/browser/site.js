// Starts `cargo xtask serve` and Chromium for a file of tests.

import { execFileSync, spawn } from "node:child_process";
import { createInterface } from "node:readline";
import { chromium } from "playwright-core";

/**
 * @typedef {object} Site
 * @property {string} url The book's root, ending in a slash.
 * @property {import("playwright-core").Browser} browser
 * @property {() => Promise<void>} close
 */

/** @returns {Promise<Site>} */
export async function openSite() {
  const executablePath =
    process.env.CHROMIUM ?? execFileSync("sh", ["-c", "command -v chromium"], { encoding: "utf8" }).trim();
  const server = spawn(process.env.XTASK ?? "target/debug/xtask", ["serve", "--port", "0"], {
    stdio: ["ignore", "pipe", "inherit"],
  });
  process.on("exit", () => server.kill());

  for await (const line of createInterface(server.stdout)) {
    const address = line.match(/http:\/\/127\.0\.0\.1:\d+/);
    if (address) {
      server.stdout.resume();
      const browser = await chromium.launch({ executablePath });
      const close = async () => {
        server.kill();
        await browser.close();
      };
      return { url: `${address[0]}/`, browser, close };
    }
  }
  throw new Error("`xtask serve` ended without serving the book");
}

// Serves the game and plays it in real time, for the benchmark and the README's capture.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { chromium } from "@playwright/test";
import { binary, launchOptions } from "../playwright.config.js";
import { progress } from "../tests/browser/old-save.js";

/** @typedef {import("@playwright/test").Page} Page */
/** @typedef {{ page: Page, cdp: import("@playwright/test").CDPSession }} Tab */

export const PHONE = { viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true };

/** Starts the binary on a free port and a database of its own, and Chromium. */
export async function start() {
  const folder = mkdtempSync(join(tmpdir(), "chefdash-stage-"));
  const options = ["--port", "0", "--no-open", "--database", `sqlite:${folder}/game.sqlite`];
  const server = spawn(binary, options, { stdio: ["ignore", "pipe", "inherit"] });
  process.on("exit", () => {
    server.kill();
    rmSync(folder, { recursive: true, force: true });
  });
  let said = "";
  let url;
  while (!(url = said.match(/http:\/\/127\.0\.0\.1:\d+\//)?.[0])) said += await once(server.stdout, "data");
  const browser = await chromium.launch(launchOptions);

  /**
   * A tab in a new profile: nothing cached, nothing stored.
   * @param {import("@playwright/test").BrowserContextOptions} device
   * @returns {Promise<Tab>}
   */
  async function newTab(device = PHONE) {
    const context = await browser.newContext({ locale: "en-US", ...device });
    const page = await context.newPage();
    return { page, cdp: await context.newCDPSession(page) };
  }

  async function stop() {
    await browser.close();
    server.kill();
  }

  return { url, version: browser.version(), newTab, stop };
}

/** @param {number} ms */
export const sleep = (ms) => new Promise((done) => setTimeout(done, ms));

/** In the page: keeps hold of the WebAssembly memory, which the heap's size leaves out. */
export function noteMemory() {
  const { instantiate } = WebAssembly;
  /** @type {(module: WebAssembly.Module, imports: WebAssembly.Imports) => Promise<WebAssembly.Instance>} */
  const noting = async (module, imports) => {
    const instance = await instantiate(module, imports);
    Object.assign(window, { wasmMemory: instance.exports.memory });
    return instance;
  };
  Object.assign(WebAssembly, { instantiate: noting });
}

/**
 * Opens a level's card with the levels before it passed, by adding them to a new player's save.
 * @param {Page} page
 * @param {string} url
 * @param {number} level
 */
export async function openCard(page, url, level) {
  await page.goto(url);
  await page.locator("[data-screen=home]").waitFor();
  await importOld(page, [["chefdash.progress", JSON.stringify(progress(Array(level - 1).fill(3)))]]);
  await page.evaluate(`location.hash = "#/map/${level}"`);
  await page.locator("dialog [data-action=start]").waitFor();
}

/**
 * Has the game merge in the parts of a format 1 save, as if an older tab had written them.
 * @param {import("@playwright/test").Page} page
 * @param {[string, string][]} parts Keys and texts.
 */
export async function importOld(page, parts) {
  await page.evaluate((all) => {
    for (const [key, text] of all) localStorage.setItem(key, text);
    dispatchEvent(new StorageEvent("storage", { key: "chefdash.progress" }));
  }, parts);
  await page.locator("html:not([data-saving])").waitFor({ state: "attached" });
}

/**
 * The kitchen's phase (none on another screen), and where the next layer's tile is.
 * @param {Page} page
 * @param {string} kitchen A selector, where there are two.
 */
export const look = (page, kitchen = "") =>
  page.evaluate((own) => {
    const stacked = document.querySelectorAll(`${own} [data-stack] [data-layer]`).length;
    const next = document.querySelectorAll(`${own} [data-ticket] [data-layer]`)[stacked]?.getAttribute("data-layer");
    const box = document.querySelector(`${own} [data-tile=${next}]`)?.getBoundingClientRect();
    const spot = box && { x: box.x + box.width / 2, y: box.y + box.height / 2 };
    return { phase: document.querySelector(`${own}[data-phase]`)?.getAttribute("data-phase"), spot };
  }, kitchen);

/**
 * A finger's tap: down for a moment, then up. `Input.dispatchTouchEvent` will not do: it stamps a
 * touch, and then holds it back until it has had a frame drawn.
 * @param {Tab} tab
 * @param {{ x: number, y: number }} spot
 */
export async function touch({ cdp }, spot) {
  await cdp.send("Input.synthesizeTapGesture", { ...spot, duration: 60, gestureSourceType: "touch" });
}

/**
 * Taps the right tiles until `limit` taps are made or the round ends.
 * @param {Tab} tab
 * @param {number} limit
 * @param {number} restMs
 */
export async function cook(tab, limit, restMs) {
  let taps = 0;
  await tab.page.locator("[data-phase]").waitFor();
  while (taps < limit) {
    const { phase, spot } = await look(tab.page);
    if (!phase) break;
    if (phase === "paused") await tab.page.locator("[data-action=resume]").tap();
    // A player looks, and then takes time to reach. The look is script, which must not delay the tap.
    await sleep(restMs);
    if (phase === "cooking" && spot) {
      await touch(tab, spot);
      taps += 1;
    }
  }
}

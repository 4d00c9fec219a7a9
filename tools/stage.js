// Serves the game and plays it in real time, for the benchmark and the README's capture.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { chromium } from "@playwright/test";
import { binary, launchOptions } from "../playwright.config.js";
import { progress, seedProgress } from "../tests/browser/drivers/saves.js";

/** @typedef {import("@playwright/test").Page} Page */
/** @typedef {{ page: Page, cdp: import("@playwright/test").CDPSession }} Tab */

export const PHONE = { viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true };

/** Starts the binary on a free port with a fresh database. It stops when this process does. */
export async function startServer() {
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
  return { url, server };
}

/** Starts the binary and Chromium. */
export async function start() {
  const { url, server } = await startServer();
  const browser = await chromium.launch(launchOptions);

  /**
   * Opens a tab in a new profile, with nothing cached or stored.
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

/** Runs in the page, and keeps hold of the WebAssembly memory, which the heap's size leaves out. */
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
 * Opens a level's card in a new profile, with the levels before it passed.
 * @param {Page} page
 * @param {string} url
 * @param {number} level
 */
export async function openCard(page, url, level) {
  await seedProgress(page, progress(Array(level - 1).fill(3)));
  await page.goto(url);
  await page.locator("[data-screen=home]").waitFor();
  await page.evaluate(`location.hash = "#/map/${level}"`);
  await page.locator("dialog [data-action=start]").waitFor();
}

/**
 * Reads the kitchen's phase (none on another screen), and where the next layer's tile is.
 * @param {Page} page
 * @param {string} kitchen The selector of one kitchen, on a page that has two.
 */
export const look = (page, kitchen = "") =>
  page.evaluate((scope) => {
    const stacked = document.querySelectorAll(`${scope} [data-stack] [data-layer]`).length;
    const next = document.querySelectorAll(`${scope} [data-ticket] [data-layer]`)[stacked]?.getAttribute("data-layer");
    const box = document.querySelector(`${scope} [data-tile=${next}]`)?.getBoundingClientRect();
    const spot = box && { x: box.x + box.width / 2, y: box.y + box.height / 2 };
    return { phase: document.querySelector(`${scope}[data-phase]`)?.getAttribute("data-phase"), spot };
  }, kitchen);

/**
 * Taps as a finger does, which stays down for a moment. `Input.dispatchTouchEvent` will not do: it stamps a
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
    // A player looks, and then takes time to reach. Looking runs a script, which must be over before the tap.
    await sleep(restMs);
    if (phase === "cooking" && spot) {
      await touch(tab, spot);
      taps += 1;
    }
  }
}

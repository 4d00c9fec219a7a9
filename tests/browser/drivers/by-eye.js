// A player who finds the tiles in screenshots. The page's hooks give the order and the outcome, but
// never where a food lies.
import { expect, test } from "@playwright/test";
import { decode } from "fast-png";
import { stat, wait } from "./player.js";
import { learnFoods, learnLetters, tilesIn } from "./tile-recognition.js";

let known;
let knownLetters;
const devtoolsSessions = new WeakMap();

/** Takes a screenshot through DevTools. Playwright's takes several times as long, and every tap needs one. */
async function screenshot(page) {
  if (!devtoolsSessions.has(page)) devtoolsSessions.set(page, await page.context().newCDPSession(page));
  const { data } = await devtoolsSessions.get(page).send("Page.captureScreenshot", { optimizeForSpeed: true });
  return Buffer.from(data, "base64");
}

async function fail(message, body) {
  await test.info().attach("what the player saw", { body, contentType: "image/png" });
  throw new Error(message);
}

const nameOf = ({ food, spoiled }) => (spoiled ? `spoiled ${food}` : food);

/** Returns one chef's half of the image, upright for them, and a function that maps its points to the page. */
async function halfOf(page, chef, image) {
  const { left, top, width, height, turned } = await page.locator(`.half:has([data-chef='${chef}'])`).evaluate((half) => (
    { left: half.offsetLeft, top: half.offsetTop, width: half.offsetWidth, height: half.offsetHeight, turned: getComputedStyle(half).rotate === "180deg" }
  ));
  const onPage = ({ x, y }) => ({ x: left + (turned ? width - 1 - x : x), y: top + (turned ? height - 1 - y : y) });
  const { channels } = image;
  const data = new Uint8Array(width * height * channels);
  for (let at = 0; at < width * height; at += 1) {
    const { x, y } = onPage({ x: at % width, y: Math.floor(at / width) });
    const from = (y * image.width + x) * channels;
    data.set(image.data.subarray(from, from + channels), at * channels);
  }
  return [{ width, height, channels, data }, onPage];
}

/**
 * The tiles on show, or on one `chef`'s half, as `{ x, y, food, spoiled }`. It fails if any of them
 * shows no food, if none is the `wanted` fresh food, or if the page has tiles that cannot be seen.
 */
export async function look(page, wanted, chef) {
  known ??= await learnFoods(page.context().browser());
  const [png, count] = await Promise.all([screenshot(page), page.locator(`${chef ? `[data-chef='${chef}']` : ""} [data-tile]`).count()]);
  const [image, onPage] = chef ? await halfOf(page, chef, decode(png)) : [decode(png), (point) => point];
  const tiles = tilesIn(image, known).map((tile) => ({ ...tile, ...onPage(tile) }));
  const faults = tiles.filter((tile) => tile.fault).map(({ x, y, fault }) => `the tile at ${x},${y} ${fault}`);
  if (tiles.length !== count) faults.push(`${tiles.length} of ${count} tiles can be seen`);
  if (wanted && !tiles.some((tile) => nameOf(tile) === wanted)) faults.push(`no tile shows ${wanted}`);
  if (faults.length) await fail(`${faults.join("; ")} (seen: ${tiles.map(nameOf).filter(Boolean).join(", ")})`, png);
  return tiles;
}

/** Finds the tile of a word level that shows the `wanted` letter or digit. */
export async function lookAtPieces(page, wanted) {
  knownLetters ??= await learnLetters(page.context().browser(), [..."abcdefghijklmnopqrstuvwxyzéè0123456789"]);
  const png = await screenshot(page);
  const tiles = tilesIn(decode(png), knownLetters);
  return tiles.find((tile) => tile.food === wanted) ?? fail(`no tile shows ${wanted} (seen: ${tiles.map((tile) => tile.food ?? tile.fault).join(", ")})`, png);
}

/** Touches or clicks a tile that `look` found. */
export async function touch(page, { x, y }) {
  const finger = await page.evaluate(() => navigator.maxTouchPoints > 0);
  await (finger ? page.touchscreen.tap(x, y) : page.mouse.click(x, y));
}

export const roundNow = (page, chef) =>
  page.evaluate((side) => {
    const layers = (inside) => [...document.querySelectorAll(`${side} ${inside} [data-layer]`)].map((layer) => layer.dataset.layer);
    return { order: layers("[data-ticket]"), built: layers("[data-stack]"), phase: document.querySelector(`${side}[data-phase]`)?.dataset.phase };
  }, chef ? `[data-chef='${chef}']` : "");

/** Waits out a layer that cooks, a lesson, and a boss's attack. */
export async function untilClear(page) {
  const hold = page.locator(":is(.gauge.pan:not([data-ready]), .lesson, .grid[data-stance]:not([data-stance=resting])):visible");
  while (await hold.count()) await wait(page, 192);
}

/**
 * Builds the rest of the order and waits out the flash, `orders` times. It needs the stepped clock.
 * Returns each tap, as the `food` and the `tiles` that it was chosen among.
 */
export async function serveByEye(page, { orders = 1 } = {}) {
  const taps = [];
  for (let left = orders; left > 0; left -= 1) {
    const [{ order, built }, served] = await Promise.all([roundNow(page), stat(page, "orders")]);
    for (let layer = built.length; layer < order.length; layer += 1) {
      const food = order[layer];
      await untilClear(page);
      const tiles = await look(page, food);
      const tile = tiles.find((candidate) => nameOf(candidate) === food);
      await touch(page, tile);
      const now = await roundNow(page);
      if (now.phase === "mistake" || now.built[layer] !== food) {
        await fail(`the tile at ${tile.x},${tile.y} shows ${food}, but gave ${now.built[layer] ?? "nothing"} (${now.phase})`, await screenshot(page));
      }
      taps.push({ food, tiles });
    }
    expect(await stat(page, "orders"), "orders served").toBe(served + 1);
    await wait(page, 832);
  }
  return taps;
}

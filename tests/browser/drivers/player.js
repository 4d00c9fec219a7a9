// The basic things that a player does. These functions read only what the page shows.
import { setTimeout as sleep } from "node:timers/promises";
import { expect } from "@playwright/test";
import { eventsHandled } from "./event-queue.js";
import { saved } from "./records.js";

export const NOON = new Date("2026-06-15T12:00:00");

export const screen = (page, name) => page.locator(`[data-screen=${name}]`);
export const action = (page, name) => page.locator(`[data-action=${name}]:visible`).last();
export const button = (within, name) => within.getByRole("button", { name, exact: true });
export const phase = (page) => saved(page).then(() => screen(page, "kitchen").getAttribute("data-phase"));
export const stat = async (page, name) =>
  Number(await page.locator(`[data-stat=${name}]`).first().getAttribute("data-value"));

const stepped = new WeakSet();
export const isStepped = (page) => stepped.has(page.context());

/** Gives the page a clock that moves only when the test steps it with `wait`. */
export async function stepClock(page, time) {
  stepped.add(page.context());
  await page.clock.install({ time: new Date(time.getTime() - 60_000) });
  await page.clock.pauseAt(time);
}

/** Opens the game on a stepped clock. */
export async function open(page, route = "", { time = NOON } = {}) {
  await stepClock(page, time);
  await page.goto(`./${route}`);
  await expect(page.locator("[data-screen]")).toBeVisible();
  await saved(page);
}

export async function wait(page, ms) {
  await page.clock.runFor(ms);
  await saved(page);
}

/** Returns the page's toast. It hides itself by the real clock, so its animation is rewound and stopped. */
export async function toast(page) {
  const note = page.locator("#toast p");
  await note.evaluate((element) => {
    for (const hiding of element.getAnimations()) Object.assign(hiding, { playbackRate: 0, currentTime: 0 });
  });
  return note.filter({ visible: true });
}

/** Changes the address, and waits until the game has heard of the change. */
export async function go(page, hash) {
  await page.evaluate((to) => (location.hash = to), hash);
  await eventsHandled(page);
}

export async function visit(page, name) {
  await go(page, `#/${name}`);
  await expect(screen(page, name)).toBeVisible();
}

/** A little more than the longest gap between two presses that the game takes for a double tap. */
export const DOUBLE_TAP_MS = 400;
/** For each page on a real clock, a promise that settles once its last press is too old to begin a double tap. */
const doubleTapOver = new WeakMap();

/** Presses a control by touch if the device has it, and otherwise by mouse. On a real clock, it first waits out a double tap. */
export async function press(locator) {
  const page = locator.page();
  const touch = await page.evaluate(() => navigator.maxTouchPoints > 0);
  await doubleTapOver.get(page);
  await (touch ? locator.tap() : locator.click());
  if (!isStepped(page)) doubleTapOver.set(page, sleep(DOUBLE_TAP_MS));
  await saved(page);
}

/** Steps through the countdown, if there is one. */
export async function untilCooking(page) {
  await expect(screen(page, "kitchen")).toBeVisible();
  if ((await phase(page)) === "countdown") await wait(page, 1600);
  await expect(screen(page, "kitchen")).toHaveAttribute("data-phase", "cooking");
}

const layers = (page, inside) =>
  page.evaluate((selector) => [...document.querySelectorAll(selector)].map((layer) => layer.dataset.layer), `${inside} [data-layer]`);
const missingLayers = async (page) => {
  const [order, built] = await Promise.all([ticket(page), stack(page)]);
  return order.slice(built.length);
};
export const ticket = (page) => layers(page, "[data-ticket]");
export const stack = (page) => layers(page, "[data-stack]");
export const tiles = (page) =>
  page.locator("[data-tile]").evaluateAll((all) => all.map((one) => one.dataset.tile));

/** Touches or clicks a tile. It skips the waits of `press`, because tiles never move. */
export async function tap(page, id) {
  const { x, y, touch } = await page.evaluate((id) => {
    const box = document.querySelector(`[data-tile="${id}"]`).getBoundingClientRect();
    const touch = navigator.maxTouchPoints > 0;
    return { x: box.x + box.width / 2, y: box.y + box.height / 2, touch };
  }, id);
  await (touch ? page.touchscreen.tap(x, y) : page.mouse.click(x, y));
}

/**
 * Clicks these foods' tiles in turn from inside the page, as a switch device does. A real touch costs
 * several frames, so this is the way to get through orders whose taps are not what a test is about.
 */
export const clickTiles = (page, ...ids) =>
  page.evaluate((all) => all.forEach((id) => document.querySelector(`[data-tile="${id}"]`).click()), ids);

/** Builds the rest of the order on the ticket, `pace` ms a tap, and waits out the flash. */
export async function serve(page, { orders = 1, pace = 0 } = {}) {
  for (let order = 0; order < orders; order += 1) {
    const layers = await missingLayers(page);
    if (pace) {
      for (const id of layers) {
        await wait(page, pace);
        await clickTiles(page, id);
      }
    } else {
      await clickTiles(page, ...layers);
    }
    await wait(page, 832);
  }
}

/** Taps a wrong tile, and waits out the flash. */
export async function makeMistake(page) {
  const [next] = await missingLayers(page);
  await tap(page, (await tiles(page)).find((id) => id !== next));
  await wait(page, 832);
}

/** Waits until a screen that has appeared by itself takes input. */
export const waitOutGuard = (page) => wait(page, 832);

/** Waits for the results, and for them to take input. */
export async function untilResults(page) {
  await expect(screen(page, "results")).toBeVisible();
  await waitOutGuard(page);
}

export async function finishEarly(page) {
  await press(action(page, "pause"));
  await press(action(page, "finish"));
  await untilResults(page);
}

/** Lets the clock run out. */
export async function runOut(page) {
  await wait(page, (await stat(page, "time")) * 1000 + 700);
  await untilResults(page);
}

/** Starts a level from its card. */
export async function startLevel(page, level, pack = "") {
  await go(page, `#/map/${pack && `${pack}/`}${level}`);
  await press(page.locator("dialog [data-action=start]"));
  await untilCooking(page);
}

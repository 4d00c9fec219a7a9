// Plays level 1 in real time through the page hooks, with any driver's two abilities:
// `evaluate(fn)` runs a function in the page, and `click(selector, { timeout })` presses an element.
import { setTimeout as sleep } from "node:timers/promises";
import { expect } from "@playwright/test";
import { DOUBLE_TAP_MS } from "./player.js";

const TARGET = 3;

function look() {
  const value = (stat) => document.querySelector(`[data-stat=${stat}]`)?.dataset.value;
  const layers = (place) =>
    [...document.querySelectorAll(`[${place}] [data-layer]`)].map((layer) => layer.dataset.layer);
  return {
    screen: document.querySelector("[data-screen]")?.dataset.screen,
    phase: document.querySelector("[data-phase]")?.dataset.phase,
    orders: Number(value("orders")),
    stars: Number(value("stars")),
    next: layers("data-ticket")[layers("data-stack").length],
    stacked: layers("data-stack").length,
  };
}

/** Reads the page until `isReady` holds, and returns what it read. */
async function until(driver, what, isReady) {
  let seen;
  await expect(async () => {
    seen = await driver.evaluate(look);
    expect(isReady(seen), `${what}, but saw ${JSON.stringify(seen)}`).toBe(true);
  }).toPass({ intervals: [50], timeout: 30_000 });
  return seen;
}

/** Presses a control, unless the `phase` that has it ends first. A stall pauses the game at any moment. */
function pressIn(driver, phase, selector) {
  return expect(async () => {
    if ((await driver.evaluate(look)).phase === phase) await driver.click(selector, { timeout: 5000 });
  }).toPass({ intervals: [50], timeout: 60_000 });
}

/** Starts level 1 with the clock ten times as long, so that a slow machine wins as surely as a quick one. */
export async function startUntimed(driver) {
  await until(driver, "expected the home screen", (seen) => seen.screen === "home");
  await driver.click("[data-screen=home] header button:has(use[href='#icon-assist'])");
  await driver.evaluate(() => {
    const slider = document.querySelector("dialog [type=range]");
    slider.value = slider.max - 1;
    slider.dispatchEvent(new Event("input"));
  });
  await driver.click("dialog .bar button");
  await expect.poll(() => driver.evaluate(() => Boolean(document.querySelector("header [data-on]")) && !document.querySelector("dialog"))).toBe(true);
  await startLevelOne(driver);
}

/** Goes from a new player's home screen to the kitchen of level 1. */
export async function startLevelOne(driver) {
  await until(driver, "expected the home screen", (seen) => seen.screen === "home");
  await driver.click("[data-screen=home] [data-action=start]");
  await until(driver, "expected the kitchen", (seen) => seen.phase !== undefined);
  // A tile that is pressed at once, where Play was, would be the second half of a double tap.
  await sleep(DOUBLE_TAP_MS);
}

/** Serves `count` orders in all. */
export async function cook(driver, count) {
  for (;;) {
    const seen = await until(driver, "expected to cook", ({ phase }) =>
      ["cooking", "paused"].includes(phase),
    );
    if (seen.phase === "paused") {
      await pressIn(driver, "paused", "[data-action=resume]");
    } else if (seen.orders >= count) {
      return;
    } else {
      await pressIn(driver, "cooking", `[data-tile=${seen.next}]`);
      await until(driver, `expected the ${seen.next} to count`, (now) =>
        ["stacked", "orders", "phase"].some((key) => now[key] !== seen[key]),
      );
    }
  }
}

export async function finishWithThreeStars(driver) {
  await cook(driver, TARGET);
  await pressIn(driver, "cooking", "[data-action=pause]");
  await until(driver, "expected a pause", (seen) => seen.phase === "paused");
  // If a stall paused the game first, the pause ignores presses for a moment, so this may take several.
  await expect(async () => {
    await pressIn(driver, "paused", "[data-action=finish]");
    expect((await driver.evaluate(look)).phase).not.toBe("paused");
  }).toPass({ intervals: [DOUBLE_TAP_MS], timeout: 60_000 });
  await until(
    driver,
    "expected three stars",
    (seen) => seen.screen === "results" && seen.stars === 3,
  );
}

export async function winLevelOne(driver) {
  await startUntimed(driver);
  await finishWithThreeStars(driver);
}

// Moves that the specs of the modes share.
import { expect } from "@playwright/test";
import { action, finishEarly, press, screen, serve, stat, untilCooking, wait } from "./player.js";

/** Presses the screen's Start, and steps through the countdown. */
export async function start(page) {
  await press(action(page, "start"));
  await untilCooking(page);
}

/** Starts, serves, and finishes early. */
export async function play(page, serves = {}) {
  await start(page);
  await serve(page, serves);
  await finishEarly(page);
}

/** Another player's browser, of the same kind of device. */
export async function anotherProfile(browser, options = {}) {
  return (await browser.newContext(options)).newPage();
}

/** Changes assists through their dialog: `clock` is a step of its slider, 7 being no clock. */
export async function setAssists(page, { clock, still }) {
  await press(page.getByRole("button", { name: /^Assists/ }));
  if (clock) await page.getByRole("slider", { name: "Clock" }).fill(String(clock));
  if (still) await page.getByRole("switch", { name: "Still grid" }).check();
  await closeDialog(page);
}

export const closeDialog = (page) => press(page.locator("dialog .bar button").last());

/** The text that a button offers for copying. */
export async function offered(page, button) {
  await press(button);
  const text = await page.locator("dialog textarea").inputValue();
  await closeDialog(page);
  return text;
}

/** The value over a figure's name. */
export const figure = (page, name) =>
  page.locator(".figure", { has: page.getByText(name, { exact: true }) }).locator("> :first-child");

/** All that the results say of a round. */
export const result = async (page) => ({
  orders: await stat(page, "orders"),
  coins: await stat(page, "coins"),
  combo: await stat(page, "combo"),
  pace: await page.locator(".pace-chart").getAttribute("aria-label"),
});

/** Lets a replay play to its end. */
export async function watchToEnd(page) {
  await expect(screen(page, "kitchen")).toBeVisible();
  while (await screen(page, "kitchen").isVisible()) await wait(page, 1000);
  await expect(page.getByText("End of the replay", { exact: true })).toBeVisible();
  await wait(page, 832);
}

export { records as storage } from "./records.js";

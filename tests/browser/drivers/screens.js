// Steps through the screens and dialogs that many tests pass.
import { expect } from "@playwright/test";
import { action, button, finishEarly, press, screen, serve, stat, untilCooking, wait } from "./player.js";

export const dialog = (page) => page.locator("dialog[open]").last();
export const wallet = (page) => page.locator("[data-stat=wallet]").first();

/** Presses the screen's Start, and steps through the countdown. */
export async function start(page) {
  await press(action(page, "start"));
  await untilCooking(page);
}

/** Starts a round, serves, and finishes early. */
export async function play(page, serves = {}) {
  await start(page);
  await serve(page, serves);
  await finishEarly(page);
}

/** Opens another player's browser, on the same kind of device. */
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

/** Presses a button that offers a text for copying, and returns that text. */
export async function offered(page, button) {
  await press(button);
  const text = await dialog(page).locator("textarea").inputValue();
  await closeDialog(page);
  return text;
}

/** Finds the value that is shown above a figure's name. */
export const figure = (page, name) =>
  page.locator(".figure", { has: page.getByText(name, { exact: true }) }).locator("> :first-child");

/** Reads all that the results say of a round. */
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

/** Opens another tab of the same browser, which shares its clock. */
export async function newTab(context, route = "") {
  const page = await context.newPage();
  await page.goto(`./${route}`);
  await expect(page.locator("[data-screen]")).toBeVisible();
  return page;
}

export async function pasteSave(page, text) {
  if (!(await dialog(page).count())) await press(button(page, "Import"));
  await pasteInto(page.getByLabel("Or paste it here"), text);
  await press(button(page, "Preview"));
}

/** Replaces a field's text all at once. Playwright's `fill` types each line, which takes many seconds for a long text. */
export const pasteInto = (field, text) =>
  field.evaluate((element, value) => {
    element.value = value;
    element.dispatchEvent(new InputEvent("input", { bubbles: true }));
  }, text);

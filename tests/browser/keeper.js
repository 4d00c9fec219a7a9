// What the specs of the shop, profile, settings and storage share.
import { readFileSync } from "node:fs";
import { expect } from "@playwright/test";
import { button, press } from "./player.js";

export const dialog = (page) => page.locator("dialog[open]").last();
export const wallet = (page) => page.locator("[data-stat=wallet]").first();

/** One of the formats' fixtures. */
export const fixture = (name) =>
  readFileSync(new URL(`../../crates/formats/tests/fixtures/${name}`, import.meta.url), "utf8");

/** Another tab of the same browser, on its clock. */
export async function newTab(context, route = "") {
  const page = await context.newPage();
  await page.goto(`./${route}`);
  await expect(page.locator("[data-screen]")).toBeVisible();
  return page;
}

export async function pasteSave(page, text) {
  if (!(await dialog(page).count())) await press(button(page, "Import"));
  await page.getByLabel("Or paste it here").fill(text);
  await press(button(page, "Preview"));
}

/** Records the wave of every note that starts. `heard` returns those since it was last called. */
export const listen = (page) =>
  page.addInitScript(() => {
    window.waves = [];
    const { start } = AudioScheduledSourceNode.prototype;
    AudioScheduledSourceNode.prototype.start = function (...when) {
      window.waves.push(this.type);
      return start.apply(this, when);
    };
  });
export const heard = (page) => page.evaluate(() => window.waves.splice(0));

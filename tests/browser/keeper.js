// What the specs of the shop, profile, settings and storage share.
import { readFileSync } from "node:fs";
import AxeBuilder from "@axe-core/playwright";
import { expect } from "@playwright/test";
import { press, screen } from "./player.js";

export const button = (within, name) => within.getByRole("button", { name, exact: true });
export const dialog = (page) => page.locator("dialog[open]").last();
export const wallet = (page) => page.locator("[data-stat=wallet]").first();

/** One of the rules' own fixtures. */
export const fixture = (name) =>
  readFileSync(new URL(`../../crates/rules/tests/fixtures/${name}`, import.meta.url), "utf8");

export async function goTo(page, name) {
  await page.evaluate((hash) => (location.hash = hash), `#/${name}`);
  await expect(screen(page, name)).toBeVisible();
}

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

/** Needs the real clock: axe waits on timers. */
export async function expectUsable(page) {
  const { violations } = await new AxeBuilder({ page }).analyze();
  expect(violations.map(({ id, nodes }) => [id, nodes.map(({ html }) => html)])).toEqual([]);
  const layout = await page.evaluate(() => {
    const small = [...document.querySelectorAll("button, a, input:not([type=file])")].filter((control) => {
      const { width, height } = control.getBoundingClientRect();
      return width > 0 && Math.min(width, height) < 43.9;
    });
    return { width: document.documentElement.scrollWidth, small: small.map((own) => own.outerHTML) };
  });
  expect(layout).toEqual({ width: page.viewportSize().width, small: [] });
}

export const NARROW = { viewport: { width: 320, height: 568 }, reducedMotion: "reduce" };

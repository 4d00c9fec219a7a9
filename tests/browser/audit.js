// What every screen must pass, in either language and at any size.
import AxeBuilder from "@axe-core/playwright";
import { expect } from "@playwright/test";
import { isStepped, wait } from "./player.js";

export const NARROW = { viewport: { width: 320, height: 568 }, reducedMotion: "reduce" };

function smallTargets() {
  const scope = [...document.querySelectorAll("dialog[open]")].pop() ?? document;
  return [...scope.querySelectorAll("a, button, input, textarea, summary")]
    .filter((control) => control.checkVisibility({ visibilityProperty: true }))
    .map((control) => control.closest("label") ?? control)
    .filter((control) => Math.min(control.offsetWidth, control.offsetHeight) < 44)
    .map((control) => control.outerHTML.slice(0, 100));
}

/** Axe finds nothing, every target is 44 px or more, and nothing sticks out sideways. */
export async function audit(page, name = page.url()) {
  await page.evaluate(() => {
    for (const animation of document.getAnimations()) animation.cancel();
  });
  // Axe waits on timers, so a stepped clock creeps on while it works.
  let working = isStepped(page);
  const analysis = new AxeBuilder({ page }).setLegacyMode().analyze().finally(() => (working = false));
  while (working) await Promise.all([wait(page, 1), new Promise((done) => setTimeout(done, 30))]);
  const found = (await analysis).violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html.slice(0, 120)}`));
  expect.soft(found, `axe on ${name}`).toEqual([]);
  expect.soft(await page.evaluate(smallTargets), `targets on ${name}`).toEqual([]);
  const width = await page.evaluate(() => document.documentElement.scrollWidth);
  expect.soft(width, `width of ${name}`).toBeLessThanOrEqual(page.viewportSize().width);
}

// The accessibility audit that every screen must pass, in any language and at any size.
import { expect } from "@playwright/test";
import axe from "axe-core";
import { isStepped, wait } from "./player.js";

/** Runs all of axe's default rules, and returns a line for each element that breaks one. */
export async function axeViolations(page) {
  // Axe is large, so a page gets it only once.
  if (!(await page.evaluate(() => Boolean(window.axe)))) await page.evaluate(`${axe.source}; undefined`);
  let isRunning = isStepped(page);
  const analysis = page
    .evaluate(async () => {
      const { violations } = await window.axe.run({ resultTypes: ["violations"], selectors: false });
      return violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html.slice(0, 120)}`));
    })
    .finally(() => (isRunning = false));
  // Axe waits on timers, so a stepped clock has to creep on while it works.
  while (isRunning) await Promise.all([wait(page, 1), new Promise((done) => setTimeout(done, 30))]);
  return analysis;
}

function smallTargets() {
  const scope = [...document.querySelectorAll("dialog[open]")].pop() ?? document;
  return [...scope.querySelectorAll("a, button, input, textarea, summary")]
    .filter((control) => control.checkVisibility({ visibilityProperty: true }))
    .map((control) => control.closest("label") ?? control)
    .filter((control) => Math.min(control.offsetWidth, control.offsetHeight) < 44)
    .map((control) => control.outerHTML.slice(0, 100));
}

/** Checks that axe finds nothing, every target is 44 px or more, and nothing sticks out sideways. */
export async function audit(page, name = page.url()) {
  await page.evaluate(() => {
    for (const animation of document.getAnimations()) animation.cancel();
  });
  expect.soft(await axeViolations(page), `axe on ${name}`).toEqual([]);
  expect.soft(await page.evaluate(smallTargets), `targets on ${name}`).toEqual([]);
  const width = await page.evaluate(() => document.documentElement.scrollWidth);
  expect.soft(width, `width of ${name}`).toBeLessThanOrEqual(page.viewportSize().width);
}

import AxeBuilder from "@axe-core/playwright";
import { expect, test } from "./fixtures.js";
import {
  action, finishEarly, open, press, progress, screen, seed, serve, slip, startLevel, tap, ticket,
  untilCooking, wait,
} from "./player.js";

function smallTargets() {
  const scope = [...document.querySelectorAll("dialog[open]")].pop() ?? document;
  return [...scope.querySelectorAll("a, button, input, textarea, summary")]
    .filter((control) => control.checkVisibility({ visibilityProperty: true }))
    .map((control) => control.closest("label") ?? control)
    .filter((control) => Math.min(control.offsetWidth, control.offsetHeight) < 44)
    .map((control) => control.outerHTML.slice(0, 100));
}

/** Checks what is on show: axe, the size of every target, and that nothing sticks out sideways. */
async function audit(page, name) {
  // Axe waits on timers, so the clock creeps on while it works.
  let working = true;
  const analysis = new AxeBuilder({ page }).setLegacyMode().analyze().finally(() => (working = false));
  while (working) await Promise.all([wait(page, 1), new Promise((done) => setTimeout(done, 30))]);
  const found = (await analysis).violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html.slice(0, 120)}`));
  expect.soft(found, `axe on ${name}`).toEqual([]);
  expect.soft(await page.evaluate(smallTargets), `targets on ${name}`).toEqual([]);
  const width = await page.evaluate(() => document.documentElement.scrollWidth);
  expect.soft(width, `width of ${name}`).toBeLessThanOrEqual(page.viewportSize().width);
}

async function visit(page, route, ready) {
  await page.evaluate((hash) => (location.hash = hash), `#/${route}`);
  await expect(page.locator(ready ?? `[data-screen=${route}]`).first()).toBeVisible();
  await audit(page, route);
}

const SETUPS = [
  { locale: "en", viewport: { width: 390, height: 844 }, contrast: "more" },
  { locale: "en", viewport: { width: 1280, height: 800 } },
  { locale: "es", viewport: { width: 320, height: 568 } },
];

for (const { contrast, ...setup } of SETUPS) {
  test.describe(`in ${setup.locale}, ${setup.viewport.width} wide${contrast ? ", with high contrast" : ""}`, () => {
    test.use({ ...setup, contextOptions: { reducedMotion: "reduce", contrast } });
    test.describe.configure({ timeout: 300_000 });

    test.beforeEach(async ({ page }) => {
      await seed(page, "progress", progress(Array(19).fill(2), { stock: [1, 0, 1], wallet: 900 }));
      await open(page);
      await expect(page.locator("html")).toHaveAttribute("lang", setup.locale);
    });

    test("every menu is open to all", async ({ page }) => {
      await audit(page, "home");
      await press(page.locator(".hero .btn.small"));
      await audit(page, "assists");
      for (const route of ["shop", "profile", "settings", "daily", "rush", "replays", "tour", "packs"]) await visit(page, route);
      await visit(page, "map", "[data-level]");
      await visit(page, "map/14", "dialog");
      await visit(page, "map/tour-tacos/1", "dialog:has(.card .hint)");
      await visit(page, "challenge/broken", "[data-screen=challenge] [role=alert]");
      await visit(page, "import/broken", "[role=alert]");
    });

    test("a round, its results and its challenge are open to all", async ({ page }) => {
      await page.evaluate(() => (location.hash = "#/map/20"));
      await press(page.locator("dialog [data-action=start]"));
      await expect(screen(page, "kitchen")).toBeVisible();
      await audit(page, "the countdown");
      await untilCooking(page);
      await slip(page);
      await audit(page, "the kitchen");
      for (const id of await ticket(page)) await tap(page, id);
      await audit(page, "a serve");
      await press(action(page, "pause"));
      await audit(page, "the pause");
      await page.reload();
      await expect(page.locator(".notice")).toBeVisible();
      await audit(page, "the offer to resume");
      await press(action(page, "finish"));
      await expect(screen(page, "results")).toBeVisible();
      await wait(page, 832);
      await audit(page, "the results and the ending");
      await press(action(page, "challenge"));
      await audit(page, "sharing");
      const link = await page.locator("dialog textarea").inputValue();
      await visit(page, "replays");
      await visit(page, link.split("#/")[1], "[data-screen=challenge] [data-action=start]");
      await press(action(page, "start"));
      await untilCooking(page);
      await serve(page);
      await finishEarly(page);
      await audit(page, "a challenge's results");
    });

    test("the Daily, Rush and a twist are open to all", async ({ page }) => {
      for (const mode of ["daily", "rush"]) {
        await page.evaluate((hash) => (location.hash = hash), `#/${mode}`);
        await press(screen(page, mode).locator("[data-action=start]"));
        await untilCooking(page);
        await serve(page, { orders: mode === "rush" ? 5 : 1 });
        if (mode === "rush") await audit(page, "an offer of perks");
        await page.keyboard.press("Escape");
        await press(action(page, "finish"));
        await expect(screen(page, "results")).toBeVisible();
        await wait(page, 832);
        await audit(page, `the results of ${mode}`);
        await visit(page, mode);
      }
      await startLevel(page, 1, "tour-tacos");
      await audit(page, "a restaurant");
    });
  });
}

// The walks audit every view on the narrowest phone. These tests audit the main views with high
// contrast, and on a desktop.
import { audit } from "../drivers/audit.js";
import {
  action, finishEarly, go, makeMistake, open, press, screen, serve, startLevel, tap, ticket, untilCooking, wait,
} from "../drivers/player.js";
import { progress, seedProgress } from "../drivers/saves.js";
import { expect, test } from "../drivers/test.js";

async function auditRoute(page, route, ready) {
  await go(page, `#/${route}`);
  await expect(page.locator(ready ?? `[data-screen=${route}]`).first()).toBeVisible();
  await audit(page, route);
}

const SETUPS = [
  { locale: "en", viewport: { width: 390, height: 844 }, contrast: "more" },
  { locale: "en", viewport: { width: 1280, height: 800 } },
];

for (const { contrast, ...setup } of SETUPS) {
  test.describe(`in ${setup.locale}, ${setup.viewport.width} wide${contrast ? ", with high contrast" : ""}`, () => {
    test.use({ ...setup, contextOptions: { reducedMotion: "reduce", contrast } });
    test.describe.configure({ timeout: 300_000 });

    test.beforeEach(async ({ page }) => {
      await seedProgress(page, progress(Array(19).fill(2), { stock: [1, 0, 1], wallet: 900 }));
      await open(page);
      await expect(page.locator("html")).toHaveAttribute("lang", setup.locale);
    });

    test("every menu is open to all", async ({ page }) => {
      await audit(page, "home");
      await press(page.locator(".hero button.small:visible"));
      await audit(page, "assists");
      for (const route of ["shop", "profile", "settings", "daily", "rush", "replays", "tour", "packs"]) await auditRoute(page, route);
      await auditRoute(page, "map", "[data-level]");
      await auditRoute(page, "map/14", "dialog");
      await auditRoute(page, "map/tour-tacos/1", "dialog:has(.card .hint)");
      await auditRoute(page, "challenge/broken", "[data-screen=challenge] [role=alert]");
      await auditRoute(page, "import/broken", "[role=alert]");
    });

    test("a round, its results and its challenge are open to all", async ({ page }) => {
      await go(page, "#/map/20");
      await press(page.locator("dialog [data-action=start]"));
      await expect(screen(page, "kitchen")).toBeVisible();
      await audit(page, "the countdown");
      await untilCooking(page);
      await makeMistake(page);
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
      await auditRoute(page, "replays");
      await auditRoute(page, link.split("#/")[1], "[data-screen=challenge] [data-action=start]");
      await press(action(page, "start"));
      await untilCooking(page);
      await serve(page);
      await finishEarly(page);
      await audit(page, "a challenge's results");
    });

    test("the Daily, Rush and a twist are open to all", async ({ page }) => {
      for (const mode of ["daily", "rush"]) {
        await go(page, `#/${mode}`);
        await press(screen(page, mode).locator("[data-action=start]"));
        await untilCooking(page);
        await serve(page, { orders: mode === "rush" ? 5 : 1 });
        if (mode === "rush") await audit(page, "an offer of perks");
        await page.keyboard.press("Escape");
        await press(action(page, "finish"));
        await expect(screen(page, "results")).toBeVisible();
        await wait(page, 832);
        await audit(page, `the results of ${mode}`);
        await auditRoute(page, mode);
      }
      await startLevel(page, 1, "tour-tacos");
      await audit(page, "a restaurant");
    });
  });
}

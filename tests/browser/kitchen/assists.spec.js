import {
  action, finishEarly, open, phase, press, screen, serve, stack, startLevel, stat, tap, ticket, wait,
} from "../drivers/player.js";
import { stored } from "../drivers/records.js";
import { progress, seedProgress } from "../drivers/saves.js";
import { expect, test } from "../drivers/test.js";

/** Turns assists on from the home screen, and starts level 2. */
async function playWith(page, choose) {
  await seedProgress(page, progress([1]));
  await open(page);
  await press(page.getByRole("button", { name: "Assists" }));
  await choose(page.getByRole("dialog"));
  await press(page.getByRole("button", { name: "Close" }));
  await startLevel(page, 2);
}

test("a longer clock earns stars and coins, is marked, and keeps its own best", async ({ page }) => {
  await playWith(page, (dialog) => dialog.getByRole("slider", { name: "Clock" }).fill("6"));
  expect(await stat(page, "time")).toBe(450);
  await serve(page);
  await finishEarly(page);
  await expect(screen(page, "results")).toContainText("Assisted: Clock ×10");
  await expect(screen(page, "results")).toContainText("Unlocked: Bacon & Grill");
  const save = await stored(page, "progress");
  expect([save.wallet, save.records[1].bests.map((best) => best.class)]).toEqual([175, ["assisted"]]);
});

test("the dialog turns on a still grid, a kept stack and the ignoring of repeat touches", async ({ page }) => {
  await playWith(page, async (dialog) => {
    await press(dialog.getByRole("switch", { name: "Still grid" }));
    await press(dialog.getByRole("switch", { name: "Keep the stack" }));
    await dialog.getByRole("slider", { name: "Ignore repeat touches" }).fill("10");
  });
  expect((await stored(page, "settings")).assists).toMatchObject({ still_grid: true, keep_stack: true, repeat_ms: 500 });
  const order = await ticket(page);
  await tap(page, "bun");
  await wait(page, 480);
  await tap(page, "bun");
  expect([await stack(page), await phase(page)]).toEqual([["bun"], "cooking"]);
  await wait(page, 30);
  await tap(page, order[1]);
  expect(await stack(page)).toHaveLength(2);
});

test("acting on release taps what is let go, by pointer or key @both", async ({ page }) => {
  await playWith(page, (dialog) => press(dialog.getByRole("switch", { name: "Act on release" })));
  const order = await ticket(page);
  await page.locator("[data-tile=cheese]").hover();
  await page.mouse.down();
  await page.locator("[data-tile=bun]").hover();
  expect(await stack(page)).toEqual([]);
  await page.mouse.up();
  const key = `Key${await page.locator(`[data-tile=${order[1]}] kbd`).textContent()}`;
  await page.keyboard.down(key);
  expect(await stack(page)).toEqual(["bun"]);
  await page.keyboard.up(key);
  await tap(page, order[2]);
  expect(await stack(page)).toEqual(order.slice(0, 3));
  await expect(action(page, "pause")).toBeVisible();
});

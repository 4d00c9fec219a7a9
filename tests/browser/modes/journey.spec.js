import { enter, level } from "../drivers/packs.js";
import {
  action, finishEarly, makeMistake, open, press, screen, serve, startLevel, stat, tap, ticket, untilCooking, visit,
  wait,
} from "../drivers/player.js";
import { progress, seedProgress } from "../drivers/saves.js";
import { play } from "../drivers/screens.js";
import { expect, test } from "../drivers/test.js";

const room = (page) => page.locator(".room > .scene").getAttribute("src");

test("each chapter has its room, unless a theme is worn", async ({ page }) => {
  await seedProgress(page, progress(Array(19).fill(1), { wallet: 7000 }));
  await open(page);
  for (const [id, name] of [[6, "market"], [11, "rooftop"], [20, "arena"]]) {
    await startLevel(page, id);
    expect(await room(page)).toContain(name);
    await finishEarly(page);
  }
  await visit(page, "shop");
  await press(page.locator("[data-ware=theme-seaside]"));
  await press(page.locator("dialog .primary"));
  await startLevel(page, 20);
  expect(await room(page)).toContain("seaside");
});

test("a side goal is missed, met and kept, and after three stars the bar turns to the crown", async ({ page }) => {
  await seedProgress(page, progress([1, 1, 1]));
  await open(page);
  await startLevel(page, 4);
  await makeMistake(page);
  await expect(page.locator("[data-goal]")).toHaveAttribute("data-goal", "missed");
  await finishEarly(page);
  await startLevel(page, 4);
  await serve(page, { orders: 6 });
  await expect(page.locator("[data-goal]")).toHaveAttribute("data-goal", "met");
  await expect(page.locator(".goal")).toContainText("11 to the crown");
  await finishEarly(page);
  await page.reload();
  await startLevel(page, 4);
  await expect(screen(page, "kitchen").locator("[data-goal]")).toHaveCount(0);
});

test("a newcomer's Home has no way to what they cannot play yet", async ({ page }) => {
  const modes = () => page.locator(".modes a").evaluateAll((all) => all.map((link) => link.dataset.go));
  await open(page);
  expect(await modes()).toEqual(["daily", "rush", "together", "packs"]);
  await play(page);
  await visit(page, "home");
  expect(await modes()).toEqual(["daily", "truck", "rush", "together", "packs"]);
});

test("a twist stops the clock the first time that it is met", async ({ page }) => {
  await enter(page, level({ twists: { spoiled: true } }));
  await wait(page, 4000);
  await expect(page.locator("[data-lesson=spoiled]")).toBeVisible();
  expect(await stat(page, "time")).toBe(30);
  for (const id of ["bun", "patty"]) await tap(page, id);
  await wait(page, 1100);
  await expect(page.locator(".lesson")).toBeHidden();
});

test("a doubled layer counts its halves", async ({ page }) => {
  await enter(page, level({ recipes: [["bun", "patty"]], time_s: 600, twists: { requests: { percent: 100 } } }));
  while ((await ticket(page)).length < 3) await serve(page);
  for (const id of ["bun", "patty"]) await tap(page, id);
  const count = await page.locator("[data-half]").evaluate((layer) => getComputedStyle(layer, "::after").content);
  expect(count).toBe('"1/2"');
});

test("a replay is scrubbed, held and sped up", async ({ page }) => {
  await seedProgress(page, progress([1]));
  await open(page, "#/map/1");
  await play(page, { orders: 4, pace: 500 });
  await press(action(page, "watch"));
  await untilCooking(page);
  await press(action(page, "hold"));
  for (const [step, orders] of [["34", 3], ["10", 1]]) {
    await action(page, "seek").fill(step);
    await wait(page, 3000);
    expect(await stat(page, "orders")).toBe(orders);
  }
  const before = await stat(page, "time");
  await press(action(page, "speed"));
  await press(action(page, "hold"));
  await wait(page, 2050);
  expect(before - (await stat(page, "time"))).toBe(4);
});

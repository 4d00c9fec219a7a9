import { expect, test } from "./fixtures.js";
import { play, start } from "./modes.js";
import { enter, level } from "./pack-maker.js";
import {
  action, finishEarly, go, open, press, progress, screen, seed, serve, slip, startLevel, stat, tap, ticket, untilCooking,
  visit, wait,
} from "./player.js";

const room = (page) => page.locator(".room > .scene").getAttribute("src");

test("each chapter has its room, unless a theme is worn", async ({ page }) => {
  await seed(page, "progress", progress(Array(19).fill(1), { wallet: 7000 }));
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
  await seed(page, "progress", progress([1, 1, 1]));
  await open(page);
  await startLevel(page, 4);
  await slip(page);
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
  const modes = () => page.locator(".modes a").evaluateAll((all) => all.map((own) => own.dataset.go));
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
  await finishEarly(page);
  await press(action(page, "retry"));
  await untilCooking(page);
  await wait(page, 4000);
  expect(await stat(page, "time")).toBe(26);
});

test("a doubled layer counts its halves", async ({ page }) => {
  await enter(page, level({ recipes: [["bun", "patty"]], time_s: 600, twists: { requests: { percent: 100 } } }));
  while ((await ticket(page)).length < 3) await serve(page);
  for (const id of ["bun", "patty"]) await tap(page, id);
  const count = await page.locator("[data-half]").evaluate((own) => getComputedStyle(own, "::after").content);
  expect(count).toBe('"1/2"');
});

test("a replay is scrubbed, held and sped up", async ({ page }) => {
  await seed(page, "progress", progress([1]));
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

test("the Daily turns from burgers to the restaurants, and a streak runs across the change", async ({ page }) => {
  await open(page, "#/daily", { time: new Date("2027-01-03T12:00:00") });
  for (const dish of ["burger", "tacos", "sushi"]) {
    await go(page, "#/daily");
    await start(page);
    await expect(screen(page, "kitchen")).toHaveAttribute("data-dish", dish);
    await serve(page);
    await finishEarly(page);
    await page.clock.fastForward(86_400_000);
  }
  await visit(page, "home");
  await expect(page.locator("[data-go=daily]")).toContainText(/3.day streak/);
});

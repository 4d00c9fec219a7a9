import { execFileSync } from "node:child_process";
import {
  action, finishEarly, go, makeMistake, open, press, runOut, screen, serve, stack, startLevel, stat, tap, ticket, tiles,
  toast, untilCooking, wait,
} from "../drivers/player.js";
import { stored } from "../drivers/records.js";
import { progress, seedProgress } from "../drivers/saves.js";
import { binary, expect, test } from "../drivers/test.js";

const node = (page, level) => page.locator(`[data-level="${level}"]`);
const tab = (page, name) => page.locator(`nav [data-go=${name}]`);

test("a new player wins level 1, slips, buys and uses each upgrade, and finds it all kept @both", async ({ page }) => {
  await open(page);
  await press(action(page, "start"));
  await untilCooking(page);
  await expect(tab(page, "map")).toBeHidden();
  await wait(page, 5000);
  expect(await stat(page, "time"), "the clock waits for the first tap").toBe(40);

  const order = await ticket(page);
  await tap(page, "bun");
  await expect(page.locator("[data-ticket] [aria-current=step]")).toHaveAttribute("data-layer", order[1]);
  await tap(page, "bun");
  await expect(screen(page, "kitchen")).toHaveAttribute("data-phase", "mistake");
  await expect(page.locator(".coach")).toHaveText("Start again from the bun");
  await expect(page.locator(".flash")).toContainText("−3");
  expect(await stat(page, "time")).toBe(37);
  await wait(page, 832);
  expect([await ticket(page), await stack(page)]).toEqual([order, []]);

  await serve(page, { orders: 3 });
  await runOut(page);
  await expect(tab(page, "map")).toBeHidden();
  await expect(screen(page, "results")).toContainText("Unlocked: Green Diner");
  expect([await stat(page, "stars"), await stat(page, "coins"), await stat(page, "wallet")]).toEqual([3, 150, 300]);

  await press(page.locator("main [data-go=map]"));
  await press(tab(page, "shop"));
  for (const upgrade of ["oven", "knife", "sauce", "knife"]) await press(page.locator(`[data-buy=${upgrade}]`));
  await expect(page.locator("[data-stat=wallet]")).toHaveAttribute("data-value", "150");

  await press(tab(page, "map"));
  await press(node(page, 2));
  await expect(page.locator("[data-equip=sauce]")).toBeChecked();
  await expect(page.locator("[data-equip=oven]")).not.toBeChecked();
  await press(page.locator("[data-equip=oven]"));
  await press(page.locator("[data-equip=knife]"));
  await press(action(page, "start"));
  await expect(screen(page, "kitchen")).toHaveAttribute("data-phase", "countdown");
  expect((await stored(page, "progress")).stock, "nothing is taken before the countdown ends").toEqual([1, 2, 1]);
  await untilCooking(page);
  expect(await stat(page, "combo")).toBe(2);
  for (const id of await ticket(page)) await tap(page, id);
  await expect(page.locator(".flash")).toContainText("Perfect!");
  await expect(page.locator(".flash")).toContainText("+3");
  expect([await stat(page, "coins"), await stat(page, "time")]).toEqual([70, 48]);
  await finishEarly(page);
  await expect(screen(page, "results")).toContainText("Level cleared!");
  await expect(action(page, "retry")).toHaveAccessibleName(/Industrial Oven.*Sharp Knife.*Secret Sauce/);

  await page.reload();
  await expect(node(page, 1)).toHaveAttribute("data-stars", "3");
  await expect(node(page, 2)).toHaveAttribute("data-stars", "1");
  await expect(node(page, 3)).toBeEnabled();
  await expect(node(page, 4)).toBeDisabled();
  expect([await stat(page, "wallet"), (await stored(page, "progress")).stock]).toEqual([220, [0, 1, 0]]);
});

test("the last level ends the campaign with one star, and has the perfect ending with three", async ({ page }) => {
  await seedProgress(page, progress(Array(18).fill(3)));
  await open(page);
  await startLevel(page, 19);
  while ((await stat(page, "stars")) < 3) await serve(page);
  await finishEarly(page);
  await startLevel(page, 20);
  await serve(page);
  await finishEarly(page);
  await expect(page.locator("[data-ending=campaign]")).toBeVisible();
  await expect(action(page, "next")).toContainText("Taquería Sol");

  await press(action(page, "retry"));
  await untilCooking(page);
  await serve(page, { orders: 14 });
  await finishEarly(page);
  await expect(page.locator("[data-ending=perfect]")).toBeVisible();
  await press(page.locator("main [data-go=map]"));
  await expect(page.locator('[data-level][data-stars="3"]')).toHaveCount(20);
});

test("a round played in the browser has the same outcome in chefdash replay @smoke", async ({ page }) => {
  await seedProgress(page, progress([3, 3], { stock: [0, 0, 1] }));
  await open(page);
  await startLevel(page, 3);
  await serve(page, { orders: 2, pace: 170 });
  await makeMistake(page);
  await serve(page, { pace: 90 });
  await runOut(page);
  const [download] = await Promise.all([page.waitForEvent("download"), press(action(page, "download"))]);
  const outcome = JSON.parse(execFileSync(binary, ["replay", await download.path(), "--json"]));
  expect(outcome).toEqual({ orders: 3, mistakes: 1, coins: 140, stars: 2, best_combo: 2, duration_ms: 47_000 });
  for (const name of ["orders", "coins", "stars"]) expect(await stat(page, name)).toBe(outcome[name]);
});

test("a reload in mid-round keeps the coins and stars so far, and starts no round", async ({ page }) => {
  await open(page);
  await press(action(page, "start"));
  await untilCooking(page);
  await serve(page);
  for (const id of await ticket(page)) await tap(page, id);
  await page.reload();
  await expect(node(page, 1)).toHaveAttribute("data-stars", "2");
  expect(await stat(page, "wallet")).toBe(225);
});

test("Restart names the upgrades that it takes again, and a round with no serve offers no next level", async ({ page }) => {
  await seedProgress(page, progress([1], { stock: [0, 0, 2] }));
  await open(page);
  await startLevel(page, 2);
  await press(action(page, "pause"));
  await expect(action(page, "retry")).toHaveAccessibleName(/Secret Sauce/);
  await press(action(page, "retry"));
  await expect(screen(page, "kitchen")).toHaveAttribute("data-phase", "countdown");
  await untilCooking(page);
  await runOut(page);
  expect(await stat(page, "stars")).toBe(0);
  await expect(action(page, "next")).toHaveCount(0);
});

test("past the target and with the crown won, the best round is the thing to beat", async ({ page }) => {
  const save = progress([3]);
  save.records[0].crown = true;
  save.records[0].bests = [{ class: "plain", orders: 4, last_serve_ms: 30_000, coins: 250 }];
  await seedProgress(page, save);
  await open(page);
  await startLevel(page, 1);
  await serve(page, { orders: 2 });
  await expect(page.locator(".goal")).toHaveText("1 to next star");
  for (const id of await ticket(page)) await tap(page, id);
  await expect(page.locator(".flash")).toContainText("Three stars!");
  await expect(page.locator(".goal")).toHaveText("Best: 4");
  await wait(page, 832);
  await serve(page, { orders: 2 });
  await expect(page.locator(".goal")).toHaveText("New best!");
  await finishEarly(page);
  await expect(screen(page, "results")).toContainText("New personal best!");
});

test("the next level stays in view when the phone is turned", async ({ page }) => {
  await open(page, "#/map");
  await expect(node(page, 1)).toBeInViewport({ ratio: 1 });
  await page.setViewportSize({ width: 844, height: 390 });
  await expect(node(page, 1)).toBeInViewport({ ratio: 1 });
});

test("the map opens at the next level, and its card says what the level asks @both", async ({ page }) => {
  await seedProgress(page, progress(Array(13).fill(2), { wallet: 60 }));
  await open(page, "#/map");
  await expect(page.locator("[data-level]")).toHaveCount(20);
  await expect(node(page, 14)).toBeInViewport({ ratio: 1 });
  await press(node(page, 14));
  const card = page.getByRole("dialog", { name: "Kitchen Arcade Expo 14" });
  await expect(card).toContainText(/42\ss.*1 order.*5 orders.*11 orders/);
  await expect(card).toContainText("usually take the Industrial Oven");

  await press(card.locator("[data-buy=oven]"));
  await expect(card.locator("[data-equip=oven]")).toBeChecked();
  await card.locator("[data-buy=knife]").dispatchEvent("click");
  expect(await stored(page, "progress")).toMatchObject({ wallet: 10, stock: [1, 0, 0] });

  await page.goBack();
  await expect(card).toHaveCount(0);
  await press(node(page, 13));
  await expect(page.getByRole("dialog")).not.toContainText("usually take");
});

test("a level that does not exist selects level 1, and a locked one does not open", async ({ page }) => {
  await open(page, "#/map/99");
  const card = page.getByRole("dialog", { name: "Burger Station" });
  await expect(card.getByText("1 order", { exact: true }), "two stars share it").toHaveCount(1);
  await go(page, "#/map/2");
  await expect(await toast(page)).toContainText("Earn a star");
  await expect(page.getByRole("dialog")).toHaveCount(0);
  await go(page, "#/kitchen");
  await expect(page).toHaveURL(/#\/map$/);
  expect(await tiles(page)).toEqual([]);
});

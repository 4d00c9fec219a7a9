import {
  action, finishEarly, makeMistake, open, press, runOut, screen, serve, startLevel, stat, tap, ticket, untilCooking, visit, wait,
} from "../drivers/player.js";
import { progress, seedProgress } from "../drivers/saves.js";
import { watchToEnd } from "../drivers/screens.js";
import { MOTION, expect, test } from "../drivers/test.js";

test.use(MOTION);

test("the coach names a slow food, and one tap starts a drill that changes nothing", async ({ page }) => {
  await seedProgress(page, progress([3]));
  await open(page);
  await startLevel(page, 1);
  await serve(page, { pace: 300 });
  await finishEarly(page);
  await expect(page.locator("[data-coach]"), "one order is too little to judge by").toHaveCount(0);

  await press(action(page, "retry"));
  await untilCooking(page);
  for (let order = 0; order < 8; order += 1) {
    for (const id of await ticket(page)) {
      await wait(page, id === "cheese" ? 800 : 300);
      await tap(page, id);
    }
    await wait(page, 832);
  }
  await finishEarly(page);
  await expect(page.locator(".order-bars > *")).toHaveCount(8);
  await expect(page.locator("[data-coach=cheese]")).toContainText("Cheese");
  const wallet = await stat(page, "wallet");

  await press(action(page, "drill"));
  await untilCooking(page);
  expect(await stat(page, "time")).toBe(20);
  expect(await ticket(page)).toContain("cheese");
  await serve(page);
  await runOut(page);
  await expect(screen(page, "results")).toContainText("Drill done!");
  await visit(page, "profile");
  expect(await stat(page, "wallet")).toBe(wallet);
  await expect(page.locator("main > :nth-child(2) figcaption")).toHaveText([/Speed\d+%/, /Accuracy100%/]);
});

test("serves are graded, and the streak heats the kitchen until a mistake", async ({ page }) => {
  await seedProgress(page, progress([3]));
  await open(page);
  await startLevel(page, 1);
  for (const [delay, grade] of [[4500, "slow"], [0, "perfect"]]) {
    await wait(page, delay);
    for (const id of await ticket(page)) await tap(page, id);
    await wait(page, 100);
    await expect(page.locator(".flash")).toHaveAttribute("data-grade", grade);
    await wait(page, 732);
  }
  for (const [orders, heat] of [[2, 0], [1, 1], [5, 2], [10, 3]]) {
    await serve(page, { orders });
    await expect(page.locator(".heat")).toHaveAttribute("data-heat", String(heat));
  }
  expect([await stat(page, "streak"), await stat(page, "combo")]).toEqual([20, 5]);
  const running = () => page.locator(".heat, .heat-frame").evaluateAll((parts) => parts.flatMap((part) => part.getAnimations({ subtree: true })).length);
  await expect.poll(running, "nothing of the heat keeps moving or blinks").toBe(0);
  await makeMistake(page);
  await expect(page.locator(".heat-frame")).toHaveAttribute("data-heat", "0");
});

test("a regular is just ahead on a level's card, and can be watched and raced", async ({ page }) => {
  await seedProgress(page, progress([3]));
  await open(page, "#/map/2");
  const rival = page.locator("[data-rival]").first();
  await expect(rival).toContainText("Simulated");
  await expect(page.locator(".regulars [data-rank]")).toHaveCount(0);
  const orders = Number(/(\d+) order/.exec(await rival.textContent())[1]);
  await press(rival);
  await press(action(page, "watch"));
  await watchToEnd(page);
  expect(await stat(page, "orders")).toBe(orders);

  await startLevel(page, 2);
  await serve(page);
  await finishEarly(page);
  await press(rival);
  await press(action(page, "race"));
  await untilCooking(page);
  await finishEarly(page);
  await page.reload();
  await expect(page.locator(".headline")).toContainText("(simulated) wins");
  await expect(screen(page, "results")).not.toContainText("Send it back");
});

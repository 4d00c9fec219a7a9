import { cookUntil } from "../drivers/keys-and-pad.js";
import {
  action, finishEarly, open, press, screen, serve, startLevel, untilCooking, untilResults, visit, wait,
} from "../drivers/player.js";
import { progress, seedProgress } from "../drivers/saves.js";
import { offered, play } from "../drivers/screens.js";
import { expect, test } from "../drivers/test.js";

test("Play and Next name what comes, and go straight to a second dish, a Line and a boss", async ({ page }) => {
  await open(page);
  await play(page);
  const met = [];
  for (const name of ["Green Diner", "Guest stop", "Bacon & Grill", "Guest stop", "Extra Greens", "Level 5", "Guest stop"]) {
    await expect(action(page, "next")).toContainText(name);
    await press(action(page, "next"));
    await untilCooking(page);
    met.push(await screen(page, "kitchen").evaluate(({ dataset }) => [dataset.dish, dataset.seats, dataset.attack].join(" ").trim()));
    await serve(page);
    await finishEarly(page);
  }
  expect(met).toEqual(["burger", "pancakes", "burger", "noodles 2", "burger", "burger", "tacos  fire"]);
  await visit(page, "home");
  await expect(action(page, "start")).toContainText("Level 6 · The Market Opens");
  await press(action(page, "start"));
  await expect(screen(page, "kitchen")).toContainText("The Market Opens");
});

test("a guest stop has a card on the campaign's map, and the next level is open without it", async ({ page }) => {
  await seedProgress(page, progress([1, 1]));
  await open(page, "#/map");
  const stop = (id) => page.locator(`[data-guest-stop="${id}"]`);
  await expect(stop(1)).toBeFocused();
  await expect(stop(2)).toBeDisabled();
  await expect(page.locator('[data-level="3"]')).toBeEnabled();
  await press(stop(1));
  await expect(page.getByRole("dialog", { name: "Pancake Pop-up" })).toBeVisible();
  await play(page);
  await press(page.locator("main [data-go=map]"));
  await expect(page).toHaveURL(/#\/map$/);
  await expect(stop(1)).toHaveAttribute("data-stars", "1");
});

test("a new player is shown the crown in their very first round, and how far it was", async ({ page }) => {
  await open(page);
  await press(action(page, "start"));
  await untilCooking(page);
  await serve(page, { orders: 4 });
  await expect(page.locator(".goal")).toHaveText("12 to the crown");
  await finishEarly(page);
  await expect(page.locator("[data-crown-gap]")).toHaveText("12 orders short of the crown");
});

test("Next stays on a small phone's screen, however much the round has won", async ({ page }) => {
  await page.setViewportSize({ width: 320, height: 568 });
  await seedProgress(page, progress(Array(19).fill(3)));
  await open(page);
  await startLevel(page, 20);
  await serve(page, { orders: 26 });
  await finishEarly(page);
  const kinds = await page.locator("[data-news]").evaluateAll((all) => all.map((one) => one.dataset.news));
  expect(kinds).toEqual(expect.arrayContaining(["crown", "flag", "trophy"]));
  await expect(action(page, "next")).toBeInViewport({ ratio: 1 });
});

test("after a Sunday's Daily, Share is the big button and its text has the knockout's time", async ({ page }) => {
  await open(page, "#/daily", { time: new Date("2027-01-10T12:00:00") });
  await press(action(page, "start"));
  await untilCooking(page);
  await cookUntil(page, "over", { pace: 100 });
  await wait(page, 2900);
  await untilResults(page);
  await expect(page.locator(".actions .big")).toHaveAttribute("data-action", "share");
  const [time] = /[\d.]+\ss/.exec(await page.locator(".headline").textContent());
  expect(await offered(page, action(page, "share"))).toContain(`🥊 ${time}`);
});

test("keep stocked folds the upgrades away, buys them for each round, and is remembered", async ({ page }) => {
  await seedProgress(page, progress([3], { wallet: 500 }));
  await open(page, "#/map/2");
  await expect(action(page, "keep-stocked")).not.toBeChecked();
  await press(action(page, "keep-stocked"));
  await expect(page.locator("[data-buy=oven]")).toBeHidden();
  await page.reload();
  await expect(action(page, "keep-stocked")).toBeChecked();
  await expect(action(page, "start")).toHaveAccessibleName(/Industrial Oven.*Sharp Knife.*Secret Sauce/);
  await play(page);
  await expect(page.locator("[data-stat=wallet]")).toHaveAttribute("data-value", String(500 - 120 + 70));
});

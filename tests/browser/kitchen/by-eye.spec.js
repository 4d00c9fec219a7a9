import { look, serveByEye, touch, untilClear } from "../drivers/by-eye.js";
import { DISHES, addPack, drafts, enter, finishWon, level, pack, tourProgress } from "../drivers/packs.js";
import {
  action, finishEarly, open, phase, press, screen, serve, startLevel, stat, ticket, untilCooking, wait, waitOutGuard,
} from "../drivers/player.js";
import { sampleFile } from "../drivers/samples.js";
import { progress, seedLibrary, seedProgress } from "../drivers/saves.js";
import { start } from "../drivers/screens.js";
import { MOTION, expect, test } from "../drivers/test.js";
import { FOODS } from "../drivers/tile-recognition.js";

test.use(MOTION);

const PANTRY = Object.values(FOODS).flat();
const foodsOf = (taps) => taps.map(({ food }) => food);
/** A level whose one recipe has each of its ingredients. */
const tasting = (ingredients, fields) => level({ ingredients, recipes: [ingredients], ...fields });

test("a new player wins the first level by eye @both", async ({ page }) => {
  await open(page);
  await start(page);
  await serveByEye(page, { orders: 3 });
  await finishEarly(page);
  expect(await stat(page, "stars")).toBe(3);
});

test("the campaign's last level is played by eye @both", async ({ page }) => {
  await seedProgress(page, progress(Array(19).fill(1)));
  await open(page);
  await startLevel(page, 20);
  const [{ tiles }] = await serveByEye(page);
  expect(foodsOf(tiles).sort()).toEqual(FOODS.burger.toSorted());
});

test("the Daily is played by eye, on a day when it visits a restaurant", async ({ page }) => {
  await open(page, "#/daily", { time: new Date("2027-01-04T12:00:00") });
  await start(page);
  await expect(screen(page, "kitchen")).toHaveAttribute("data-dish", "tacos");
  await serveByEye(page);
  expect(await stat(page, "orders")).toBe(1);
});

test("the Daily is played by eye", async ({ page }) => {
  await open(page, "#/daily");
  await start(page);
  await serveByEye(page);
  expect(await stat(page, "orders")).toBe(1);
});

test("Rush is played by eye until its eighth ingredient is served", async ({ page }) => {
  test.slow();
  await open(page, "#/rush");
  await start(page);
  const used = new Set();
  while (used.size < 8) {
    // Looking is slow, so only an order with a food that has not been found yet is built by eye.
    if ((await ticket(page)).every((food) => used.has(food))) await serve(page);
    else for (const food of foodsOf(await serveByEye(page))) used.add(food);
    if ((await phase(page)) !== "choosing") continue;
    // An offer ignores a tap that may have been meant for the grid.
    await waitOutGuard(page);
    await press(page.locator("[data-perk]").first());
    await untilCooking(page);
  }
  expect(await stat(page, "orders")).toBeGreaterThan(16);
});

test("a challenge is played by eye", async ({ page }) => {
  await open(page, new URL(sampleFile("formats/challenge-1.link")).hash);
  await start(page);
  await serveByEye(page);
  expect(await stat(page, "orders")).toBe(1);
});

test("the editor's Test is played by eye", async ({ page }) => {
  const foods = ["cone", "nori", "waffle"];
  await seedLibrary(page, drafts(pack({ levels: [tasting(foods)] })));
  await open(page, "#/editor/d1/1");
  await press(action(page, "try"));
  await untilCooking(page);
  expect(foodsOf(await serveByEye(page))).toEqual(foods);
});

test("every restaurant of the Tour is played by eye", async ({ page }) => {
  await seedProgress(page, tourProgress(6));
  await open(page);
  for (const dish of DISHES) {
    await startLevel(page, 1, `tour-${dish}`);
    expect(FOODS[dish]).toContain((await serveByEye(page))[0].food);
    await finishEarly(page);
  }
});

test("a Line level is won by eye @both", async ({ page }) => {
  await seedProgress(page, tourProgress(6));
  await open(page);
  await startLevel(page, 3, "tour-noodles");
  await serveByEye(page, { orders: 10 });
  await finishWon(page);
});

test("a boss is knocked out by eye", async ({ page }) => {
  await seedProgress(page, tourProgress(6));
  await open(page);
  await startLevel(page, 8, "tour-tacos");
  await serveByEye(page, { orders: 8 });
  await expect(page.locator(".knockout")).toBeVisible();
});

test("a Food Truck shift is cleared by eye", async ({ page }) => {
  await open(page, "#/truck");
  await start(page);
  await serveByEye(page, { orders: 14 });
  await expect(page.getByRole("heading", { name: "Shift 1 cleared!" })).toBeVisible();
});

test("every food of every dish is found by eye in a player's pack", async ({ page }) => {
  expect(PANTRY).toHaveLength(56);
  const menus = Object.values(FOODS);
  const id = await addPack(page, menus.map((foods) => tasting(foods)));
  for (const [index, foods] of menus.entries()) {
    await startLevel(page, index + 1, id);
    expect(foodsOf(await serveByEye(page))).toEqual(foods);
    await finishEarly(page);
  }
});

for (const [sizes, tag] of [[[2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12], ""], [[2, 7, 12], " @desktop"]]) {
  test(`grids of ${sizes.join(", ")} tiles are played by eye${tag}`, async ({ page }) => {
    // A look reads every tile, so a short recipe is enough.
    const levels = sizes.map((size) => PANTRY.slice(size * 3, size * 4)).map((foods) => tasting(foods, { recipes: [foods.slice(-3)] }));
    const id = await addPack(page, levels);
    for (const [index, { ingredients }] of levels.entries()) {
      await startLevel(page, index + 1, id);
      for (const { tiles } of await serveByEye(page)) expect(foodsOf(tiles).sort()).toEqual(ingredients.toSorted());
      await finishEarly(page);
    }
  });
}

/** Each twist's numbers, and what shows that it is in play once an order has its first layer. */
const TWISTS = {
  requests: [{ percent: 100 }, ".request"],
  spoiled: [true, "[data-spoiled]"],
  vip: [{ every: 1, ms_per_layer: 2000 }, ".gauge.fuse"],
  timing: [{ ingredient: "beef", cook_ms: 600, window_ms: 600 }, ".gauge.pan"],
  memory: [{ after_layers: 1 }, "[data-action=peek]"],
  boss: [{ mistake_ms: 5000 }, "svg:has(> use[href^='#guest-boss'])"],
};

for (const [twist, [numbers, sign]] of Object.entries(TWISTS)) {
  test(`the ${twist} twist is played by eye`, async ({ page }) => {
    await enter(page, tasting(["tortilla", "beef", "salsa"], { twists: { [twist]: numbers } }));
    await untilClear(page);
    await touch(page, (await look(page)).find(({ food, spoiled }) => food === "tortilla" && !spoiled));
    await wait(page, 96);
    await expect(page.locator(sign).first()).toBeVisible();
    await serveByEye(page);
  });
}

test("a spoiled tile looks like no other, and is the one that costs a mistake @both", async ({ page }) => {
  await enter(page, tasting(FOODS.sushi.slice(0, 4), { twists: { spoiled: true } }));
  await untilClear(page);
  const seen = await look(page);
  const rotten = seen.filter(({ spoiled }) => spoiled);
  expect(rotten).toHaveLength(1);
  expect(foodsOf(seen).filter((food) => food === rotten[0].food)).toHaveLength(2);
  await touch(page, rotten[0]);
  expect(await phase(page)).toBe("mistake");
  await expect(page.locator("#announcer")).toContainText("Spoiled!");
});

test("the player stops at a tile that is blank, half hidden, or under another food's picture", async ({ page }) => {
  await enter(page, tasting(FOODS.burger.slice(0, 3)));
  const style = (food, change) =>
    page.locator(`.grid svg:has(use[href='#tile-${food}'])`).evaluate((picture, change) => Object.assign(picture.style, change), change);
  await style("cheese", { visibility: "hidden" });
  await expect(serveByEye(page)).rejects.toThrow(/the tile at \d+,\d+ is blank/);
  await style("cheese", { visibility: "", clipPath: "inset(0 50% 0 0)" });
  await expect(serveByEye(page)).rejects.toThrow(/the tile at \d+,\d+ shows no food/);
  await style("cheese", { clipPath: "" });
  await page.evaluate(() => {
    const [bun, patty] = ["bun", "patty"].map((food) => document.querySelector(`.grid use[href='#tile-${food}']`));
    bun.setAttribute("href", "#tile-patty");
    patty.setAttribute("href", "#tile-bun");
  });
  await expect(serveByEye(page)).rejects.toThrow(/shows bun, but gave patty/);
});

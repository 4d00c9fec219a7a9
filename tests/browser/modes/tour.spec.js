import fs from "node:fs";
import { DISHES, finishWon, tourProgress, untilCached } from "../drivers/packs.js";
import { action, go, open, phase, press, screen, serve, startLevel, stat, tap, ticket, toast, wait } from "../drivers/player.js";
import { stored } from "../drivers/records.js";
import { progress, seedProgress } from "../drivers/saves.js";
import { test } from "../drivers/static-host.js";
import { expect } from "../drivers/test.js";

const levelOf = (dish, id) =>
  JSON.parse(fs.readFileSync(new URL(`../../../crates/rules/tour/${dish}.json`, import.meta.url))).levels[id - 1];
const postcard = (page, dish) => page.locator(`[data-restaurant=${dish}]`);
const filesOf = (dish) => [`art/${dish}.svg`, `art/maps/${dish}.svg`, `art/scenes/${dish}.svg`, `tour/${dish}.json`];

/** The files of the Tour and the editor that the page has asked for, as they come. */
function lazyRequests(page) {
  const lazy = new RegExp(`/a/\\w+/(.*(${DISHES.join("|")}|editor).*)`);
  const asked = new Set();
  page.on("request", (request) => asked.add(lazy.exec(request.url())?.[1]));
  return () => [...asked].filter(Boolean).sort();
}

async function enter(page, dish, id = 1) {
  await seedProgress(page, tourProgress(6));
  await open(page);
  await startLevel(page, id, `tour-${dish}`);
  return levelOf(dish, id);
}

/** Serves until the target is met, and checks the three stars in the save. */
async function win(page, dish, { id, target }) {
  await serve(page, { orders: target });
  await finishWon(page);
  const { records } = await stored(page, "progress");
  expect(records.find((record) => record.pack === `tour-${dish}` && record.level === id).stars).toBe(3);
}

test("below 15 stars the Tour is locked, says why, and downloads nothing", async ({ page }) => {
  const asked = lazyRequests(page);
  await seedProgress(page, progress([3, 3, 3, 3, 2]));
  await open(page, "#/tour");
  await expect(postcard(page, "tacos")).toContainText("Opens at 15 campaign stars. You have 14.");
  await expect(postcard(page, "sushi")).toContainText(/Opens when you beat .+, at Taquería Sol/);
  await expect(page.locator("[data-restaurant] a")).toHaveCount(0);
  expect(asked()).toEqual([]);

  await go(page, "#/map/tour-tacos/1");
  await expect(await toast(page)).toContainText("15 campaign stars");
  await expect(page.locator("dialog")).toHaveCount(0);
});

test("the hub, and nothing before it, downloads the open restaurants and no others", async ({ page }) => {
  const asked = lazyRequests(page);
  await seedProgress(page, tourProgress(1));
  await open(page);
  for (const name of ["map", "packs"]) {
    await go(page, `#/${name}`);
    await expect(screen(page, name)).toBeVisible();
  }
  expect(asked()).toEqual([]);

  await go(page, "#/tour");
  await expect.poll(asked).toEqual([...filesOf("tacos"), ...filesOf("sushi")].filter((file) => !file.includes("maps/")).sort());
  await expect(postcard(page, "tacos")).toContainText("8 of 24 stars");
  await press(postcard(page, "sushi").getByRole("link"));
  await expect(page.locator("[data-level]")).toHaveCount(8);
});

test("a ticket has a note exactly when its order differs from the menu's recipe", async ({ page }) => {
  await page.addInitScript(() => (Math.random = () => 0.25));
  const level = await enter(page, "tacos");
  // With the random numbers pinned, a request comes well before the clock runs out.
  for (let notes = 0; notes === 0; await serve(page)) {
    const name = await page.locator(".ticket h2 bdi").textContent();
    const { layers } = level.recipes.find((recipe) => recipe.name.en === name);
    notes = Math.abs((await ticket(page)).length - layers.length);
    await expect(page.locator(".request")).toHaveCount(notes);
  }
});

test("a VIP's fuse shows until they walk out", async ({ page }) => {
  const level = await enter(page, "pizza");
  const { every, ms_per_layer } = level.twists.vip;
  await expect(page.locator(".gauge.fuse")).toBeHidden();
  await serve(page, { orders: every - 1 });
  await expect(page.locator(".gauge.fuse")).toBeVisible();
  await wait(page, (await ticket(page)).length * ms_per_layer + 900);
  await expect(page.locator(".gauge.fuse")).toBeHidden();
  expect([await stat(page, "orders"), await stat(page, "combo")]).toEqual([every - 1, 1]);
});

test("the pan shows when a pancake is ready, and a raw one is a mistake", async ({ page }) => {
  const level = await enter(page, "pancakes");
  const { ingredient, cook_ms } = level.twists.timing;
  await expect(page.locator(".gauge.pan:not([data-ready])")).toBeVisible();
  await tap(page, ingredient);
  expect(await phase(page)).toBe("mistake");
  await wait(page, 832);
  await wait(page, cook_ms + 50);
  await expect(page.locator(".gauge.pan[data-ready]")).toBeVisible();
});

test("with the memory twist the ticket fades, and a peek costs a second", async ({ page }) => {
  const level = await enter(page, "icecream");
  const order = await ticket(page);
  for (const id of order.slice(0, level.twists.memory.after_layers)) await tap(page, id);
  await expect(page.locator("[data-faded]")).toHaveCount(1);
  await expect(page.locator("[data-ticket] [data-layer] svg").last()).toBeHidden();
  const before = await stat(page, "time");
  await press(action(page, "peek"));
  await expect(page.locator("[data-faded]")).toHaveCount(0);
  expect(await stat(page, "time")).toBe(before - 1);
});

test.describe("offline", () => {
  test.use({ serviceWorkers: "allow" });

  test("a restaurant that was seen on the hub is won offline", async ({ page, host }) => {
    const { url } = host.put("games/chefdash/");
    await seedProgress(page, tourProgress(0));
    await page.goto(`${url}#/tour`);
    await untilCached(page, filesOf("tacos"));
    host.online = false;
    await page.clock.install();
    await page.clock.pauseAt(Date.now() + 60_000);
    await page.reload();
    await expect(page.locator(".postcard .dish")).toHaveCount(1);
    await startLevel(page, 1, "tour-tacos");
    await win(page, "tacos", levelOf("tacos", 1));
  });
});

import fs from "node:fs";
import { audit } from "./audit.js";
import { expect } from "./fixtures.js";
import { DISHES, finishWon, traveller, untilCached } from "./pack-maker.js";
import {
  action, go, open, phase, press, progress, screen, seed, serve, stack, startLevel, stat, stored, tap, ticket,
  toast, wait,
} from "./player.js";
import { test } from "./static-host.js";

const levelOf = (dish, id) =>
  JSON.parse(fs.readFileSync(new URL(`../../crates/rules/tour/${dish}.json`, import.meta.url))).levels[id - 1];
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
  await seed(page, "progress", traveller(6));
  await open(page);
  await startLevel(page, id, `tour-${dish}`);
  return levelOf(dish, id);
}

/** Serves until the target is met, and checks the three stars in the save. */
async function win(page, dish, { id, target }, serveOne = () => serve(page)) {
  for (let left = target - (await stat(page, "orders")); left > 0; left -= 1) await serveOne();
  await finishWon(page);
  const { records } = await stored(page, "progress");
  expect(records.find((own) => own.pack === `tour-${dish}` && own.level === id).stars).toBe(3);
}

test("below 15 stars the Tour is locked, says why, and downloads nothing", async ({ page }) => {
  const asked = lazyRequests(page);
  await seed(page, "progress", progress([3, 3, 3, 3, 2]));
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
  await seed(page, "progress", traveller(1));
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

test("requests: cooking the menu's recipe is a mistake, and the level is won", async ({ page }) => {
  await page.addInitScript(() => (Math.random = () => 0.25));
  const level = await enter(page, "tacos");
  // With chance pinned, the first request that changes the middle of a recipe comes in time.
  let taps;
  while (!taps) {
    const [name, asked] = [await page.locator(".ticket h2 bdi").textContent(), await ticket(page)];
    const { layers } = level.recipes.find((own) => own.name.en === name);
    await expect(page.locator(".request")).toHaveCount(Math.abs(asked.length - layers.length));
    const differs = layers.findIndex((id, index) => index < asked.length && id !== asked[index]);
    if (differs < 0) await serve(page);
    else taps = layers.slice(0, differs + 1);
  }
  for (const id of taps) await tap(page, id);
  expect(await phase(page)).toBe("mistake");
  await wait(page, 832);
  await win(page, "tacos", level);
});

test("spoiled: the rotten tile is a mistake, and the level is won", async ({ page }) => {
  const level = await enter(page, "sushi");
  await tap(page, "@spoiled");
  expect(await phase(page)).toBe("mistake");
  await expect(page.locator("#announcer")).toContainText("Spoiled!");
  await wait(page, 832);
  await win(page, "sushi", level);
});

test("VIP: one who is kept waiting walks out, and the level is won", async ({ page }) => {
  const level = await enter(page, "pizza");
  const { every, ms_per_layer } = level.twists.vip;
  await expect(page.locator(".gauge.fuse")).toBeHidden();
  await serve(page, { orders: every - 1 });
  await expect(page.locator(".gauge.fuse")).toBeVisible();
  await wait(page, (await ticket(page)).length * ms_per_layer + 900);
  await expect(page.locator(".gauge.fuse")).toBeHidden();
  expect([await stat(page, "orders"), await stat(page, "combo")]).toEqual([every - 1, 1]);
  await win(page, "pizza", level);
});

test("timing: a raw pancake is a mistake, and the level is won", async ({ page }) => {
  const level = await enter(page, "pancakes");
  const { ingredient, cook_ms } = level.twists.timing;
  await expect(page.locator(".gauge.pan:not([data-ready])")).toBeVisible();
  await tap(page, ingredient);
  expect(await phase(page)).toBe("mistake");
  await wait(page, 832);
  await win(page, "pancakes", level, async () => {
    for (const id of await ticket(page)) {
      if (id === ingredient) {
        await wait(page, cook_ms + 50);
        await expect(page.locator(".gauge.pan[data-ready]")).toBeVisible();
      }
      await tap(page, id);
    }
    await wait(page, 832);
  });
});

test("memory: the ticket fades, a peek costs a second, and the level is won", async ({ page }) => {
  const level = await enter(page, "icecream");
  const order = await ticket(page);
  for (const id of order.slice(0, level.twists.memory.after_layers)) await tap(page, id);
  await expect(page.locator("[data-faded]")).toHaveCount(1);
  await expect(page.locator("[data-ticket] [data-layer] svg").last()).toBeHidden();
  const before = await stat(page, "time");
  await press(action(page, "peek"));
  await expect(page.locator("[data-faded]")).toHaveCount(0);
  expect(await stat(page, "time")).toBe(before - 1);
  for (const id of order.slice((await stack(page)).length)) await tap(page, id);
  await wait(page, 832);
  await win(page, "icecream", level);
});

for (const locale of ["en-US", "es-MX"]) {
  test.describe(locale, () => {
    test.use({ locale, viewport: { width: 320, height: 568 } });

    test("the hub is accessible on a small phone", async ({ page }) => {
      await seed(page, "progress", traveller(1));
      await page.goto("./#/tour");
      await expect(page.locator(".postcard .dish")).toHaveCount(2);
      await audit(page);
    });
  });
}

test.describe("offline", () => {
  test.use({ serviceWorkers: "allow" });

  test("a restaurant that was seen on the hub is won offline", async ({ page, host }) => {
    const { url } = host.put("games/chefdash/");
    await seed(page, "progress", traveller(0));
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

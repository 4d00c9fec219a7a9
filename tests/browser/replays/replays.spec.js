import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import {
  action, finishEarly, makeMistake, open, press, screen, serve, startLevel, stat, ticket, untilCooking, visit, wait,
} from "../drivers/player.js";
import { records, stored } from "../drivers/records.js";
import { sampleFile } from "../drivers/samples.js";
import { progress, seedProgress } from "../drivers/saves.js";
import { figure, offered, play, result, start, watchToEnd } from "../drivers/screens.js";
import { binary, expect, test } from "../drivers/test.js";

const outcome = (source) => JSON.parse(execFileSync(binary, ["replay", source, "--json"], { encoding: "utf8" }));

/** Plays level 1, and serves two orders with a mistake between them. */
async function playLevel(page, pace = 160) {
  await startLevel(page, 1);
  await serve(page, { pace });
  await makeMistake(page);
  await serve(page, { pace });
  await finishEarly(page);
}

async function arrive(page, route = "", fields = {}) {
  await seedProgress(page, progress([1], fields));
  await open(page, route);
}

test("the results chart the pace, and give accuracy, time per tap and the gap to the best", async ({ page }) => {
  await arrive(page);
  await startLevel(page, 1);
  const layers = (await ticket(page)).length;
  await wait(page, 1000);
  await makeMistake(page);
  await serve(page, { pace: 400 });
  await finishEarly(page);
  await expect(figure(page, "Accuracy")).toHaveText(`${Math.floor((100 * layers) / (layers + 1))}%`);
  const perTap = parseInt(await figure(page, "Time per tap").textContent());
  // The countdown and the flash are each stepped a little past their end.
  expect(Math.abs(perTap - (1100 + 400 * layers) / (layers + 1))).toBeLessThan(40);
  await expect(page.getByRole("img", { name: /^Chart: 1 order in .* Serves at .* Mistakes at 1\.1\ss\.$/ })).toBeVisible();
  await expect(page.locator(".pace-legend li")).toHaveText(["Target: 3 orders", "This round", "Mistake"]);
  await expect(page.getByText("This is now your best to beat.")).toBeVisible();

  await startLevel(page, 1);
  await serve(page, { orders: 3 });
  await finishEarly(page);
  await expect(page.getByText("2 orders more than your best.")).toBeVisible();
  await expect(page.locator(".pace-legend li")).toHaveText(["Target: 3 orders", "Best to beat", "This round"]);
  const line = (name) => page.locator(`.pace-chart .${name}`).getAttribute("d");
  expect((await line("own")).match(/L/g)).toHaveLength(3);
  expect((await line("other")).match(/L/g)).toHaveLength(1);
});

test("watching a kept round reproduces its result and changes nothing", async ({ page }) => {
  await arrive(page);
  await playLevel(page);
  const [played, before] = [await result(page), await records(page)];
  expect(played.orders).toBe(2);
  await visit(page, "replays");
  await expect(page.getByRole("article", { name: "Burger Station" })).toContainText("2 orders");
  await press(action(page, "watch"));
  await watchToEnd(page);
  expect(await result(page)).toEqual(played);
  expect(await records(page)).toEqual(before);
});

test("a race shows lead and lag, and changes no stars, stock, wallet, bests or round in hand", async ({ page }) => {
  await arrive(page, "#/map/1", { stock: [1, 1, 3] });
  await start(page);
  const orders = [await ticket(page)];
  await serve(page, { pace: 400 });
  orders.push(await ticket(page));
  await serve(page, { pace: 400 });
  await finishEarly(page);
  await startLevel(page, 2);
  await serve(page);
  await page.reload();
  await visit(page, "replays");
  await expect(page.getByText("Round in progress")).toBeVisible();
  const before = await records(page);

  await press(action(page, "race"));
  await untilCooking(page);
  expect(await ticket(page)).toEqual(orders[0]);
  await serve(page);
  await expect(page.locator(".goal")).toHaveText(/s ahead$/);
  expect(await ticket(page)).toEqual(orders[1]);
  await wait(page, 6000);
  await expect(page.locator(".goal")).toHaveText(/s behind$/);
  await serve(page, { orders: 2 });
  await finishEarly(page);
  await expect(page.getByRole("heading", { name: "You win!" })).toBeVisible();
  await expect(page.getByRole("row", { name: /^Orders/ }).getByRole("cell")).toHaveText(["3", "2"]);
  // The race has the ghost's sauce, so a serve pays 35, at combos of 1, 2 and 3.
  expect(await stat(page, "coins")).toBe(210);
  expect(await records(page)).toEqual(before);
});

test("a downloaded round and its link give the page's outcome in chefdash replay", async ({ page }, info) => {
  await arrive(page);
  await playLevel(page);
  const { orders, coins, combo } = await result(page);
  const file = info.outputPath("round.json");
  const [download] = await Promise.all([page.waitForEvent("download"), press(action(page, "download"))]);
  expect(download.suggestedFilename()).toBe("chefdash-campaign-1.json");
  await download.saveAs(file);
  expect(JSON.parse(readFileSync(file, "utf8"))).toMatchObject({ format: 1, pack: "campaign", level: 1 });
  expect(outcome(file)).toMatchObject({ orders, coins, best_combo: combo, mistakes: 1, stars: 2 });

  await visit(page, "replays");
  expect(outcome(await offered(page, action(page, "challenge")))).toEqual(outcome(file));
  await page.getByLabel("Pick a file").setInputFiles(file);
  await expect(screen(page, "challenge")).toContainText("A mystery chef challenges you!");
  await expect(figure(page, "Coins")).toHaveText(coins.toLocaleString("en"));
});

test("hundreds of bests are shown a page at a time, by mode", async ({ page }) => {
  await open(page, "#/daily");
  await play(page);
  const history = await stored(page, "history");
  const bests = Array.from({ length: 301 }, (_, index) => ({ ...history.bests[0], level: index + 1, day: index + 1 }));
  await records(page, { history: JSON.stringify({ ...history, bests }) });
  await visit(page, "daily");
  await press(page.locator("[data-go=replays]"));
  await expect(page.getByRole("article")).toHaveCount(1);
  await press(page.getByRole("button", { name: "Daily", exact: true }));
  await expect(page.getByRole("article")).toHaveCount(6);
  await expect(page.getByRole("article").first()).toContainText("Oct 28");
  await press(page.getByRole("button", { name: "Next page" }));
  await expect(page.locator(".pager")).toHaveText("Page 2 of 51");
  await expect(page.getByRole("article").first()).toContainText("Oct 22");
  await press(page.getByRole("button", { name: "Campaign" }));
  await expect(page.getByText("Play a round and it is kept here")).toBeVisible();
});

test("a fault in what is pasted is named, and the text stays", async ({ page }, info) => {
  await open(page, "#/replays");
  const box = page.getByRole("textbox");
  for (const [text, cause] of [
    ['{"format":1,"pack":"campaign","level":1,"seed":7,"taps":[[5,"bacon"]]}', /taps\[0\]\[1\].*bacon/],
    [sampleFile("formats/challenge-1.link").trim().slice(0, -9), /cut short/],
  ]) {
    await box.fill(text);
    await press(action(page, "open"));
    await expect(page.getByRole("alert")).toHaveText(cause);
    await expect(box).toHaveValue(text);
  }
  const huge = info.outputPath("huge.json");
  writeFileSync(huge, Buffer.alloc(3 << 20, "{"));
  await page.getByLabel("Pick a file").setInputFiles(huge);
  await expect(page.getByRole("alert")).toHaveText(/1 MiB/);
});

test("a pack's file leads to its preview", async ({ page }) => {
  await open(page, "#/replays");
  const buffer = Buffer.from(sampleFile("formats/pack-1.json"));
  const { name } = JSON.parse(buffer);
  await page.getByLabel("Pick a file").setInputFiles({ name: "pack.json", mimeType: "application/json", buffer });
  await expect(page.getByRole("heading", { name: name.en ?? name }).first()).toBeVisible();
});

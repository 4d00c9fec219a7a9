import { expect, test } from "./fixtures.js";
import { dialog, fixture, newTab, pasteSave, wallet } from "./keeper.js";
import {
  action, button, finishEarly, open, press, progress, screen, seed, serve, slip, startLevel, stat, stored,
  untilCooking, untilResults, visit, wait,
} from "./player.js";

const notice = (page, text) => page.getByRole("alert").filter({ hasText: text });
const raw = (page, key) => page.evaluate((key) => localStorage.getItem(`chefdash.${key}`), key);

async function playLevel(page, level, orders) {
  await startLevel(page, level);
  await serve(page, { orders });
  await finishEarly(page);
  await visit(page, "shop");
}

/** Fills the browser's real quota to the last character, as another page of the origin might. */
const fillStorage = (page) =>
  page.evaluate(() => {
    let filler = "";
    for (let more = 1 << 23; more >= 1; more /= 2) {
      try {
        localStorage.setItem("other", filler + "x".repeat(more));
        filler += "x".repeat(more);
      } catch {
        // Too much: try half.
      }
    }
  });

async function exportFromNotice(page) {
  await press(button(page.getByRole("complementary"), "Export"));
  return dialog(page).getByRole("textbox").inputValue();
}

async function coinsIn(browser, text) {
  const other = await browser.newPage();
  await open(other, "#/settings");
  await pasteSave(other, text);
  await press(button(other, "Replace my save"));
  const coins = (await stored(other, "progress")).wallet;
  await other.close();
  return coins;
}

test("with storage blocked the game plays, says so, and exports what was earned", async ({ page, browser }) => {
  await page.addInitScript(() =>
    Object.defineProperty(window, "localStorage", {
      get() {
        throw new DOMException("Access is denied", "SecurityError");
      },
    }),
  );
  await open(page);
  await expect(notice(page, "not being saved")).toBeVisible();
  await playLevel(page, 1, 1);
  await playLevel(page, 2, 1);
  expect(await coinsIn(browser, await exportFromNotice(page))).toBe(200);
});

test("with storage full the game plays, exports, and saves again once there is room", async ({ page, browser }) => {
  await seed(page, "progress", progress([1]));
  await open(page);
  await fillStorage(page);
  await page.reload();
  await playLevel(page, 2, 2);
  await expect(notice(page, "not being saved")).toBeVisible();
  expect(await coinsIn(browser, await exportFromNotice(page))).toBe(225);

  await visit(page, "settings");
  await pasteSave(page, fixture("save/export-1.txt"));
  await press(button(page, "Replace my save"));
  await expect(notice(page, "Nothing was changed")).toContainText("storage is full");
  expect(await stored(page, "progress")).toEqual(progress([1]));

  await page.evaluate(() => localStorage.removeItem("other"));
  await visit(page, "shop");
  await press(page.locator("[data-buy=knife]"));
  await expect(notice(page, "not being saved")).toBeHidden();
  await page.reload();
  await expect(wallet(page)).toHaveText("195");
});

test("with storage full, replays give way to progress", async ({ page }) => {
  const history = JSON.parse(fixture("save/history-1.json"));
  await seed(page, "history", { ...history, latest: Array(4).fill(history.latest).flat() });
  await seed(page, "progress", progress([1]));
  await open(page);
  await fillStorage(page);
  await playLevel(page, 2, 2);
  await expect(notice(page, "not being saved")).toBeHidden();
  expect((await stored(page, "progress")).wallet).toBe(225);
  expect((await stored(page, "history")).latest.length).toBeLessThan(20);
});

test("a damaged save loads its last good copy, and the damaged text is kept", async ({ page }) => {
  await open(page);
  await playLevel(page, 1, 2);
  const damaged = (await raw(page, "progress")).slice(0, 80);
  await page.evaluate((text) => localStorage.setItem("chefdash.progress", text), damaged);
  await page.reload();
  await expect(notice(page, "last good copy")).toBeVisible();
  await expect(wallet(page)).toHaveText("225");
  await playLevel(page, 2, 1);
  expect(await raw(page, "progress.damaged.1")).toBe(damaged);
});

test("a newer save is left untouched by play and by a reset", async ({ page }) => {
  await seed(page, "progress", { format: 2, gems: 9 });
  await open(page);
  await expect(notice(page, "newer ChefDash")).toBeVisible();
  await playLevel(page, 1, 1);
  await visit(page, "settings");
  await press(button(page, "Reset progress"));
  await press(button(dialog(page), "Reset progress"));
  await expect(page.getByRole("status").filter({ hasText: "Nothing was changed" })).toBeAttached();
  expect(await page.evaluate(() => ({ ...localStorage }))).toEqual({ "chefdash.progress": '{"format":2,"gems":9}' });
});

test("persistent storage is asked for once there is something to keep", async ({ page }) => {
  await page.addInitScript(() => {
    window.asked = 0;
    navigator.storage.persist = async () => Boolean((window.asked += 1));
  });
  await open(page);
  expect(await page.evaluate(() => window.asked)).toBe(0);
  await playLevel(page, 1, 1);
  await playLevel(page, 1, 1);
  expect(await page.evaluate(() => window.asked)).toBe(1);
});

test("two tabs that buy and play in turn undo nothing", async ({ page, context }) => {
  await open(page, "#/shop");
  const second = await newTab(context, "#/shop");
  await press(second.locator("[data-buy=oven]"));
  await expect(wallet(page)).toHaveText("100");
  await startLevel(page, 1);
  await serve(page);
  await expect(wallet(second)).toHaveText("125");
  await press(second.locator("[data-buy=knife]"));
  await expect.poll(async () => (await stored(page, "progress")).wallet).toBe(95);
  await serve(page, { orders: 2 });
  await finishEarly(page);
  await expect(wallet(second)).toHaveText("220");
  await playLevel(second, 2, 1);
  await visit(page, "shop");
  await expect(wallet(page)).toHaveText("245");
  const kept = await stored(page, "progress");
  expect([kept.stock, kept.records.map(({ stars }) => stars)]).toEqual([[1, 1, 0], [3, 1]]);
});

/** Plays a round with sauce, a mistake and two serves, and returns a browser whose tab died in it. */
async function killedInMidRound(page, browser) {
  await seed(page, "progress", progress([1], { stock: [0, 0, 1] }));
  await open(page);
  await startLevel(page, 1);
  await slip(page);
  await serve(page, { orders: 2 });
  await wait(page, 5400);
  const time = await stat(page, "time");
  // The storage as it is now: the tab gets no event to save on.
  const context = await browser.newContext({ storageState: await page.context().storageState() });
  const next = await context.newPage();
  await open(next);
  await expect(notice(next, "Round in progress")).toContainText("2 orders");
  await expect(wallet(next)).toHaveText("255");
  return { context, next, time };
}

test("a killed tab's round resumes paused, at most a second back, and pays once", async ({ page, browser }) => {
  const { context, next, time } = await killedInMidRound(page, browser);
  await press(action(next, "resume"));
  await expect(screen(next, "kitchen")).toHaveAttribute("data-phase", "paused");
  await wait(next, 5000);
  expect([time, time + 1]).toContain(await stat(next, "time"));
  await press(action(next, "resume"));
  await untilCooking(next);
  await serve(next);
  await finishEarly(next);
  expect(await stored(next, "progress")).toMatchObject({
    wallet: 150 + 35 * (1 + 2 + 3),
    stock: [0, 0, 0],
    totals: { rounds: 1, orders: 3, mistakes: 1 },
  });
  await context.close();
});

test("declining a killed tab's round ends it there", async ({ page, browser }) => {
  const { context, next } = await killedInMidRound(page, browser);
  await press(action(next, "finish"));
  await untilResults(next);
  expect(await stat(next, "orders")).toBe(2);
  await visit(next, "shop");
  await next.reload();
  await expect(wallet(next)).toHaveText("255");
  await expect(notice(next, "Round in progress")).toBeHidden();
  await context.close();
});

test("only one tab goes on with a round", async ({ page, context }) => {
  await open(page);
  await startLevel(page, 1);
  await serve(page);
  // The round is kept twice a second, and this one is to resume past its flash.
  await wait(page, 500);
  const second = await newTab(context);
  await press(action(second, "resume"));
  await expect(page.getByRole("status").filter({ hasText: "another tab" })).toBeAttached();
  await expect(screen(page, "kitchen")).toBeHidden();
  await press(action(second, "resume"));
  await untilCooking(second);
  await serve(second);
  await finishEarly(second);
  expect(await stored(second, "progress")).toMatchObject({ wallet: 225, totals: { rounds: 1 } });
});

test("a reset in one tab stops the round in another", async ({ page, context }) => {
  await open(page);
  await startLevel(page, 1);
  await serve(page);
  const second = await newTab(context, "#/settings");
  await press(button(second, "Reset progress"));
  await press(button(dialog(second), "Reset progress"));
  await expect(screen(page, "kitchen")).toBeHidden();
  await expect(wallet(page)).toHaveText("150");
});

test("a save of format 1 opens whole", async ({ page }) => {
  for (const part of ["progress", "settings", "round", "history", "packs"]) {
    await seed(page, part, fixture(`save/${part}-1.json`));
  }
  const saved = JSON.parse(fixture("save/progress-1.json"));
  await open(page, "#/profile");
  await expect(page.getByRole("textbox", { name: "Name" })).toHaveValue(saved.name);
  await expect(wallet(page)).toHaveText(`${saved.wallet}`);
  await expect(page.locator("html[data-labels]")).toBeAttached();
  await expect(page.getByRole("alert")).toHaveText([/Round in progress: Bacon & Grill, 1 order/]);
  await press(action(page, "resume"));
  await expect(screen(page, "kitchen")).toHaveAttribute("data-phase", "paused");
  expect(await stat(page, "orders")).toBe(1);
});

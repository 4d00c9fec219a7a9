import { expect, test } from "./fixtures.js";
import { dialog, fixture, newTab, pasteSave, wallet } from "./keeper.js";
import {
  action, button, finishEarly, open, press, progress, screen, seed, serve, slip, startLevel, stat, stored,
  untilCooking, untilResults, visit, wait,
} from "./player.js";

import { blockStorage, holdDatabase, limitStorage, records, releaseDatabase, saved } from "./records.js";

const notice = (page, text) => page.getByRole("alert").filter({ hasText: text });

async function playLevel(page, level, orders) {
  await startLevel(page, level);
  await serve(page, { orders });
  await finishEarly(page);
  await visit(page, "shop");
}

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
  await blockStorage(page);
  await open(page);
  await expect(notice(page, "not being saved")).toBeVisible();
  await playLevel(page, 1, 1);
  await playLevel(page, 2, 1);
  expect(await coinsIn(browser, await exportFromNotice(page))).toBe(200);
});

test("with storage full the game plays, exports, and saves again once there is room", async ({ page, browser }) => {
  // Chromium remembers for a while that there was room, so the limit comes before the first write.
  await open(page, "#/shop");
  await limitStorage(page, 1);
  await seed(page, "progress", progress([1]));
  await page.reload();
  await playLevel(page, 2, 2);
  await expect(notice(page, "not being saved")).toBeVisible();
  expect(await coinsIn(browser, await exportFromNotice(page))).toBe(225);

  await visit(page, "settings");
  await pasteSave(page, fixture("save/export-1.txt"));
  await press(button(page, "Replace my save"));
  await expect(notice(page, "Nothing was changed")).toContainText("storage is full");
  expect(await page.evaluate(() => JSON.parse(localStorage["chefdash.progress"]))).toEqual(progress([1]));
  expect(await records(page)).toEqual({});

  await limitStorage(page);
  await visit(page, "shop");
  await press(page.locator("[data-buy=knife]"));
  await expect(notice(page, "not being saved")).toBeHidden();
  await page.reload();
  await expect(wallet(page)).toHaveText("195");
  expect(await stored(page, "progress")).toMatchObject({ stock: [0, 1, 0], totals: { rounds: 1, orders: 2, coins: 75 } });
});

test("a damaged save loads its last good copy, and the damaged text is kept", async ({ page }) => {
  await open(page);
  await playLevel(page, 1, 2);
  const damaged = (await records(page)).career.slice(0, 80);
  await page.goto("sw.js");
  await records(page, { career: damaged });
  await page.goto("./#/shop");
  await expect(notice(page, "last good copy")).toBeVisible();
  await expect(wallet(page)).toHaveText("225");
  await playLevel(page, 2, 1);
  expect((await records(page))["damaged/career.1"]).toBe(damaged);
});

test("a newer save is left untouched by play and by a reset", async ({ page }) => {
  await open(page, "#/shop");
  const before = await records(page, { career: '{"format":4,"gems":9}' });
  await expect(notice(page, "newer ChefDash")).toBeVisible();
  await playLevel(page, 1, 1);
  await visit(page, "settings");
  await press(button(page, "Reset progress"));
  await press(button(dialog(page), "Reset progress"));
  await expect(page.getByRole("status").filter({ hasText: "Nothing was changed" })).toBeAttached();
  expect(await records(page)).toEqual(before);
});

test("a database that never answers is given up on, and the game says so", async ({ page }) => {
  await page.addInitScript(() => {
    const { open } = IDBFactory.prototype;
    // An upgrade that waits for a connection that never closes holds up every later request.
    window.held = open.call(indexedDB, "stuck", 1);
    open.call(indexedDB, "stuck", 2);
    IDBFactory.prototype.open = () => open.call(indexedDB, "stuck", 2);
  });
  await seed(page, "progress", progress([1], { wallet: 900 }));
  await page.goto("./#/shop");
  await expect(notice(page, "not being saved")).toBeVisible({ timeout: 30_000 });
  await expect(wallet(page)).toHaveText("900");
});

test("a transaction that hangs is given up on, and what it held is written once it can be", async ({ page }) => {
  await open(page, "#/shop");
  await holdDatabase(page);
  for (const upgrade of ["knife", "oven"]) await page.locator(`[data-buy=${upgrade}]`).tap();
  await page.clock.runFor(15_000);
  await expect(notice(page, "not being saved")).toBeVisible();
  await expect(wallet(page)).toHaveText("70");
  await releaseDatabase(page);
  await expect(notice(page, "not being saved")).toBeHidden();
  expect(await stored(page, "progress")).toEqual(progress([], { wallet: 70, stock: [1, 1, 0] }));
});

test("a connection that the browser loses until a reload costs no round", async ({ page }) => {
  await open(page);
  await playLevel(page, 1, 1);
  // These are the errors that Safari gives once its database process has gone.
  await page.evaluate(() => {
    const failWith = (name, message) => () => {
      throw new DOMException(message, name);
    };
    IDBDatabase.prototype.transaction = failWith("InvalidStateError", "The database connection is closing.");
    IDBFactory.prototype.open = failWith("UnknownError", "Connection to Indexed Database server lost.");
  });
  await playLevel(page, 2, 2);
  await press(page.locator("[data-buy=knife]"));
  await expect(notice(page, "closed the game's storage")).toBeVisible();
  await page.reload();
  await expect(wallet(page)).toHaveText("220");
  expect(await stored(page, "progress")).toMatchObject({ stock: [0, 1, 0], totals: { rounds: 2, orders: 3 } });
  await expect(page.getByRole("alert")).toHaveCount(0);
});

test("a database that is deleted under the open game gets the whole save back", async ({ page }) => {
  await seed(page, "packs", fixture("save/packs-1.json"));
  await open(page, "#/shop");
  await page.evaluate(() => new Promise((done) => (indexedDB.deleteDatabase("chefdash").onsuccess = done)));
  await press(page.locator("[data-buy=knife]"));
  await page.reload();
  await expect(wallet(page)).toHaveText("120");
  expect((await stored(page, "packs")).drafts).toHaveLength(1);
});

test("a hat, a trophy and a language from a later release are kept through play", async ({ page }) => {
  await seed(page, "progress", progress([1], { owned: ["outfit-beret"], wearing: ["outfit-beret"], avatar: 40 }));
  await seed(page, "settings", { ...JSON.parse(fixture("save/settings-1.json")), language: "tlh" });
  await open(page, "#/settings");
  await records(page, { career: (await records(page)).career.replace('"trophies":[', '"trophies":["moon-chef"') });
  await press(page.getByRole("switch", { name: "Mute" }));
  await playLevel(page, 1, 1);
  await expect(page.getByRole("alert")).toHaveCount(0);
  expect(await stored(page, "career")).toMatchObject({ wearing: { value: ["outfit-beret"] }, avatar: { value: 40 }, trophies: ["moon-chef"] });
  expect(await stored(page, "settings")).toMatchObject({ language: "tlh", muted: true });
});

test("two tabs that buy in the same instant keep all 200 purchases", async ({ page, context }) => {
  await seed(page, "progress", progress([1], { wallet: 10_000 }));
  await open(page, "#/shop");
  const tabs = [page, await newTab(context, "#/shop")];
  const buy100 = (knife) => Array.from({ length: 100 }, () => knife.click());
  await Promise.all(tabs.map((tab) => tab.locator("[data-buy=knife]").evaluate(buy100)));
  for (const tab of tabs) await expect(wallet(tab)).toHaveText(`${10_000 - 200 * 30}`, { timeout: 40_000 });
  expect((await stored(page, "progress")).stock).toEqual([0, 200, 0]);
});

test("a new player's save is loaded once", async ({ page }) => {
  await page.addInitScript(() => {
    const { transaction } = IDBDatabase.prototype;
    window.transactions = 0;
    IDBDatabase.prototype.transaction = function (...given) {
      window.transactions += 1;
      return transaction.apply(this, given);
    };
  });
  await open(page);
  await press(action(page, "start"));
  await wait(page, 1000);
  await wait(page, 2000);
  expect(await page.evaluate(() => window.transactions)).toBe(1);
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
  const context = await browser.newContext({ storageState: await page.context().storageState({ indexedDB: true }) });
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
  await saved(page);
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
  expect(await page.evaluate(() => localStorage["chefdash.progress"])).toBe('{"format":2}');
  expect((await records(page))["format-1/chefdash.progress.1"]).toBe(fixture("save/progress-1.json"));
  await page.reload();
  await press(action(page, "resume"));
  await expect(screen(page, "kitchen")).toHaveAttribute("data-phase", "paused");
  expect(await stat(page, "orders")).toBe(1);
});

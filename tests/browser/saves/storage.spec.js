import {
  action, button, finishEarly, makeMistake, open, press, screen, serve, startLevel, stat, untilCooking, visit, wait,
} from "../drivers/player.js";
import { blockStorage, holdDatabase, records, releaseDatabase, saved, stored } from "../drivers/records.js";
import { sampleRecords } from "../drivers/samples.js";
import { progress, seedProgress, seedRecords } from "../drivers/saves.js";
import { dialog, newTab, wallet } from "../drivers/screens.js";
import { expect, test } from "../drivers/test.js";
import { coinsIn, exportFromNotice, notice, playLevel } from "./steps.js";

test("with storage blocked the game plays, says so, and exports what was earned", async ({ page, browser }) => {
  await blockStorage(page);
  await open(page);
  await expect(notice(page, "not being saved")).toBeVisible();
  await playLevel(page, 1, 1);
  await playLevel(page, 2, 1);
  expect(await coinsIn(browser, await exportFromNotice(page))).toBe(200);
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
  await seedRecords(page, sampleRecords("pack/", "draft/"));
  await open(page, "#/shop");
  await page.evaluate(() => new Promise((done) => (indexedDB.deleteDatabase("chefdash").onsuccess = done)));
  await press(page.locator("[data-buy=knife]"));
  await page.reload();
  await expect(wallet(page)).toHaveText("120");
  expect((await stored(page, "packs")).drafts).toHaveLength(1);
});

test("two tabs that buy in the same instant keep all 200 purchases", async ({ page, context }) => {
  await seedProgress(page, progress([1], { wallet: 10_000 }));
  await open(page, "#/shop");
  const tabs = [page, await newTab(context, "#/shop")];
  const buy100 = (knife) => Array.from({ length: 100 }, () => knife.click());
  await Promise.all(tabs.map((tab) => tab.locator("[data-buy=knife]").evaluate(buy100)));
  for (const tab of tabs) await expect(wallet(tab)).toHaveText((10_000 - 200 * 30).toLocaleString("en"), { timeout: 40_000 });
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

/** Plays a round with sauce, a mistake and two serves, and returns a browser whose tab died during it. */
async function killedInMidRound(page, browser) {
  await seedProgress(page, progress([1], { stock: [0, 0, 1] }));
  await open(page);
  await startLevel(page, 1);
  await makeMistake(page);
  await serve(page, { orders: 2 });
  await wait(page, 5400);
  const time = await stat(page, "time");
  // The storage is copied as it is, so the tab gets no event on which to save.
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

test("only one tab goes on with a round", async ({ page, context }) => {
  await open(page);
  await startLevel(page, 1);
  await serve(page);
  // The round is saved twice a second. The wait makes it resume after its flash.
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

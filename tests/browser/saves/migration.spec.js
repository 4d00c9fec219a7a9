// Tests saves of format 1, which the game moves from `localStorage` into its database.
import { action, button, open, press, screen, stat, visit } from "../drivers/player.js";
import { limitStorage, records, stored } from "../drivers/records.js";
import { sampleFile } from "../drivers/samples.js";
import { progress } from "../drivers/saves.js";
import { pasteSave, wallet } from "../drivers/screens.js";
import { expect, test } from "../drivers/test.js";
import { coinsIn, exportFromNotice, notice, playLevel } from "./steps.js";

const OLD_PROGRESS = { format: 1, ...progress([1]) };

/** Stores a part of a format 1 save, once, before the page loads. */
const seedFormat1 = (page, part, value) =>
  page.addInitScript(
    ([key, text]) => {
      if (!location.protocol.startsWith("http") || localStorage.getItem(`seeded ${key}`)) return;
      localStorage.setItem(key, text);
      localStorage.setItem(`seeded ${key}`, "yes");
    },
    [`chefdash.${part}`, typeof value === "string" ? value : JSON.stringify(value)],
  );

test("a save of format 1 opens whole", async ({ page }) => {
  for (const part of ["progress", "settings", "round", "history", "packs"]) {
    await seedFormat1(page, part, sampleFile(`save/${part}-1.json`));
  }
  const saved = JSON.parse(sampleFile("save/progress-1.json"));
  await open(page, "#/profile");
  await expect(page.getByRole("textbox", { name: "Name" })).toHaveValue(saved.name);
  await expect(wallet(page)).toHaveText(saved.wallet.toLocaleString("en"));
  await expect(page.locator("html[data-labels]")).toBeAttached();
  await expect(page.getByRole("alert")).toHaveText([/Round in progress: Bacon & Grill, 1 order/]);
  expect(await page.evaluate(() => localStorage["chefdash.progress"])).toBeUndefined();
  expect((await records(page))["format-1/chefdash.progress.1"]).toBe(sampleFile("save/progress-1.json"));
  await page.reload();
  await press(action(page, "resume"));
  await expect(screen(page, "kitchen")).toHaveAttribute("data-phase", "paused");
  expect(await stat(page, "orders")).toBe(1);
});

test("with storage full the game plays on a save of format 1, exports, and saves again once there is room", async ({ page, browser }) => {
  // Chromium remembers for a while that there was room, so the limit comes before the first write.
  await open(page, "#/shop");
  await limitStorage(page, 1);
  await seedFormat1(page, "progress", OLD_PROGRESS);
  await page.reload();
  await playLevel(page, 2, 2);
  await expect(notice(page, "not being saved")).toBeVisible();
  expect(await coinsIn(browser, await exportFromNotice(page))).toBe(225);

  await visit(page, "settings");
  await pasteSave(page, sampleFile("save/export-1.txt"));
  await press(button(page, "Replace my save"));
  await expect(notice(page, "Nothing was changed")).toContainText("storage is full");
  expect(await page.evaluate(() => JSON.parse(localStorage["chefdash.progress"]))).toEqual(OLD_PROGRESS);
  expect(await records(page)).toEqual({});

  await limitStorage(page);
  await visit(page, "shop");
  await press(page.locator("[data-buy=knife]"));
  await expect(notice(page, "not being saved")).toBeHidden();
  await page.reload();
  await expect(wallet(page)).toHaveText("195");
  expect(await stored(page, "progress")).toMatchObject({ stock: [0, 1, 0], totals: { rounds: 1, orders: 2, coins: 75 } });
});

test("a database that never answers is given up on, and the game says so and shows a save of format 1", async ({ page }) => {
  await page.addInitScript(() => {
    const { open } = IDBFactory.prototype;
    // An upgrade that waits for a connection that never closes holds up every later request.
    window.held = open.call(indexedDB, "stuck", 1);
    open.call(indexedDB, "stuck", 2);
    IDBFactory.prototype.open = () => open.call(indexedDB, "stuck", 2);
  });
  await seedFormat1(page, "progress", { ...OLD_PROGRESS, wallet: 900 });
  await page.goto("./#/shop");
  await expect(notice(page, "not being saved")).toBeVisible({ timeout: 30_000 });
  await expect(wallet(page)).toHaveText("900");
});

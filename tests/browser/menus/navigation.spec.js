import { pack, tourProgress } from "../drivers/packs.js";
import { action, button, go, open, press, screen, visit, wait } from "../drivers/player.js";
import { sampleFile } from "../drivers/samples.js";
import { progress, seedProgress } from "../drivers/saves.js";
import { closeDialog, dialog, play, start } from "../drivers/screens.js";
import { expect, test } from "../drivers/test.js";

test("in Assists, up and down pass over a slider, and Enter flips a switch @desktop", async ({ page }) => {
  await open(page);
  await press(button(page, "Assists"));
  const [clock, still] = [page.getByRole("slider", { name: "Clock" }), page.getByRole("switch", { name: "Still grid" })];
  await clock.press("ArrowRight");
  await page.keyboard.press("ArrowDown");
  await expect(still).toBeFocused();
  await expect(clock).toHaveValue("1");
  await page.keyboard.press("Enter");
  await expect(still).toBeChecked();
});

test("Esc leads back from the results, the map and the shop @desktop", async ({ page }) => {
  await open(page);
  await play(page);
  for (const name of ["map", "home"]) {
    await page.keyboard.press("Escape");
    await expect(screen(page, name)).toBeVisible();
  }
  await visit(page, "shop");
  await page.keyboard.press("Escape");
  await expect(screen(page, "home")).toBeVisible();
});

test("Tab and the arrows pass over locked levels @desktop", async ({ page }) => {
  await seedProgress(page, progress([1]));
  await open(page, "#/map");
  for (const key of ["Tab", "ArrowRight"]) {
    await page.locator('[data-level="2"]').press(key);
    await expect(page.getByRole("link", { name: "World Tour" })).toBeFocused();
  }
});

test("closed cards leave nothing for Back to step through", async ({ page }) => {
  await seedProgress(page, progress([1, 1]));
  await open(page);
  await go(page, "#/map");
  for (const level of [3, 2, 3]) {
    await press(page.locator(`[data-level="${level}"]`));
    await closeDialog(page);
    await expect(page).toHaveURL(/#\/map$/);
  }
  await page.goBack();
  await expect(screen(page, "home")).toBeVisible();
});

test("Back pauses a round that was started from a card's own address, and then leads to the map", async ({ page }) => {
  await seedProgress(page, progress([1]));
  await open(page, "#/map/1");
  await start(page);
  await page.evaluate(() => history.back());
  await expect(screen(page, "kitchen")).toHaveAttribute("data-phase", "paused");
  await page.evaluate(() => history.back());
  await expect(screen(page, "map")).toBeVisible();
});

test("rebound keys show what is printed on them, and Space presses the focused button @desktop", async ({ page }) => {
  await seedProgress(page, progress([1]));
  await open(page, "#/settings");
  for (const [name, key, shown] of [["Say time", "NumpadSubtract", "Num −"], ["Repeat", "PageUp", "PgUp"], ["Retry", "Space", "Space"]]) {
    const cap = page.getByRole("button", { name: new RegExp(`^${name}`) });
    await cap.press("Enter");
    await page.keyboard.press(key);
    await expect(cap.locator("b")).toHaveText(shown);
  }
  await go(page, "#/map/1");
  await play(page);
  await action(page, "next").press("Space");
  await expect(screen(page, "kitchen")).toBeVisible();
});

test("a round started on a slow link does not begin once the player has left", async ({ page }) => {
  let release;
  const held = new Promise((done) => (release = done));
  await page.route("**/art/tacos.svg", (route) => held.then(() => route.continue()));
  await seedProgress(page, tourProgress(0));
  await open(page, `#/challenge/${sampleFile("formats/replay-1-kitchen.code").trim()}`);
  await press(action(page, "start"));
  await visit(page, "home");
  release();
  await expect(page.locator("[data-sheet=tacos]")).toBeAttached();
  await page.waitForLoadState("networkidle");
  await wait(page, 2000);
  await expect(screen(page, "home")).toBeVisible();
});

test("a link whose address was escaped opens", async ({ page }) => {
  await open(page, `#${encodeURIComponent(new URL(sampleFile("formats/challenge-1.link").trim()).hash.slice(1))}`);
  await expect(action(page, "start")).toHaveText("Accept");
});

const drop = (page, text) =>
  page.evaluate((content) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([content], "dropped.txt"));
    const taken = (type) => !document.body.dispatchEvent(new DragEvent(type, { dataTransfer, bubbles: true, cancelable: true }));
    return taken("dragover") && taken("drop");
  }, text);

test("a file dropped on any menu opens as if it had been picked @desktop", async ({ page }) => {
  await open(page);
  for (const [text, sign] of [
    [JSON.stringify(pack()), "Lunch"],
    [sampleFile("save/export-1.txt"), "Replace my save"],
    ["hello", "not a ChefDash link"],
  ]) {
    await visit(page, "shop");
    expect(await drop(page, text)).toBe(true);
    await expect(dialog(page)).toContainText(sign);
    await visit(page, "home");
  }
  await drop(page, sampleFile("formats/replay-1.json"));
  await expect(screen(page, "challenge")).toBeVisible();
  await visit(page, "editor");
  await drop(page, JSON.stringify(pack()));
  await expect(page.locator("h1")).toHaveText("Lunch");
});

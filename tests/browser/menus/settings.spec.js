import fs from "node:fs";
import { button, open, press, screen, stack, startLevel, tiles, visit } from "../drivers/player.js";
import { stored } from "../drivers/records.js";
import { sampleFile, sampleRecords } from "../drivers/samples.js";
import { progress, seedProgress, seedRecords } from "../drivers/saves.js";
import { dialog, pasteSave, wallet } from "../drivers/screens.js";
import { expect, test } from "../drivers/test.js";

const toggle = (page, name) => page.getByRole("switch", { name });
const key = (page, name) => page.getByRole("button", { name: new RegExp(`^${name}`) });
const cap = (page, name) => key(page, name).locator("b");
const row = (page, name) => dialog(page).getByRole("row").filter({ hasText: name }).getByRole("cell");
const EXPORT = sampleFile("save/export-1.txt");

test("the language switches at once, is kept, and can follow the browser again @smoke", async ({ page }) => {
  await open(page, "#/settings");
  await expect(screen(page, "settings"), "the credit to the original game").toContainText("ImLukzy");
  await press(button(page, "Español"));
  await expect(page.getByRole("link", { name: "Tienda" })).toBeVisible();
  await page.reload();
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("Ajustes");
  await expect(page.locator("html")).toHaveAttribute("lang", "es");
  await press(button(page, "Del navegador"));
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("Settings");
});

test("switches start from the system's wishes, apply at once and are kept", async ({ page }) => {
  await page.emulateMedia({ reducedMotion: "reduce" });
  await open(page, "#/settings");
  await expect(toggle(page, "Reduced motion")).toBeChecked();
  for (const name of ["Reduced motion", "High contrast", "Ingredient labels", "Mute", "Vibration"]) {
    await press(toggle(page, name));
  }
  await page.getByRole("slider", { name: "Effects" }).fill("3");
  await page.getByRole("slider", { name: "Music" }).fill("10");
  await expect(page.locator("html[data-contrast][data-labels]:not([data-calm])")).toBeAttached();
  await page.reload();
  await expect(toggle(page, "Reduced motion")).not.toBeChecked();
  const kept = { effects_pct: 30, music_pct: 100, muted: true, vibration: false };
  expect(await stored(page, "settings")).toMatchObject(kept);
});

test("a browser that cannot vibrate has no switch for it", async ({ page }) => {
  await page.addInitScript(() => delete Navigator.prototype.vibrate);
  await open(page, "#/settings");
  await expect(toggle(page, "Mute")).toBeVisible();
  await expect(toggle(page, "Vibration")).toHaveCount(0);
});

test("rebound keys tap and pause in the kitchen @desktop", async ({ page }) => {
  await open(page, "#/settings");
  const keys = { "Row 1, place 1": "j", "Row 1, place 2": "Space", "Row 1, place 3": "ArrowDown", Pause: "q" };
  for (const [name, pressed] of Object.entries(keys)) {
    await key(page, name).press("Enter");
    await page.keyboard.press(pressed);
    await expect(dialog(page)).toHaveCount(0);
    await expect(key(page, name)).toBeFocused();
  }
  await expect(cap(page, "Row 1, place 1")).toHaveText("J");
  await startLevel(page, 1);
  for (const id of ["bun", "patty"]) {
    await page.keyboard.press(Object.values(keys)[(await tiles(page)).indexOf(id)]);
  }
  expect(await stack(page)).toEqual(["bun", "patty"]);
  await page.keyboard.press("q");
  await expect(screen(page, "kitchen")).toHaveAttribute("data-phase", "paused");
});

test("rebinding refuses reserved keys, can be cancelled, swaps, and resets @desktop", async ({ page }) => {
  await open(page, "#/settings");
  for (const reserved of ["Enter", "Tab", "Shift", "Control+k"]) {
    await press(key(page, "Retry"));
    await page.keyboard.press(reserved);
    await expect(dialog(page).getByRole("alert")).toContainText("needed elsewhere");
    await page.keyboard.press("Escape");
  }
  await press(key(page, "Retry"));
  await page.keyboard.press("Tab");
  await page.keyboard.press("Enter");
  await expect(dialog(page)).toHaveCount(0);
  await page.keyboard.press("k");
  expect(await stored(page, "settings")).toBeNull();

  await press(key(page, "Say time"));
  await page.keyboard.press("w");
  await expect(cap(page, "Say time")).toHaveText("W");
  await expect(cap(page, "Row 1, place 2")).toHaveText("P");
  await press(button(page, "Reset keys"));
  await expect(cap(page, "Say time")).toHaveText("P");
});

test("a save goes to a second profile as a file, and is undone after a reload", async ({ page, browser }) => {
  await seedRecords(page, sampleRecords("career", "device", "settings", "history", "pack/", "draft/"));
  await open(page, "#/settings");
  await press(button(page, "Export"));
  const [file] = await Promise.all([page.waitForEvent("download"), press(button(page, "Save as a file"))]);
  expect(file.suggestedFilename()).toBe("chefdash-save-2026-06-15.txt");

  const other = await browser.newPage();
  await seedProgress(other, progress([1], { name: "Bo", wallet: 7 }));
  await open(other, "#/settings");
  await expect(button(other, "Restore previous save")).toBeHidden();
  await press(button(other, "Import"));
  await other.getByLabel("Open a file").setInputFiles(await file.path());
  const sent = await stored(page, "progress");
  const rows = { Name: ["Bo", /./, sent.name], Stars: ["1", "6", "6"], Coins: ["7", /\d/, sent.wallet.toLocaleString("en")], Packs: ["0", "2", "2"] };
  for (const [name, cells] of Object.entries(rows)) await expect(row(other, name)).toHaveText(cells);
  expect((await stored(other, "progress")).name).toBe("Bo");
  await press(button(other, "Replace my save"));
  await expect(wallet(other)).toHaveText(sent.wallet.toLocaleString("en"));
  expect(await stored(other, "progress"), "open rounds stay on their device").toEqual({ ...sent, tabs: [] });
  expect(sent.tabs).toHaveLength(1);
  for (const part of ["settings", "history", "packs"]) {
    // The sample's settings are of an earlier format, which the import brings up to date.
    expect(await stored(other, part)).toMatchObject(part === "settings" ? { ...(await stored(page, part)), format: 3 } : await stored(page, part));
  }

  await other.reload();
  await press(button(other, "Restore previous save"));
  await press(button(other, "Replace my save"));
  await expect(wallet(other)).toHaveText("7");
  expect((await stored(other, "packs")).packs).toEqual([]);
  await other.close();
});

test("Merge shows and joins what two devices did apart, and can be undone", async ({ page, browser }) => {
  const other = await browser.newPage();
  for (const [device, upgrade] of [[page, "oven"], [other, "knife"]]) {
    await seedProgress(device, progress([1, 1], { wallet: 500 }));
    await open(device, "#/shop");
    await press(device.locator(`[data-buy=${upgrade}]`));
    await visit(device, "settings");
  }
  await press(button(other, "Export"));
  await pasteSave(page, await dialog(other).getByRole("textbox").inputValue());
  await expect(row(page, "Coins")).toHaveText(["450", "420", "470"]);
  await press(button(page, "Merge"));
  await expect(wallet(page)).toHaveText("420");
  expect((await stored(page, "progress")).stock).toEqual([1, 1, 0]);
  await press(button(page, "Restore previous save"));
  await press(button(page, "Replace my save"));
  await expect(wallet(page)).toHaveText("450");
});

test("a bad import is refused with its cause, and one wrapped by mail is read", async ({ page }, info) => {
  await seedProgress(page, progress([2]));
  await open(page, "#/settings");
  const causes = [
    [EXPORT.slice(0, 900), "cut short"],
    [EXPORT + EXPORT, "pasted twice"],
    [EXPORT.slice(0, 900) + EXPORT.slice(904), "damaged or altered"],
    [EXPORT.replace("save 1", "save 4"), "newer ChefDash"],
    [sampleFile("formats/pack-1.json"), "level pack, not a save"],
    ["", "empty"],
  ];
  for (const [text, cause] of causes) {
    await pasteSave(page, text);
    await expect(dialog(page).getByRole("alert")).toContainText(cause);
  }
  // The browser reads a file on disk itself, while Playwright would take many seconds to send it the bytes.
  const huge = info.outputPath("film.mp4");
  fs.writeFileSync(huge, Buffer.alloc(33 << 20));
  await page.getByLabel("Open a file").setInputFiles(huge);
  await expect(dialog(page).getByRole("alert")).toContainText("the limit is 32 MiB");

  await pasteSave(page, `Hi!\r\n${EXPORT.replace(/.{9}/g, "$& \r\n> ")}`);
  await expect(row(page, "Name").last()).toContainText("<b>");
  await press(button(page, "Cancel"));
  expect(await stored(page, "progress")).toEqual(progress([2]));
});

test("a reset asks first, keeps the settings and can be undone", async ({ page }) => {
  await seedProgress(page, progress([3, 3], { wallet: 900 }));
  await open(page, "#/settings");
  await press(toggle(page, "Mute"));
  await press(button(page, "Reset progress"));
  await press(button(page, "Cancel"));
  await expect(wallet(page)).toHaveText("900");
  await press(button(page, "Reset progress"));
  await press(button(dialog(page), "Reset progress"));
  await page.reload();
  await expect(wallet(page)).toHaveText("150");
  await expect(toggle(page, "Mute")).toBeChecked();
  await press(button(page, "Restore previous save"));
  await expect(row(page, "Stars")).toHaveText(["0", "6", "6"]);
  await press(button(page, "Replace my save"));
  await expect(wallet(page)).toHaveText("900");
});

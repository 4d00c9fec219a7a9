import { NARROW, audit } from "./audit.js";
import { expect, test } from "./fixtures.js";
import { dialog, fixture, pasteSave, wallet } from "./keeper.js";
import { closeDialog } from "./modes.js";
import {
  button, finishEarly, open, press, progress, screen, seed, serve, stack, startLevel, stored, tiles, visit,
} from "./player.js";

const toggle = (page, name) => page.getByRole("switch", { name });
const key = (page, name) => page.getByRole("button", { name: new RegExp(`^${name}`) });
const cap = (page, name) => key(page, name).locator("b");
const row = (page, name) => dialog(page).getByRole("row").filter({ hasText: name }).getByRole("cell");
const EXPORT = fixture("save/export-1.txt");

test("the language switches at once, is kept, and can follow the browser again @smoke", async ({ page }) => {
  await open(page, "#/settings");
  await press(button(page, "Español"));
  await expect(page.getByRole("link", { name: "Tienda" })).toBeVisible();
  await page.reload();
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("Ajustes");
  await expect(page.locator("html")).toHaveAttribute("lang", "es");
  await press(button(page, "Del navegador"));
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("Settings");
});

test("switches start from the system's wishes, apply at once and are kept @both", async ({ page }) => {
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

test("a save goes to a second profile as a file, and is undone after a reload @both", async ({ page, browser }) => {
  for (const part of ["progress", "settings", "history", "packs"]) {
    await seed(page, part, fixture(`save/${part}-1.json`));
  }
  await open(page, "#/settings");
  await press(button(page, "Export"));
  const [file] = await Promise.all([page.waitForEvent("download"), press(button(page, "Save as a file"))]);
  expect(file.suggestedFilename()).toBe("chefdash-save-2026-06-15.txt");

  const other = await browser.newPage();
  await seed(other, "progress", progress([1], { name: "Bo", wallet: 7 }));
  await open(other, "#/settings");
  await expect(button(other, "Restore previous save")).toBeHidden();
  await press(button(other, "Import"));
  await other.getByLabel("Open a file").setInputFiles(await file.path());
  const sent = await stored(page, "progress");
  const rows = { Name: ["Bo", /./, sent.name], Stars: ["1", "6", "6"], Coins: ["7", /\d/, `${sent.wallet}`], Packs: ["0", "2", "2"] };
  for (const [name, cells] of Object.entries(rows)) await expect(row(other, name)).toHaveText(cells);
  expect((await stored(other, "progress")).name).toBe("Bo");
  await press(button(other, "Replace my save"));
  await expect(wallet(other)).toHaveText(`${sent.wallet}`);
  expect(await stored(other, "progress"), "open rounds stay on their device").toEqual({ ...sent, tabs: [] });
  for (const part of ["settings", "history", "packs"]) {
    expect(await stored(other, part)).toEqual(await stored(page, part));
  }

  await other.reload();
  await press(button(other, "Restore previous save"));
  await press(button(other, "Replace my save"));
  await expect(wallet(other)).toHaveText("7");
  expect((await stored(other, "packs")).packs).toEqual([]);
  await other.close();
});

test("Merge joins what two devices did apart, and merging again changes nothing", async ({ page, browser }) => {
  const other = await browser.newPage();
  for (const [device, level, upgrade] of [[page, 2, "oven"], [other, 3, "knife"]]) {
    await seed(device, "progress", progress([1, 1], { wallet: 500 }));
    await open(device, "#/shop");
    await press(device.locator(`[data-buy=${upgrade}]`));
    await startLevel(device, level);
    await serve(device, { orders: 2 });
    await finishEarly(device);
    await visit(device, "settings");
  }
  await press(button(other, "Export"));
  const text = await dialog(other).getByRole("textbox").inputValue();
  for (const before of ["525", "570"]) {
    await pasteSave(page, text);
    await expect(row(page, "Coins")).toHaveText([before, "570", "545"]);
    await press(button(page, "Merge"));
    await expect(wallet(page)).toHaveText(`${500 - 50 - 30 + 75 + 75}`);
  }
  const merged = await stored(page, "progress");
  expect([merged.stock, merged.totals.rounds, merged.records.length]).toEqual([[1, 1, 0], 2, 3]);
  await press(button(page, "Restore previous save"));
  await press(button(page, "Replace my save"));
  await expect(wallet(page)).toHaveText("525");
  await other.close();
});

test("a bad import is refused with its cause, and one wrapped by mail is read", async ({ page }) => {
  await seed(page, "progress", progress([2]));
  await open(page, "#/settings");
  const causes = [
    [EXPORT.slice(0, 900), "cut short"],
    [EXPORT + EXPORT, "pasted twice"],
    [EXPORT.slice(0, 900) + EXPORT.slice(904), "damaged or altered"],
    [EXPORT.replace("save 1", "save 4"), "newer ChefDash"],
    [fixture("formats/pack-1.json"), "level pack, not a save"],
    ["", "empty"],
  ];
  for (const [text, cause] of causes) {
    await pasteSave(page, text);
    await expect(dialog(page).getByRole("alert")).toContainText(cause);
  }
  const huge = { name: "film.mp4", mimeType: "video/mp4", buffer: Buffer.alloc(33 << 20) };
  await page.getByLabel("Open a file").setInputFiles(huge);
  await expect(dialog(page).getByRole("alert")).toContainText("the limit is 32 MiB");

  await pasteSave(page, `Hi!\r\n${EXPORT.replace(/.{9}/g, "$& \r\n> ")}`);
  await expect(row(page, "Name").last()).toContainText("<b>");
  await press(button(page, "Cancel"));
  expect(await stored(page, "progress")).toEqual(progress([2]));
});

test("a reset asks first, keeps the settings and can be undone", async ({ page }) => {
  await seed(page, "progress", progress([3, 3], { wallet: 900 }));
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

for (const locale of ["en", "es"]) {
  test.describe(`in ${locale}, 320 px wide`, () => {
    test.use({ locale, ...NARROW });
    test("the settings and their dialogs pass axe and fit", async ({ page }) => {
      await page.goto("./#/settings");
      await expect(screen(page, "settings")).toContainText("ImLukzy");
      await audit(page);
      for (const name of ["Export", "Paus", "Import"]) {
        if (await dialog(page).count()) await closeDialog(page);
        await press(key(page, name));
        await audit(page);
      }
      await dialog(page).getByRole("textbox").fill(EXPORT);
      await press(dialog(page).getByRole("button").last());
      await expect(page.getByRole("table")).toBeVisible();
      await audit(page);
    });
  });
}

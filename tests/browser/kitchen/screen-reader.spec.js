// Holds what a real screen reader needs from the page. `scripts/screen-reader` plays the game with one.
import { action, button, open, press, wait } from "../drivers/player.js";
import { dialog, start } from "../drivers/screens.js";
import { expect, test } from "../drivers/test.js";

test("a round puts the focus on a toolbar, and the same announcement twice differs @desktop", async ({ page }) => {
  await open(page);
  await start(page);
  await expect(page.getByRole("application").getByRole("toolbar", { name: "Ingredients" })).toBeFocused();
  const said = [];
  for (let count = 0; count < 3; count += 1) {
    await page.keyboard.press("KeyP");
    said.push(await page.locator("#announcer").textContent());
  }
  expect(said).toEqual([said[0], `${said[0]}\u00a0`, said[0]]);
});

test("a dialog over another, and the screen that it leads to, say their names", async ({ page }) => {
  await open(page, "#/packs");
  await press(action(page, "word-list"));
  await press(button(dialog(page), "Times tables"));
  await wait(page, 208);
  await expect(page.locator("dialog > .unseen")).toHaveText(["", "Times tables"]);
  await press(action(page, "pack-play"));
  await press(page.locator("dialog .primary").last());
  await expect(page.locator("dialog")).toHaveCount(0);
  await wait(page, 208);
  await expect(page.locator("#mentioner")).toHaveText("Map · ChefDash");
  await press(page.locator("[data-level]").first());
  await expect(page.locator("#mentioner")).toBeEmpty();
});

import { drafts, level, pack } from "../drivers/packs.js";
import { action, button, open, press, screen, stack, stat, tap, ticket, untilCooking, wait } from "../drivers/player.js";
import { progress, seedLibrary, seedProgress } from "../drivers/saves.js";
import { dialog, wallet } from "../drivers/screens.js";
import { expect, test } from "../drivers/test.js";

/** Taps where `target` is, `times` times, `gap` ms apart, whatever is there by then. */
async function tapTwice(target, { gap = 160, times = 2, spot } = {}) {
  const page = target.page();
  await target.scrollIntoViewIfNeeded();
  const box = await target.boundingBox();
  const { x, y } = spot ?? { x: box.x + box.width / 2, y: box.y + box.height / 2 };
  const touch = await page.evaluate(() => navigator.maxTouchPoints > 0);
  for (let count = 0; count < times; count += 1) {
    await (touch ? page.touchscreen.tap(x, y) : page.mouse.click(x, y));
    await wait(page, gap);
  }
}

/** Lays `selector` over `target` in whatever opens next, as some size of screen would. */
async function layOver(target, selector) {
  await target.scrollIntoViewIfNeeded();
  await target.evaluate((element, found) => {
    const { x, y, width, height } = element.getBoundingClientRect();
    const sheet = new CSSStyleSheet();
    sheet.replaceSync(`dialog { animation: none !important }
      ${found} { position: fixed !important; z-index: 9; inset: ${y}px auto auto ${x}px; width: ${width}px !important; height: ${height}px !important }`);
    document.adoptedStyleSheets = [sheet];
  }, selector);
}

for (const gap of [120, 200]) {
  test(`a second tap ${gap} ms after opening a level's card buys nothing @both`, async ({ page }) => {
    await seedProgress(page, progress([3]));
    await open(page, "#/map");
    const node = page.locator('[data-level="2"]');
    await layOver(node, "[data-buy=knife]");
    await tapTwice(node, { gap });
    await expect(dialog(page)).toBeVisible();
    await expect(wallet(page)).toHaveText("150");
    await wait(page, 400);
    await press(page.locator("[data-buy=knife]"));
    await expect(wallet(page)).toHaveText("120");
  });
}

test("a second tap on Reset progress neither confirms nor closes", async ({ page }) => {
  await seedProgress(page, progress([3], { wallet: 900 }));
  await open(page, "#/settings");
  await tapTwice(button(page, "Reset progress"));
  await expect(dialog(page)).toContainText("Start again?");
  await page.keyboard.press("Escape");
  await wait(page, 400);
  await layOver(button(page, "Reset progress"), "dialog .danger");
  await tapTwice(button(page, "Reset progress"));
  await expect(dialog(page)).toContainText("Start again?");
  await expect(wallet(page)).toHaveText("900");
});

test("a second tap on Assists moves no slider @both", async ({ page }) => {
  await open(page);
  await layOver(button(page, "Assists"), "dialog .slider:first-of-type input");
  await tapTwice(button(page, "Assists"));
  await expect(page.getByRole("slider", { name: "Clock" })).toHaveValue("0");
});

test("a second tap on the first Play taps no tile", async ({ page }) => {
  await open(page);
  await layOver(action(page, "start"), "[data-tile]:first-of-type");
  await tapTwice(action(page, "start"));
  await untilCooking(page);
  expect([await stack(page), await stat(page, "time")]).toEqual([[], 40]);
});

test("a second tap on a bin deletes no second level or recipe", async ({ page }) => {
  const recipes = [["bun"], ["patty"], ["cheese"]];
  await seedLibrary(page, drafts(pack({ levels: [1, 2, 3].map((id) => level({ id, recipes })) })));
  await open(page, "#/editor/d1");
  await tapTwice(button(page, "Delete Noon").first());
  await expect(page.locator("ol.entries li")).toHaveCount(2);
  await wait(page, 400);
  await press(page.locator("ol.entries a").first());
  await tapTwice(button(page, "Delete"));
  await expect(page.getByRole("button", { name: /^Recipe \d/ })).toHaveCount(2);
});

test("deliberate repeats all count: buying, stacking, turning pages and playing", async ({ page }) => {
  await seedLibrary(page, drafts(pack()));
  await open(page, "#/shop");
  await tapTwice(page.locator("[data-buy=knife]"), { times: 3 });
  await expect(wallet(page)).toHaveText("60");

  await page.goto("./#/daily");
  await tapTwice(button(page, "Previous month"), { times: 3 });
  await expect(page.locator(".pager")).toHaveText("March 2026");

  await page.goto("./#/editor/d1/1");
  await tapTwice(button(page, "Add Patty"), { times: 3 });
  await expect(page.getByText("Layers: 6 of 12")).toBeVisible();

  await press(action(page, "try"));
  await untilCooking(page);
  for (const id of await ticket(page)) {
    await tap(page, id);
    await wait(page, 120);
  }
  await expect(screen(page, "kitchen")).toHaveAttribute("data-phase", "perfect");
});

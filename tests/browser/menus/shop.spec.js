import { button, finishEarly, open, press, screen, startLevel, tap, visit, wait } from "../drivers/player.js";
import { stored } from "../drivers/records.js";
import { sampleRecords } from "../drivers/samples.js";
import { progress, seedProgress, seedRecords } from "../drivers/saves.js";
import { dialog, wallet } from "../drivers/screens.js";
import { SOUND, expect, test } from "../drivers/test.js";

test.use(SOUND);

const ware = (page, id) => page.locator(`[data-ware=${id}]`);
const buy = (page) => dialog(page).getByRole("button", { name: /^Buy/ });
const drawn = (within, id) => within.locator(`use[href="#${id}"]`).first();
const width = (shape) => shape.evaluate((element) => element.getBBox().width);

/** Records the wave of every note that starts. `heard` returns those since it was last called. */
const listen = (page) =>
  page.addInitScript(() => {
    window.waves = [];
    const { start } = AudioScheduledSourceNode.prototype;
    AudioScheduledSourceNode.prototype.start = function (...when) {
      window.waves.push(this.type);
      return start.apply(this, when);
    };
  });
const heard = (page) => page.evaluate(() => window.waves.splice(0));

async function purchase(page, id) {
  await press(ware(page, id));
  await press(buy(page));
  await expect(button(dialog(page), "In use")).toBeVisible();
  await press(button(page, "Close"));
}

test("upgrades are stocked until the coins run out @smoke", async ({ page }) => {
  await open(page, "#/shop");
  const oven = page.getByRole("listitem").filter({ hasText: "Industrial Oven" });
  for (let bought = 0; bought < 3; bought += 1) await press(oven.getByRole("button"));
  await expect(oven.getByRole("button")).toBeDisabled();
  await oven.getByRole("button").click({ force: true });
  await page.reload();
  await expect(oven).toContainText("In stock: 3");
  await expect(wallet(page)).toHaveText("0");
});

test("a theme, a plate and an outfit are seen in play, until the classic is back", async ({ page }) => {
  await seedProgress(page, progress([3], { wallet: 10_000 }));
  await open(page, "#/shop");
  for (const id of ["theme-seaside", "plate-basket", "outfit-bandana"]) await purchase(page, id);
  await expect(wallet(page)).toHaveText("400");
  await visit(page, "map");
  await page.reload();
  await startLevel(page, 1);
  const kitchen = screen(page, "kitchen");
  await expect(kitchen.locator("img.scene")).toHaveAttribute("src", /seaside\.svg$/);
  await expect.poll(() => width(drawn(kitchen, "plate-basket"))).toBeGreaterThan(0);
  await expect.poll(() => width(drawn(kitchen, "outfit-bandana"))).toBeGreaterThan(0);
  await finishEarly(page);

  await visit(page, "shop");
  await press(ware(page, "theme-diner"));
  await press(button(page, "Use"));
  await expect(ware(page, "theme-seaside")).toContainText("Yours");
  await startLevel(page, 1);
  await expect(kitchen.locator("img.scene")).toHaveAttribute("src", /diner\.svg$/);
});

test("a sound set is heard in its preview, and in play only once it is bought", async ({ page }) => {
  await listen(page);
  await seedProgress(page, progress([3], { wallet: 4000 }));
  await seedRecords(page, { settings: { ...sampleRecords("settings").settings, music_pct: 0 } });
  const firstTap = async () => {
    await startLevel(page, 1);
    await heard(page);
    await tap(page, "bun");
    const waves = [];
    // A tap's sound follows its frame.
    await expect.poll(async () => waves.push(...(await wait(page, 34).then(() => heard(page))))).toBeGreaterThan(0);
    await finishEarly(page);
    return waves;
  };
  await open(page, "#/shop");
  await press(ware(page, "sound-chip"));
  await expect
    .poll(async () => {
      await press(button(page, "Listen"));
      await wait(page, 1200);
      return heard(page);
    })
    .toContain("square");
  const classic = await firstTap();
  expect(classic).toContain("triangle");
  expect(classic).not.toContain("square");
  await visit(page, "shop");
  await purchase(page, "sound-chip");
  await wait(page, 1200);
  expect(await firstTap()).toContain("square");
});

test("a thing out of reach can be tried, says what it needs, and is not sold", async ({ page }) => {
  await seedProgress(page, progress([3, 2], { wallet: 30_000 }));
  await open(page, "#/shop");
  await expect(ware(page, "theme-neon")).toContainText("5/20 stars");
  await press(ware(page, "theme-neon"));
  await expect(dialog(page).locator("img.scene")).toHaveAttribute("src", /neon\.svg$/);
  await expect(buy(page)).toBeDisabled();
  await buy(page).click({ force: true });
  await press(button(page, "Close"));
  await press(ware(page, "outfit-royal"));
  await expect(dialog(page)).toContainText("0/12 trophies");
  await expect(dialog(page)).toContainText("Coins to go: 60,000");
  await expect.poll(() => width(drawn(dialog(page), "outfit-royal"))).toBeGreaterThan(0);
  expect(await stored(page, "progress")).toMatchObject({ wallet: 30_000, owned: [], wearing: [] });
});

test("the wardrobe's pictures load only once the shop is open", async ({ page }) => {
  const [asked, loaded] = [new Set(), new Set()];
  const note = (names, url) => /(wardrobe|neon|seaside|winter|space)\.svg$/.test(url) && names.add(url);
  page.on("request", (request) => note(asked, request.url()));
  page.on("response", (response) => response.ok() && note(loaded, response.url()));
  await open(page, "#/profile");
  await visit(page, "settings");
  expect(asked.size).toBe(0);
  await visit(page, "shop");
  await expect.poll(() => loaded.size).toBe(5);
});

import { audit } from "./audit.js";
import { expect, test } from "./fixtures.js";
import { anotherProfile, play, result, setAssists, start, watchToEnd } from "./modes.js";
import { action, finishEarly, open, press, runOut, serve, slip, stat, visit, wait, waitOutGuard } from "./player.js";

const offer = (page) => page.getByRole("dialog", { name: "Pick a perk" });
const rows = (page, name) => page.getByRole("table", { name }).locator("tbody tr");

test("the clock stops for a perk, and a run ends and enters the table @both", async ({ page }) => {
  await open(page, "#/rush");
  await expect(page.locator(".perk-list li")).toHaveCount(12);
  await start(page);
  await serve(page, { orders: 5 });
  await expect(offer(page).locator("[data-perk]")).toHaveCount(3);
  const time = await stat(page, "time");
  await wait(page, 5000);
  expect(await stat(page, "time")).toBe(time);

  await press(offer(page).locator("[data-perk]").first());
  await wait(page, 2000);
  expect(await stat(page, "time")).toBeLessThan(time);
  await runOut(page);
  await expect(page.getByText("No. 1 in your table")).toBeVisible();
  const coins = await stat(page, "coins");
  expect(await stat(page, "wallet")).toBe(150 + coins);

  await visit(page, "rush");
  // 30 s, and 4 s less 70 ms for each serve before.
  await expect(rows(page, "Your best runs").locator("> *")).toHaveText(["1", `${coins} Coins`, "5", "0:49", "Jun 15"]);
});

test("runs are ranked by coins, and assisted runs apart", async ({ page }) => {
  await open(page, "#/rush");
  await play(page, { orders: 3 });
  await visit(page, "rush");
  // One more order, but every mistake breaks the combo.
  await start(page);
  for (let order = 0; order < 4; order += 1) {
    await serve(page);
    await slip(page);
  }
  await finishEarly(page);
  await expect(page.getByText("No. 2 in your table")).toBeVisible();
  await expect(page.getByText("80 coins short of your best.")).toBeVisible();

  await visit(page, "rush");
  await setAssists(page, { still: true });
  await play(page);
  await visit(page, "rush");
  await expect(rows(page, "Your best runs").locator(".coins")).toHaveText(["240 Coins", "160 Coins"]);
  await expect(rows(page, "With assists").locator(".coins")).toHaveText(["40 Coins"]);
});

test("no clock plays as the longest clock, and the screen says so", async ({ page }) => {
  await open(page, "#/rush");
  await expect(page.getByText("plays as ×10")).toBeHidden();
  await setAssists(page, { clock: 7 });
  await expect(page.getByText("plays as ×10")).toBeVisible();
  await start(page);
  expect(await stat(page, "time")).toBe(300);
});

test("watching the best run reproduces it, perk and all", async ({ page }) => {
  await open(page, "#/rush");
  await start(page);
  await serve(page, { orders: 5, pace: 48 });
  await waitOutGuard(page);
  // Not the two perks that hide the ticket or add a spoiled tile.
  await press(page.locator("[data-perk]:not([data-perk*=heart],[data-perk=leftovers])").first());
  await serve(page, { pace: 48 });
  await finishEarly(page);
  const played = await result(page);
  expect(played.orders).toBe(6);

  await visit(page, "rush");
  await press(action(page, "watch"));
  await watchToEnd(page);
  expect(await result(page)).toEqual(played);
});

for (const locale of ["en-US", "es-ES"]) {
  test(`Rush is accessible at 320 px in ${locale}`, async ({ browser }) => {
    const page = await anotherProfile(browser, { locale, viewport: { width: 320, height: 568 } });
    await open(page, "#/rush");
    await play(page);
    await visit(page, "rush");
    await audit(page);
  });
}

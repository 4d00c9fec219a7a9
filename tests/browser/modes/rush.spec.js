import { action, open, press, runOut, serve, stat, visit, wait } from "../drivers/player.js";
import { progress, seedProgress } from "../drivers/saves.js";
import { play, setAssists, start } from "../drivers/screens.js";
import { expect, test } from "../drivers/test.js";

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
  // The run starts with 30 s, and each serve adds 4 s less 70 ms for each serve before it.
  await expect(rows(page, "Your best runs").locator("> *")).toHaveText(["1", `${coins.toLocaleString("en")} Coins`, "5", "0:49", "Jun 15"]);
  await press(action(page, "watch"));
  await expect(page.locator("[data-watching]")).toBeVisible();
});

test("a run takes its place in the table by coins, and assisted runs are listed apart", async ({ page }) => {
  const run = (kind, coins) => ({ mark: { class: kind, orders: 1, last_serve_ms: 900, coins }, lasted_ms: 30_000, day: 100 });
  await seedProgress(page, progress([], { rush: [run("plain", 200), run("assisted", 40)] }));
  await open(page, "#/rush");
  await play(page, { orders: 2 });
  await expect(page.getByText("No. 2 in your table")).toBeVisible();
  await expect(page.getByText("80 coins short of your best.")).toBeVisible();
  await visit(page, "rush");
  await expect(rows(page, "Your best runs").locator(".coins")).toHaveText(["200 Coins", "120 Coins"]);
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

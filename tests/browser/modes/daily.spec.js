import { action, finishEarly, makeMistake, open, press, screen, serve, stat, toast, visit } from "../drivers/player.js";
import { stored } from "../drivers/records.js";
import { progress, seedProgress } from "../drivers/saves.js";
import { anotherProfile, offered, play, setAssists, start } from "../drivers/screens.js";
import { expect, test } from "../drivers/test.js";

const streak = (page) => page.locator("[data-streak]");
const board = (page) => page.locator("main .chalkboard");
const day = (page, number) => page.locator(`[data-day="${number}"]`);

async function comeBackOn(page, date) {
  await page.clock.setSystemTime(new Date(date));
  await visit(page, "daily");
}

test("the first try counts and pays, and later ones are practice @smoke", async ({ page, baseURL }) => {
  await open(page, "#/daily");
  await expect(board(page)).toContainText("Special #166Monday, June 15");
  await expect(board(page).locator(".dish")).toHaveCount(4);
  await expect(page.getByText("This try counts")).toBeVisible();
  await start(page);
  await serve(page);
  await makeMistake(page);
  await serve(page);
  await finishEarly(page);
  await expect(page.getByText("This was the try that counts.")).toBeVisible();
  expect(await stat(page, "wallet")).toBeGreaterThan(150);
  const pasted = `ChefDash #166 ⭐☆☆\n🟩🟨\n🍔 2 ❌ 1 🔥 1\n${baseURL}#/daily`;
  expect(await offered(page, action(page, "share"))).toBe(pasted);

  await visit(page, "daily");
  await expect(action(page, "start")).toHaveText("Practise");
  await play(page, { orders: 3 });
  await expect(page.getByText("The rest are practice.")).toBeVisible();
  await expect(page.getByText("1 order more than your best.")).toBeVisible();
  await visit(page, "daily");
  expect(await offered(page, action(page, "share"))).toBe(pasted);
  await expect(page.locator(".best")).toContainText("3 orders");
  await expect(day(page, 166)).toHaveAccessibleName("Monday, June 15: 1 star, played on its day");
});

test("a try is spent when its clock starts, and not during the countdown", async ({ page }) => {
  await open(page, "#/daily");
  await press(action(page, "start"));
  await expect(screen(page, "kitchen")).toHaveAttribute("data-phase", "countdown");
  await press(action(page, "pause"));
  await press(action(page, "finish"));
  await expect(page.getByText("This try counts")).toBeVisible();

  await start(page);
  await page.reload();
  await press(action(page, "finish"));
  await press(page.getByRole("button", { name: "End the try" }));
  await expect(screen(page, "results")).toBeVisible();
  await visit(page, "daily");
  await expect(page.getByText("First try: 0 orders")).toBeVisible();
  await expect(page.getByText("The rest are practice.")).toBeVisible();
});

test("an assisted try extends the streak, a past day does not, and a missed day ends it", async ({ page }) => {
  await seedProgress(page, progress([], { calendar: [[165, 5, 0, 0, 2, 1]] }));
  await open(page, "#/daily");
  await setAssists(page, { still: true });
  await play(page);
  await expect(streak(page)).toHaveText("2");
  expect(await offered(page, action(page, "share"))).toMatch(/#166 [^]*🔥 2 · Assisted$/mu);

  await visit(page, "daily");
  await press(day(page, 164));
  await expect(page.locator("dialog")).toContainText("a past day does not extend your streak");
  await play(page);
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("Daily Special #164");

  await comeBackOn(page, "2026-06-17T08:00:00");
  await expect(streak(page)).toHaveText("0");
  await expect(page.locator("[data-longest]")).toHaveText("2");
  await expect(day(page, 164)).toHaveAccessibleName(/^Saturday, June 13: 1 star(?!.*on its day)/);
  await expect(day(page, 167)).toHaveAccessibleName(/not played/);
});

test("the calendar runs from the first Daily to today, and no further", async ({ page }) => {
  await open(page, "#/daily", { time: new Date("2026-02-03T12:00:00") });
  await expect(page.locator("[data-day]")).toHaveText(["1", "2", "3"]);
  await expect(page.getByRole("button", { name: "Next month" })).toBeDisabled();
  await press(page.getByRole("button", { name: "Previous month" }));
  await expect(page.locator(".pager")).toHaveText("January 2026");
  await expect(page.locator("[data-day]")).toHaveCount(31);
  await expect(page.getByRole("button", { name: "Previous month" })).toBeDisabled();
  const column = async (locator) => Math.round((await locator.boundingBox()).x);
  expect(await column(day(page, 1))).toBe(await column(page.getByText("Thu", { exact: true })));
});

test("a board left open overnight moves on, and Start does not play yesterday's", async ({ page }) => {
  await open(page, "#/daily");
  await page.clock.setSystemTime(new Date("2026-06-16T00:00:01"));
  await press(action(page, "start"));
  await expect(board(page)).toContainText("Special #167");
  await expect(await toast(page)).toContainText("The date has changed.");
  expect((await stored(page, "progress"))?.calendar ?? []).toEqual([]);

  await page.clock.setSystemTime(new Date("2026-06-17T07:00:00"));
  await page.evaluate(() => document.dispatchEvent(new Event("visibilitychange", { bubbles: true })));
  await expect(board(page)).toContainText("Special #168");
});

for (const [timezoneId, moment, shown] of [
  ["Pacific/Kiritimati", "2026-06-15T10:30:00Z", "Special #167Tuesday, June 16"],
  ["Pacific/Pago_Pago", "2026-06-15T10:30:00Z", "Special #165Sunday, June 14"],
  // The clocks go forward at midnight, so this day has no 00:00.
  ["America/Santiago", "2026-09-06T04:10:00Z", "Special #249Sunday, September 6"],
]) {
  test(`the special follows the local date in ${timezoneId}`, async ({ browser }) => {
    const page = await anotherProfile(browser, { timezoneId });
    await open(page, "#/daily", { time: new Date(moment) });
    await expect(board(page)).toContainText(shown);
  });
}

test("the board follows a change of time zone at the player's next touch", async ({ page, context }) => {
  const devtools = await context.newCDPSession(page);
  const travel = (timezoneId) => devtools.send("Emulation.setTimezoneOverride", { timezoneId });
  await travel("Asia/Tokyo");
  await open(page, "#/daily", { time: new Date("2026-06-15T20:00:00Z") });
  await expect(board(page)).toContainText("Special #167");
  await travel("America/Lima");
  await press(page.getByRole("heading", { level: 1 }));
  await expect(board(page)).toContainText("Special #166");
  await expect(day(page, 167)).toHaveCount(0);
});

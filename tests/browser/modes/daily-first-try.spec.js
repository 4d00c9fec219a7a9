// Only the first try at a Daily counts, so nothing may end it without asking or let it be rehearsed.
import {
  NOON, action, button, finishEarly, open, phase, press, screen, serve, stat, untilCooking, untilResults, visit, wait,
} from "../drivers/player.js";
import { progress, seedProgress } from "../drivers/saves.js";
import { anotherProfile, dialog, offered, play, start } from "../drivers/screens.js";
import { expect, test } from "../drivers/test.js";

const mode = (page) => page.locator("nav [data-go=daily]");
const streak = (page) => page.locator("[data-streak]");
const onStreak = () => progress([1], { calendar: [164, 165].map((day) => [day, 5, 0, 0, 2, 1]) });

test("a try that was left before its first serve is still live, and Resume goes on with it", async ({ page }) => {
  await seedProgress(page, onStreak());
  await open(page, "#/daily");
  await start(page);
  await page.reload();
  await expect(screen(page, "daily")).toBeVisible();
  await visit(page, "home");
  await expect(mode(page)).toContainText("Your try is paused · 2-day streak");
  await visit(page, "daily");
  await expect(streak(page)).toHaveText("2");
  await expect(action(page, "start")).toHaveText("Resume");
  await press(action(page, "start"));
  await expect(screen(page, "kitchen")).toHaveAttribute("data-phase", "paused");
  await press(action(page, "resume"));
  await untilCooking(page);
  await serve(page);
  await finishEarly(page);
  await expect(streak(page)).toHaveText("3");
  await visit(page, "home");
  await expect(mode(page)).toContainText("Done for today · 3-day streak");
});

test("Restart, Backspace, Finish, End round and another round all ask first @desktop", async ({ page }) => {
  const declines = async () => {
    await expect(dialog(page)).toContainText("does not count for your streak");
    await press(button(page, "Cancel"));
  };
  await open(page, "#/daily");
  await start(page);
  await page.keyboard.press("Backspace");
  await declines();
  for (const name of ["retry", "finish"]) {
    expect(await phase(page)).toBe("paused");
    await press(action(page, name));
    await declines();
  }
  await page.reload();
  await press(action(page, "finish"));
  await declines();
  await visit(page, "rush");
  await press(action(page, "start"));
  await declines();

  await press(action(page, "finish"));
  await press(button(page, "End the try"));
  await untilResults(page);
  await press(action(page, "retry"));
  await untilCooking(page);
  await page.keyboard.press("Backspace");
  expect(await phase(page), "practice restarts unasked").toBe("countdown");
});

test("Home, left open overnight, offers the new day", async ({ page }) => {
  await seedProgress(page, onStreak());
  await open(page, "", { time: new Date("2026-06-14T23:58:30") });
  await expect(mode(page)).toContainText("Done for today · 2-day streak");
  await wait(page, 91_000);
  await expect(mode(page)).toContainText("New today · 2-day streak");
});

test("a challenge on a Daily not yet tried is that try, and waits if its day is to come", async ({ page, browser }) => {
  await open(page, "#/daily");
  await play(page);
  const { hash } = new URL(await offered(page, action(page, "challenge")));

  const early = await anotherProfile(browser);
  await open(early, hash, { time: new Date(NOON.getTime() - 86_400_000) });
  await expect(screen(early, "challenge")).toContainText("is for Monday, June 15");
  await expect(early.locator("[data-action=start], [data-action=watch]")).toHaveCount(0);

  const friend = await anotherProfile(browser);
  await open(friend, hash);
  await expect(screen(friend, "challenge")).toContainText("accepting is your first try");
  await expect(action(friend, "watch")).toHaveCount(0);
  await play(friend, { orders: 2 });
  await expect(friend.getByRole("heading", { name: "You win!" })).toBeVisible();
  await expect(friend.getByText("This was the try that counts.")).toBeVisible();
  expect(await stat(friend, "wallet")).toBeGreaterThan(150);
  await press(friend.locator("[data-back]"));
  await expect(action(friend, "watch")).toBeVisible();
});

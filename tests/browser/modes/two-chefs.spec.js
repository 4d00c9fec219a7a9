// Tests two chefs who play on one device.
import { look, roundNow } from "../drivers/by-eye.js";
import { NOON, action, button, go, open, press, screen, stepClock, wait, waitOutGuard } from "../drivers/player.js";
import { stored } from "../drivers/records.js";
import { progress, seedProgress } from "../drivers/saves.js";
import { expect, test } from "../drivers/test.js";

const half = (page, chef) => page.locator(`[data-chef='${chef}']`);
const orders = (page) => page.locator("[data-chef] [data-stat=orders]").evaluateAll((all) => all.map((counter) => Number(counter.dataset.value)));

async function begin(page, kind) {
  await press(action(page, kind));
  await expect(half(page, 2)).toHaveAttribute("data-phase", "countdown");
  await wait(page, 3100);
}

/** Finds by eye the tile that this chef should tap. There is none if it is the other chef's turn. */
async function due(page, chef) {
  const { order, built } = await roundNow(page, chef);
  // The eye would take a key's cap for a part of the food.
  await page.locator("[data-tile] kbd").evaluateAll((all) => all.forEach((cap) => (cap.style.opacity = 0)));
  return (await look(page, undefined, chef)).find(({ food }) => food === order[built.length]);
}

/** Touches all the tiles in one event. */
async function touchAtOnce(page, tiles) {
  const touch = await page.context().newCDPSession(page);
  await touch.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: tiles.map(({ x, y }, id) => ({ x, y, id })) });
  await touch.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
}

/** Serves an order in each of the `chefs`' kitchens. `take` is given their next tiles, in the same order. */
async function serveWith(page, take, chefs = [1, 2]) {
  const { order, built } = await roundNow(page, chefs[0]);
  for (let left = order.length - built.length; left > 0; left -= 1) {
    const tiles = [];
    for (const chef of chefs) tiles.push(await due(page, chef));
    await take(tiles);
    await wait(page, 48);
  }
  await wait(page, 832);
}

const capAt = (page, { x, y }) => page.evaluate(([x, y]) => document.elementFromPoint(x, y).closest("[data-tile]").textContent, [x, y]);
const byKeys = (page) => async (tiles) => {
  expect(tiles.filter(Boolean)).toHaveLength(1);
  await page.keyboard.press((await capAt(page, tiles.find(Boolean))).toLowerCase());
};

/** Lets time pass in short steps, because the game takes a long step for a device that has slept. */
async function runDown(page, until) {
  for (let turn = 0; !(await until.count()); turn += 1) {
    expect(turn).toBeLessThan(60);
    await wait(page, 1500);
  }
}

test("a duel's judge stays all round, and a serve's movements are over before the other chef's next tap", async ({ page }) => {
  await page.emulateMedia({ reducedMotion: "no-preference" });
  await open(page, "#/together");
  await begin(page, "duel");
  const faces = () =>
    half(page, 1)
      .locator(".seat .portrait")
      .evaluateAll((all) => all.filter((portrait) => getComputedStyle(portrait).opacity === "1").map((portrait) => portrait.firstChild.getAttribute("href")));
  const tapNext = async () => touchAtOnce(page, [await due(page, 1)]);
  await expect.poll(faces).toEqual([expect.stringMatching(/-wait$/)]);
  const [waiting] = await faces();
  for (let left = (await roundNow(page, 1)).order.length; left > 1; left -= 1) {
    await tapNext();
    await wait(page, 48);
  }
  await page.evaluate(() => {
    window.ends = [];
    for (const earlier of document.getAnimations()) earlier.finish();
    // Right after a change, its animations exist and have not moved, however late the next frame is.
    const note = () => window.ends.push(...document.getAnimations().map((animation) => animation.effect.getComputedTiming().endTime));
    new MutationObserver(note).observe(document.body, { subtree: true, childList: true, attributes: true });
  });
  await tapNext();
  await expect.poll(faces).toEqual([waiting.replace("wait", "cheer")]);
  await expect.poll(() => page.evaluate(() => Math.max(...window.ends))).toBe(220);
  await wait(page, 832);
  await expect.poll(faces).toEqual([waiting]);
});

test("a duel takes both chefs' touches in the same instant, and is played to its rematch", async ({ page }) => {
  await open(page, "#/together");
  await begin(page, "duel");
  expect(await page.evaluate(() => getSelection().type), "a caret slows every frame").toBe("None");
  const both = (tiles) => touchAtOnce(page, tiles);
  await serveWith(page, both);
  await serveWith(page, both);
  expect(await orders(page)).toEqual([2, 2]);
  await serveWith(page, both, [2]);
  await expect(half(page, 2).locator(".duel-score .versus")).toHaveText("3:2");
  await expect(half(page, 1).locator(".attack")).toBeVisible();
  await runDown(page, page.locator(".round-end div"));
  await expect(page.locator(".round-end b.outlined")).toHaveText(["Chef 2 takes the round!", "You take the round!"]);
  await expect(page.locator("#announcer")).toContainText("Chef 2 takes the round, 3 to 2.");
  await wait(page, 2700);
  await wait(page, 3100);
  expect(await orders(page)).toEqual([0, 0]);
  await serveWith(page, both, [2]);
  await runDown(page, screen(page, "results"));
  await expect(page.getByRole("heading", { name: "Chef 2 wins!" })).toBeVisible();
  await wait(page, 1000);
  await begin(page, "retry");
  expect(await orders(page)).toEqual([0, 0]);
  expect((await stored(page, "notes")).matches).toHaveLength(1);
});

test("co-op is won on two halves of a keyboard, for stars of its own, and can be watched @desktop", async ({ page }) => {
  await seedProgress(page, progress([1, 1]));
  await open(page, "#/together");
  await press(button(page, "Change"));
  await expect(page.getByRole("button", { name: /^4 · / })).toBeDisabled();
  await press(page.getByRole("button", { name: /^3 · / }));
  await begin(page, "coop");
  await expect(page.locator("[data-ticket]:visible")).toHaveCount(1);
  for (let order = 0; order < 5; order += 1) await serveWith(page, byKeys(page));
  await page.keyboard.press("Escape");
  await press(action(page, "finish"));
  await expect(page.getByRole("img", { name: /3 stars|3 of 3/ })).toBeVisible();
  await expect(action(page, "next")).toBeVisible();
  await waitOutGuard(page);
  await press(page.getByRole("link", { name: "Watch" }));
  await expect(half(page, 1)).toBeVisible();
  const link = page.url();
  await runDown(page, screen(page, "results"));
  await expect(page.locator("[data-stat=orders]")).toHaveAttribute("data-value", "5");
  await go(page, "#/replays");
  await page.getByRole("textbox").fill(`Look!\r\n> ${link.slice(0, 64)}\r\n> ${link.slice(64)}\r\n`);
  await press(action(page, "open"));
  await expect(half(page, 1)).toBeVisible();
  await expect(page).toHaveURL(link);
  await go(page, "#/map/4");
  await expect(page.locator("dialog [data-action=start]:enabled")).toHaveCount(0);
});

test("co-op is played with a pad each @desktop", async ({ page }) => {
  const BUTTONS = { A: 0, B: 1, X: 2, Y: 3, "↑": 12, "↓": 13, "←": 14, "→": 15 };
  await seedProgress(page, progress(Array(11).fill(1)));
  await open(page, "#/together");
  await page.evaluate(() => {
    window.pads = [0, 1].map(() => ({ buttons: Array.from({ length: 17 }, () => ({ pressed: false })), axes: [0, 0, 0, 0] }));
    navigator.getGamepads = () => window.pads;
    dispatchEvent(new Event("gamepadconnected"));
  });
  await wait(page, 34);
  await press(button(page, "Change"));
  await press(page.getByRole("button", { name: /^12 · / }));
  await begin(page, "coop");
  const byPads = async (tiles) => {
    const pad = tiles.findIndex(Boolean);
    const index = BUTTONS[await capAt(page, tiles[pad])];
    for (const down of [true, false]) {
      await page.evaluate(([pad, index, down]) => (window.pads[pad].buttons[index].pressed = down), [pad, index, down]);
      await wait(page, 34);
    }
  };
  await serveWith(page, byPads);
  await serveWith(page, byPads);
  expect(await orders(page)).toEqual([2, 2]);
});

test("each chef has their own assists, and a reload, Back or a turn of the phone loses no match", async ({ page }) => {
  await open(page, "#/together");
  await press(page.getByRole("group", { name: "Chef 2" }).getByRole("button"));
  await page.getByRole("slider").first().fill("2");
  await page.keyboard.press("Escape");
  await wait(page, 600);
  await begin(page, "duel");
  await expect(page.locator("[data-chef] [data-stat=time]")).toHaveText(["40", "80"]);
  await serveWith(page, (tiles) => touchAtOnce(page, tiles), [1]);
  await page.goBack();
  await expect(half(page, 1)).toHaveAttribute("data-phase", "paused");
  await page.reload();
  await expect(half(page, 1)).toHaveAttribute("data-phase", "paused");
  await page.setViewportSize({ width: 844, height: 390 });
  await begin(page, "resume");
  await serveWith(page, (tiles) => touchAtOnce(page, tiles), [2]);
  expect(await orders(page)).toEqual([1, 1]);
});

test.describe("with the game kept", () => {
  test.use({ serviceWorkers: "allow" });

  test("a duel starts offline", async ({ page, context }) => {
    await page.goto("./");
    await page.waitForFunction(() => navigator.serviceWorker.controller);
    // From here on, every download goes through the worker.
    await page.reload();
    await context.setOffline(true);
    await page.goto("./#/together");
    await stepClock(page, NOON);
    await page.reload();
    await begin(page, "duel");
    await expect(half(page, 2)).toHaveAttribute("data-phase", "cooking");
  });
});

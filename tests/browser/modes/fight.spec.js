import { audit } from "../drivers/audit.js";
import { cookByEar, cookUntil, keyOf, plugInPad } from "../drivers/keys-and-pad.js";
import { DISHES, enter, level, tourProgress } from "../drivers/packs.js";
import {
  action, open, phase, press, screen, serve, stack, startLevel, stat, tap, ticket, tiles, untilResults, wait,
} from "../drivers/player.js";
import { seedProgress } from "../drivers/saves.js";
import { anotherProfile, offered, setAssists, start, watchToEnd } from "../drivers/screens.js";
import { expect, test } from "../drivers/test.js";

const fight = (attack) => level({ target: 6, twists: { fight: { attack, rest_ms: 2000, mistake_ms: 5000 } } });
const covered = async (page, state) => {
  const [all, covers] = [await tiles(page), await page.locator("[data-cover]").evaluateAll((elements) => elements.map((one) => one.dataset.cover))];
  return all.filter((_, place) => covers[place] === state);
};

async function untilStance(page, stance) {
  while (!(await page.locator(`.grid[data-stance=${stance}]`).count())) await wait(page, 96);
}

async function afterKnockout(page) {
  await wait(page, 900);
  await expect(page.locator(".knockout")).toBeVisible();
  await wait(page, 2000);
  await untilResults(page);
}

test("fire is announced on its row, and then a tap there is a mistake", async ({ page }) => {
  await enter(page, fight("fire"));
  await untilStance(page, "warning");
  await expect(page.locator(".attack")).toHaveText("Fire coming!");
  await expect(page.locator("[data-lesson=fire]")).toBeVisible();
  const row = await covered(page, "aimed");
  await untilStance(page, "striking");
  expect(await covered(page, "on")).toEqual(row);
  const before = await stat(page, "time");
  await tap(page, "bun");
  expect([await phase(page), before - (await stat(page, "time"))]).toEqual(["mistake", 5]);
});

test("a stomp slides the tiles", async ({ page }) => {
  await enter(page, fight("stomp"));
  const [first, ...rest] = await tiles(page);
  await untilStance(page, "striking");
  expect(await tiles(page)).toEqual([rest[1], first, rest[0]]);
});

test("a bite takes a layer, with no mistake", async ({ page }) => {
  await enter(page, fight("bite"));
  for (const id of ["bun", "patty"]) await tap(page, id);
  await untilStance(page, "striking");
  expect([await stack(page), await phase(page)]).toEqual([["bun"], "cooking"]);
});

test("a frozen tile takes two taps", async ({ page }) => {
  await enter(page, fight("freeze"));
  await untilStance(page, "striking");
  const [frozen] = await covered(page, "on");
  await tap(page, frozen);
  expect(await stack(page)).toEqual([]);
  expect(await covered(page, "on")).not.toContain(frozen);
  await tap(page, frozen);
  expect(await stack(page)).toEqual([frozen]);
});

test("a fight has one bar, the boss's words follow it, and the last dish is served before the scene", async ({ page }) => {
  await enter(page, level({ target: 3, twists: { fight: { attack: "dark", rest_ms: 30_000, mistake_ms: 0 } } }));
  await expect(page.locator(".boss-bar")).toBeInViewport();
  await expect(page.locator(".track")).not.toBeInViewport();
  for (const words of ["Not bad.", "My tank is nearly full"]) {
    await serve(page);
    await expect(page.locator(".bubble")).toContainText(words);
  }
  for (const id of await ticket(page)) await tap(page, id);
  await wait(page, 400);
  await expect(page.locator("[data-fate=served]")).toHaveCount(1);
  await expect(page.locator(".knockout")).toHaveCount(0);
  await wait(page, 500);
  await expect(page.locator(".knockout")).toContainText("That hit the spot");
});

test("the knockout is timed from the last tap, however late that tap is painted", async ({ page }) => {
  await enter(page, fight("steam"));
  // The game learns from this observer that a frame has been painted.
  await page.evaluate(() => {
    const { observe } = IntersectionObserver.prototype;
    IntersectionObserver.prototype.observe = function (target) {
      setTimeout(() => observe.call(this, target), 700);
    };
  });
  await cookUntil(page, "over");
  await afterKnockout(page);
});

test("the grand ending comes with the sixth knockout", async ({ page }) => {
  await seedProgress(page, tourProgress(6), DISHES.slice(2).map((dish) => `knockout-${dish}`));
  await open(page);
  for (const [dish, endings] of [["tacos", 0], ["sushi", 1]]) {
    await startLevel(page, 8, `tour-${dish}`);
    await cookUntil(page, "over");
    await afterKnockout(page);
    await expect(screen(page, "results")).toContainText(/Knockout in [\d.]+\ss!/);
    await expect(page.locator("[data-ending=grand]")).toHaveCount(endings);
  }
  await audit(page, "the grand ending");
});

test("a knockout is watched, and sent as a challenge that a friend fights", async ({ page, browser, baseURL }) => {
  await enter(page, fight("steam"));
  await cookUntil(page, "over", { pace: 200 });
  await afterKnockout(page);
  const verdict = await page.locator(".headline").textContent();
  const { hash } = new URL(await offered(page, action(page, "challenge")));
  await press(action(page, "watch"));
  await watchToEnd(page);
  expect([await stat(page, "orders"), await stat(page, "stars")]).toEqual([6, 3]);

  const friend = await anotherProfile(browser, { baseURL });
  await open(friend, hash);
  await start(friend);
  await cookUntil(friend, "over");
  await afterKnockout(friend);
  await expect(screen(friend, "results")).toContainText("You win");
  await expect(screen(friend, "results")).toContainText(/[\d.]+\ss/.exec(verdict)[0]);
});

test("a boss with every twist is knocked out from the announcements alone @desktop", async ({ page }) => {
  await seedProgress(page, tourProgress(6));
  await open(page);
  await startLevel(page, 8, "tour-icecream");
  const heard = await cookByEar(page, "over");
  for (const call of ["VIP!", "Now!", "From memory.", "Ice coming!"]) expect(heard).toContain(call);
  await expect(page.locator("#announcer")).toContainText("Knockout!");
});

test("a boss is knocked out by gamepad, with no clock and a still grid @desktop", async ({ page }) => {
  await seedProgress(page, tourProgress(6));
  await open(page);
  await setAssists(page, { clock: 7, still: true });
  const push = await plugInPad(page);
  await startLevel(page, 8, "tour-tacos");
  await push("RB");
  await cookUntil(page, "over", { take: async (_, id) => push(await keyOf(page, id)), pace: 400 });
  await afterKnockout(page);
  expect([await stat(page, "stars"), (await ticket(page)).length]).toEqual([3, 0]);
});

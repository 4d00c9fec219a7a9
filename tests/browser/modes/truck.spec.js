import fs from "node:fs";
import { byKey, cookByEar, cookUntil, keyOf, plugInPad } from "../drivers/keys-and-pad.js";
import {
  NOON, action, finishEarly, open, phase, press, screen, serve, startLevel, stat, ticket, toast, untilCooking,
  untilResults, visit, wait, waitOutGuard,
} from "../drivers/player.js";
import { stored } from "../drivers/records.js";
import { progress, seedProgress, seedRecords } from "../drivers/saves.js";
import { anotherProfile, offered, start } from "../drivers/screens.js";
import { expect, test } from "../drivers/test.js";

/** On this route, the first gadget on offer fires at the first serve of the next shift. */
const GADGET_ROUTE = 151;

const deal = (page, kind) => page.locator(`[data-deal=${kind}]`);
const gadgets = (page, kind) =>
  page.locator(`[data-gadget]:has([data-deal=${kind}])`).evaluateAll((all) => all.map((card) => card.dataset.gadget));

const seedFrom = (page, name) => seedRecords(page, JSON.parse(fs.readFileSync(new URL(name, import.meta.url), "utf8")));

async function drive(page, routeSeed) {
  await press(page.locator(`[data-seed="${routeSeed}"]`));
  await untilCooking(page);
}

/** Cooks the shift, and waits for the shop to take input. */
async function toTheShop(page, how) {
  await cookUntil(page, "choosing", how);
  await waitOutGuard(page);
}

async function inTheFirstShop(page, routeSeed = 7) {
  await open(page, `#/truck/11/${routeSeed}`);
  await drive(page, routeSeed);
  await toTheShop(page);
}

test("a serve is counted out with the gadgets that fired, and a missed quota ends the run", async ({ page }) => {
  await inTheFirstShop(page, GADGET_ROUTE);
  const [purse, [first]] = [await stat(page, "purse"), await gadgets(page, "buy")];
  await press(deal(page, "buy").first());
  expect(await gadgets(page, "sell")).toEqual([first]);
  expect(await stat(page, "purse")).toBeLessThan(purse);
  await press(deal(page, "drive"));
  await untilCooking(page);
  await expect(screen(page, "kitchen")).toHaveAttribute("data-shift", "2");
  await cookUntil(page, "perfect");
  await wait(page, 100);
  await expect(page.locator("[data-stat=takings]")).toHaveText("0");
  await expect(page.locator(".slot .fired")).toHaveCount(1);
  await expect(page.locator(".tally .outlined")).toHaveText(`+${await stat(page, "takings")}`);
  await wait(page, 65_000);
  await untilResults(page);
  expect(await stat(page, "shifts")).toBe(1);
  await expect(page.locator(".actions .big")).toHaveAttribute("data-action", "retry");
  expect((await stored(page, "progress")).wallet).toBe(150 + (await stat(page, "coins")));
});

test("a deal that cannot be made says why, and a double tap buys once", async ({ page }) => {
  await inTheFirstShop(page);
  await deal(page, "drop").first().scrollIntoViewIfNeeded();
  const { x, y } = await deal(page, "drop").first().boundingBox();
  await page.touchscreen.tap(x + 20, y + 20);
  await expect(deal(page, "drop")).toHaveCount(2);
  await wait(page, 500);
  await deal(page, "drop").first().tap({ force: true });
  await expect(await toast(page)).toHaveText("A menu needs two recipes.");
  await deal(page, "reroll").scrollIntoViewIfNeeded();
  const [reroll, purse] = [await deal(page, "reroll").boundingBox(), await stat(page, "purse")];
  await wait(page, 500);
  for (let taps = 0; taps < 2; taps += 1) {
    await page.touchscreen.tap(reroll.x + 30, reroll.y + 20);
    await wait(page, 160);
  }
  expect(purse - (await stat(page, "purse"))).toBe(55);
});

test("a run outlasts a reload and another round, and asks before it ends @smoke", async ({ page }) => {
  await seedProgress(page, progress([1]));
  await inTheFirstShop(page);
  await press(deal(page, "buy").first());
  await wait(page, 200);
  const truck = [await stat(page, "purse"), await gadgets(page, "sell"), await gadgets(page, "buy")];
  await page.reload();
  await expect(action(page, "continue")).toBeVisible();
  await startLevel(page, 1);
  await serve(page);
  await finishEarly(page);
  await visit(page, "truck");
  await press(action(page, "start"));
  await expect(page.getByRole("dialog", { name: "End your run?" })).toBeVisible();
  await page.keyboard.press("Escape");
  await press(action(page, "continue"));
  await press(action(page, "resume"));
  await wait(page, 2100);
  expect([await stat(page, "purse"), await gadgets(page, "sell"), await gadgets(page, "buy")]).toEqual(truck);
  await press(page.locator(".truck-shop header button"));
  await expect(screen(page, "kitchen")).toHaveAttribute("data-phase", "paused");
});

test("the shop takes no tap that was meant for the grid, even one that is let go late @desktop", async ({ page }) => {
  await open(page, "#/truck/11/7");
  await drive(page, 7);
  await cookUntil(page, "choosing");
  const { x, y } = await deal(page, "drive").boundingBox();
  await page.mouse.click(x + 30, y + 20);
  await deal(page, "drive").press("Enter");
  await wait(page, 360);
  await page.mouse.down();
  await waitOutGuard(page);
  // A touch's click goes to whatever is under the finger when it lifts.
  await deal(page, "drive").dispatchEvent("click", { detail: 1 });
  await page.mouse.up();
  expect(await phase(page)).toBe("choosing");
  await wait(page, 400);
  await press(deal(page, "drive"));
  expect(await phase(page)).toBe("countdown");
});

test("the pause puts a run aside, and going on with it asks before it ends a paused Rush", async ({ page }) => {
  await open(page, "#/truck/11/7");
  await drive(page, 7);
  await serve(page);
  await press(action(page, "pause"));
  await press(action(page, "put-aside"));
  await expect(action(page, "continue")).toBeVisible();
  await visit(page, "rush");
  await start(page);
  await serve(page);
  await page.reload();
  await expect(screen(page, "rush")).toBeVisible();
  await visit(page, "truck");
  await press(action(page, "continue"));
  await expect(page.getByRole("dialog", { name: "End your paused round?" })).toContainText("(Rush) would end at 1 order");
  await wait(page, 400);
  await press(page.locator("dialog .danger"));
  await expect(screen(page, "kitchen")).toHaveAttribute("data-shift", "1");
});

test("a challenge outlasts a reload, and Restart asks first", async ({ page }) => {
  await open(page, "#/truck/11/7");
  await drive(page, 7);
  await serve(page);
  await finishEarly(page);
  await page.goto(await offered(page, action(page, "challenge")));
  await start(page);
  await toTheShop(page);
  const purse = await stat(page, "purse");
  await page.reload();
  await expect(screen(page, "challenge")).toBeVisible();
  await press(action(page, "continue"));
  await expect(screen(page, "kitchen")).toHaveAttribute("data-phase", "paused");
  await wait(page, 400);
  await press(action(page, "retry"));
  await expect(page.getByRole("dialog", { name: "End your run?" })).toBeVisible();
  await page.keyboard.press("Escape");
  await press(action(page, "resume"));
  expect(await stat(page, "purse")).toBe(purse);
});

test("a run's link leads a friend to its route, and the week's route lasts all week", async ({ page, browser, baseURL }) => {
  await open(page, "#/truck/11/7");
  const week = await page.locator("[data-seed]:not([data-seed='7'])").getAttribute("data-seed");
  await drive(page, 7);
  await serve(page);
  await finishEarly(page);
  const { hash } = new URL(await offered(page, action(page, "share")));
  expect(hash).toBe("#/truck/11/7");

  const friend = await anotherProfile(browser, { baseURL });
  await open(friend, hash, { time: new Date(NOON.getTime() + 6 * 86_400_000) });
  await expect(action(friend, "start-seeded")).toHaveAttribute("data-seed", week);
});

test("a run's last shift is won by keys, which opens a menu and a rank, and the run is one replay @desktop", async ({ page }) => {
  // A test in crates/app/tests/app/play/truck.rs plays the first seven shifts, and writes this save.
  await seedFrom(page, "truck-last-shop.json");
  await open(page, "#/truck");
  await press(action(page, "continue"));
  await press(action(page, "resume"));
  await wait(page, 2100);
  await deal(page, "drive").press("Enter");
  await untilCooking(page);
  await cookUntil(page, "over", { take: byKey });
  await wait(page, 3000);
  await untilResults(page);
  await expect(screen(page, "results")).toContainText(/You win!.*Unlocked: the Garden menu.*Unlocked: rank 2/);
  await expect(page.locator(".actions .big")).toHaveText("Play the Garden menu");

  await visit(page, "truck");
  await expect(page.locator(".best")).toContainText("First edition");
  for (const name of ["Garden", "2"]) await expect(page.getByRole("button", { name, exact: true })).toBeVisible();
  await press(action(page, "watch"));
  await expect(screen(page, "kitchen")).toHaveAttribute("data-shift", "1");
  await wait(page, 1600);
  await action(page, "seek").press("End");
  await expect(screen(page, "kitchen")).toHaveAttribute("data-shift", "8");
});

test("a shift is played from the announcements, and the shop and the next by gamepad @desktop", async ({ page }) => {
  await open(page, "#/truck/111/31");
  await drive(page, 31);
  expect(await cookByEar(page, "choosing")).toContain("Quota met!");
  await waitOutGuard(page);
  const push = await plugInPad(page);
  const walkTo = async (kind) => {
    for (let step = 0; step < 20 && !(await page.locator(`[data-deal=${kind}]:focus`).count()); step += 1) await push("↓");
    await push("A");
  };
  await walkTo("buy");
  expect(await gadgets(page, "sell")).toHaveLength(1);
  await walkTo("drive");
  await untilCooking(page);
  for (const id of await ticket(page)) await push(await keyOf(page, id));
  expect(await phase(page)).toBe("perfect");
});

test("in the second edition, the chosen road's Line says what a ticket pays, and the run ends after that shift", async ({ page }) => {
  await open(page, "#/truck/111/31");
  await drive(page, 31);
  await toTheShop(page);
  expect(await stat(page, "purse")).toBe(6);
  await expect(page.locator("[data-gadget=bun-toaster]")).toContainText(/About \+[\d,]+ a shift/);
  for (const control of ["[data-gadget=bun-toaster] [data-deal=buy]", "[data-deal=road]:has-text('Requests')", "[data-deal=road]:has-text('The line')"]) {
    await wait(page, 500);
    await press(page.locator(control));
  }
  await wait(page, 500);
  await press(deal(page, "drive"));
  await untilCooking(page);

  const promised = await page.locator(".waiting-ticket:has([data-ticket]) .tip").textContent();
  const hasBun = (await ticket(page)).includes("bun");
  await expect(page.locator(".slot[data-lit]")).toHaveCount(hasBun ? 1 : 0);
  await cookUntil(page, "perfect");
  await wait(page, 100);
  await expect(page.locator(".tally .outlined")).toHaveText(promised);
  await expect(page.locator(".tally small")).toContainText("Wide menu");
  await expect(page.locator(".bubble")).toBeHidden();

  await toTheShop(page);
  await press(page.locator(".truck-shop header button"));
  await expect(page.getByRole("dialog", { name: "Paused" })).toContainText("Each bun: +7 mult");
  await press(action(page, "finish"));
  await wait(page, 400);
  await press(page.locator("dialog .danger"));
  await untilResults(page);
  await expect(page.locator(".headline")).toHaveText("Closed after shift 2");
  await expect(page.locator(".shares [data-gadget=bun-toaster]")).toContainText(/[1-9]\d?%/);
  await expect(page.locator("body")).not.toContainText("0 stars");
});

test("a won run drives on into endless shifts, with its gadgets in a new order", async ({ page }) => {
  // A test in crates/app/tests/app/play/endless.rs writes this save.
  await seedFrom(page, "truck-won.json");
  await open(page, "#/truck");
  await press(action(page, "endless"));
  await expect(screen(page, "kitchen")).toHaveAttribute("data-phase", "choosing");
  await waitOutGuard(page);
  const [first, second, ...others] = await gadgets(page, "sell");
  await press(page.locator(".owned .pick").first());
  await wait(page, 500);
  await press(deal(page, "move"));
  expect(await gadgets(page, "sell")).toEqual([second, first, ...others]);

  await wait(page, 500);
  await press(deal(page, "drive"));
  await expect(screen(page, "kitchen")).toHaveAttribute("data-shift", "9");
  await wait(page, 1600);
  await cookUntil(page, "perfect");
  while (await screen(page, "kitchen").isVisible()) await wait(page, 10_000);
  await untilResults(page);
  await expect(page.locator(".headline")).toHaveText("Closed in shift 9");
  await visit(page, "truck");
  await expect(page.locator(".best", { hasText: "Endless" })).toBeVisible();
});

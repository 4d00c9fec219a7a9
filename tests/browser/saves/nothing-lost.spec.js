import { drafts, field, level, pack, paste } from "../drivers/packs.js";
import {
  NOON, action, button, finishEarly, go, open, press, screen, serve, startLevel, stepClock, tap, ticket, toast,
  untilCooking, untilResults, visit,
} from "../drivers/player.js";
import { holdDatabase, stored } from "../drivers/records.js";
import { progress, seedLibrary, seedProgress } from "../drivers/saves.js";
import { anotherProfile, closeDialog, dialog, offered, play, setAssists, start, wallet } from "../drivers/screens.js";
import { expect, test } from "../drivers/test.js";

async function reset(page) {
  await visit(page, "settings");
  await press(button(page, "Reset progress"));
  await expect(dialog(page)).toContainText(/name.*Stars.*Coins.*streak.*Trophies.*Replays/);
  await press(button(dialog(page), "Reset progress"));
  await expect(dialog(page)).toHaveCount(0);
}

test("after several resets, the real save is still there to restore", async ({ page }) => {
  await seedProgress(page, progress([3, 3], { name: "Rosa", wallet: 900 }));
  await open(page);
  await reset(page);
  await reset(page);
  await startLevel(page, 1);
  await serve(page);
  await finishEarly(page);
  await reset(page);
  await press(button(page, "Restore previous save"));
  await expect(dialog(page).getByRole("listitem")).toHaveText([/^Rookie Chef2 stars · 175 coins/, /^Rosa6 stars · 900 coins/]);
  await press(page.getByRole("button", { name: /^Rosa/ }));
  await press(button(page, "Replace my save"));
  await expect(wallet(page)).toHaveText("900");
});

for (const leaving of ["reload", "close"]) {
  test(`a name, a setting and a draft that are still unwritten survive a ${leaving}`, async ({ page, context }) => {
    await seedLibrary(page, drafts(pack()));
    await open(page, "#/profile");
    await holdDatabase(page);
    await field(page, "Name").fill("Rosa");
    await page.keyboard.press("Enter");
    await visit(page, "settings");
    await page.getByRole("switch", { name: "Mute" }).tap();
    await go(page, "#/editor/d1");
    await field(page, "Name in English").fill("");
    await page.keyboard.type("Tea");
    await page[leaving]();

    const next = leaving === "close" ? await context.newPage() : page;
    if (next !== page) await next.goto("./#/editor/d1");
    await expect(field(next, "Name in English")).toHaveValue("Tea");
    expect(await stored(next, "progress")).toEqual(progress([], { name: "Rosa" }));
    expect((await stored(next, "settings")).muted).toBe(true);
  });
}

test("a new player's round survives a reload, though the store never downloaded", async ({ page }) => {
  await page.route(/menus/, (route) => route.abort());
  await stepClock(page, NOON);
  await page.goto("./");
  await action(page, "start").tap();
  await expect(page.locator("[data-tile]").first()).toBeVisible();
  for (const layer of await ticket(page)) await tap(page, layer);
  await page.clock.runFor(600);
  await page.unrouteAll();
  await page.reload();
  await expect(wallet(page)).toHaveText("175");
  await press(action(page, "finish"));
  await untilResults(page);
  expect(await stored(page, "progress")).toMatchObject({ wallet: 175, totals: { rounds: 1, orders: 1 } });
});

test("a library of many packs is shown a page at a time, with versions counted across pages", async ({ page }) => {
  const packs = Array.from({ length: 7 }, (_, index) => ({ id: `pack-${index}`, json: JSON.stringify(pack()) }));
  await seedLibrary(page, { packs });
  await open(page, "#/packs");
  await expect(page.locator(".postcard")).toHaveText([7, 6, 5, 4, 3, 2].map((number) => new RegExp(`Version ${number} of 7`)));
  await press(page.locator(".pager button").last());
  await expect(page.locator(".postcard")).toHaveText([/Version 1 of 7/]);
  await press(button(page, "Remove Lunch"));
  await press(button(page, "Remove"));
  await expect(page.locator(".postcard")).toHaveCount(6);
});

test("a reload in a challenge returns to it, and one after it keeps the duel", async ({ page, browser }) => {
  await seedProgress(page, progress([1], { name: "Rosa" }));
  await open(page);
  await startLevel(page, 1);
  await serve(page);
  await finishEarly(page);
  const friend = await anotherProfile(browser);
  await open(friend, new URL(await offered(page, action(page, "challenge"))).hash);
  await start(friend);
  await friend.reload();
  await expect(friend.getByRole("heading", { name: "Rosa challenges you!" })).toBeVisible();
  await play(friend, { orders: 2 });
  await friend.reload();
  await untilResults(friend);
  await expect(friend.getByRole("heading", { name: "You win!" })).toBeVisible();

  await press(button(friend, "Send it back"));
  await friend.getByRole("textbox", { name: "Name" }).fill("Bo");
  await friend.keyboard.press("Enter");
  await expect(dialog(friend)).toContainText("Name saved.");
  await page.goto(await dialog(friend).locator("textarea").inputValue());
  await expect(page.getByRole("heading", { level: 2 }).first()).toHaveText("Bo wins");
  await expect(page.getByRole("row", { name: /^Orders/ }).getByRole("cell")).toHaveText(["1", "2"]);
});

test("a reload in or after the editor's Test returns to the level", async ({ page }) => {
  await seedLibrary(page, drafts(pack()));
  await open(page, "#/editor/d1/1");
  for (const finishes of [false, true]) {
    await press(action(page, "try"));
    await untilCooking(page);
    if (finishes) await finishEarly(page);
    await page.reload();
    await expect(screen(page, "editor").locator("h1")).toHaveText("Noon");
  }
});

test("Start shows what it spends, and an oven is not spent with no clock", async ({ page }) => {
  await seedProgress(page, progress([1], { stock: [1, 0, 1] }));
  await open(page, "#/map/2");
  await expect(action(page, "start")).toHaveAccessibleName(/^Start\W+Secret Sauce/);
  await press(page.locator("[data-equip=oven]"));
  await expect(action(page, "start")).toHaveAccessibleName(/Industrial Oven.*Secret Sauce/);
  await expect(page.getByRole("img", { name: "Crown" })).toBeVisible();

  await setAssists(page, { clock: 7 });
  await expect(page.locator("[data-equip=oven]")).not.toBeChecked();
  await expect(action(page, "start")).toHaveAccessibleName(/^Start\W+Secret Sauce/);
  await expect(page.getByRole("img", { name: "Crown" })).toBeHidden();
  await expect(dialog(page).getByText("the crown needs a clock")).toBeVisible();
  await start(page);
  await expect.poll(async () => (await stored(page, "progress")).stock).toEqual([1, 0, 0]);
});

test("a new player's Play names the sauce that it will spend", async ({ page }) => {
  await seedProgress(page, progress([], { stock: [0, 0, 2] }));
  await open(page);
  await expect(action(page, "start")).toHaveAccessibleName(/Secret Sauce/);
});

test("taking off the ingredient that cooks says that the twist went too", async ({ page }) => {
  const twists = { timing: { ingredient: "patty", cook_ms: 900, window_ms: 900 } };
  await seedLibrary(page, drafts(pack({ levels: [level({ twists })] })));
  await open(page, "#/editor/d1/1");
  await press(button(page, "Take off Patty"));
  await expect(await toast(page)).toContainText("Patty was what cooked, so Cooking is now off.");
});

test("a trophy and a Rush best won before the tab closed are announced", async ({ page }) => {
  const run = { mark: { class: "plain", orders: 1, last_serve_ms: 900, coins: 40 }, lasted_ms: 30_000, day: 100 };
  await seedProgress(page, progress([1], { rush: [run] }));
  await open(page, "#/rush");
  await start(page);
  await serve(page, { orders: 5 });
  await page.reload();
  await press(action(page, "finish"));
  await untilResults(page);
  await expect(page.getByRole("heading", { name: "Your best run yet!" })).toBeVisible();
  await expect(page.locator(".news .hint")).toHaveText(["New personal best!", "Trophy: On Fire"]);
});

test("another version of a pack can replace it or stand beside it, told apart", async ({ page }) => {
  await open(page, "#/packs");
  for (const [target, choice] of [[2, "Add"], [3, "Keep both"], [4, "Replace mine"]]) {
    await paste(page, JSON.stringify(pack({ levels: [level({ target })] })));
    await press(button(page, choice));
    await expect(dialog(page)).toHaveCount(0);
    await go(page, "#/packs");
  }
  await expect(page.locator(".postcard")).toHaveText([/Version 2 of 2/, /Version 1 of 2/]);
  await paste(page, JSON.stringify(pack({ levels: [level({ target: 4 })] })));
  await expect(dialog(page)).toContainText("You already have this pack.");
  await closeDialog(page);
});

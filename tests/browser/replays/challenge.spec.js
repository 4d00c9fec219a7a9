import {
  NOON, action, button, finishEarly, makeMistake, open, press, screen, serve, startLevel, stat, stepClock, ticket,
  untilCooking, visit, wait,
} from "../drivers/player.js";
import { records } from "../drivers/records.js";
import { sampleFile } from "../drivers/samples.js";
import { progress, seedProgress } from "../drivers/saves.js";
import { anotherProfile, figure, offered, play, result, setAssists, start, watchToEnd } from "../drivers/screens.js";
import { test } from "../drivers/static-host.js";
import { expect } from "../drivers/test.js";

const hashOf = (link) => new URL(link).hash;
const cells = (page, name) => page.getByRole("row", { name: new RegExp(`^${name}`) }).getByRole("cell");

/** Serves one order on level 1, and stops at the results. */
async function playAs(page, name) {
  await seedProgress(page, progress([1], { name }));
  await open(page);
  await startLevel(page, 1);
  await serve(page, { pace: 160 });
  await finishEarly(page);
}

test("a new player takes a challenge on a locked level, and sends it back", async ({ page, browser }) => {
  await seedProgress(page, progress(Array(11).fill(3), { name: "Rosa", stock: [0, 0, 1] }));
  await open(page);
  await setAssists(page, { clock: 2, still: true });
  await startLevel(page, 12);
  const orders = [await ticket(page)];
  await serve(page, { pace: 96 });
  await press(action(page, "pause"));
  await press(action(page, "resume"));
  await untilCooking(page);
  await makeMistake(page);
  orders.push(await ticket(page));
  await serve(page, { pace: 96 });
  await finishEarly(page);
  const link = await offered(page, action(page, "challenge"));

  const friend = await anotherProfile(browser);
  await open(friend, hashOf(link));
  await expect(friend.getByRole("heading", { level: 2 })).toHaveText(["Rosa challenges you!", "Kitchen Arcade Expo 12"]);
  const told = { Orders: "2", Coins: "70", Mistakes: "1", Pauses: "1", Assists: "Clock ×2, Still grid" };
  for (const [name, value] of Object.entries(told)) await expect(figure(friend, name)).toHaveText(value);
  await expect(friend.getByText("You both play with")).toContainText("Secret Sauce");
  const before = await records(friend);
  await start(friend);
  for (const order of orders) {
    expect(await ticket(friend)).toEqual(order);
    await serve(friend);
  }
  await serve(friend);
  await finishEarly(friend);
  await expect(friend.getByRole("heading", { name: "You win!" })).toBeVisible();
  await expect(friend.getByRole("columnheader")).toHaveText(["You", "Rosa"]);
  const mine = { Orders: "3", Coins: "210", Mistakes: "0", Pauses: "0", Assists: "None" };
  for (const name of Object.keys(told)) await expect(cells(friend, name)).toHaveText([mine[name], told[name]]);
  expect(await records(friend)).toEqual(before);

  await page.goto(await offered(friend, friend.getByRole("button", { name: "Send it back" })));
  await expect(page.getByRole("heading", { name: "Rookie Chef challenges you!" })).toBeVisible();
  await expect(figure(page, "Orders")).toHaveText("3");
  await play(page);
  await expect(screen(page, "results").getByRole("heading", { name: "Rookie Chef wins" })).toBeVisible();
});

test("a name that is typed just before Copy is in the link, however slow the save", async ({ page }) => {
  await playAs(page, "");
  await press(action(page, "challenge"));
  await page.evaluate(() => {
    navigator.clipboard.writeText = async (text) => (window.copied = text);
  });
  await page.locator("dialog input").fill("Rosa");
  // Leaving the field and pressing the button are one task, so the save cannot answer between them.
  await page.getByRole("button", { name: "Copy" }).evaluate((copy) => {
    copy.focus();
    copy.click();
  });
  await expect.poll(() => page.evaluate(() => window.copied)).toBeTruthy();
  await page.goto(await page.evaluate(() => window.copied.split("\n").pop()));
  await expect(page.getByRole("heading", { name: "Rosa challenges you!" })).toBeVisible();
});

test("a challenge can be watched, but not passed on under the watcher's name", async ({ page, browser }) => {
  await playAs(page, "Rosa");
  const friend = await anotherProfile(browser);
  await open(friend, hashOf(await offered(page, action(page, "challenge"))));
  await press(action(friend, "watch"));
  await watchToEnd(friend);
  expect(await result(friend)).toEqual(await result(page));
  await expect(action(friend, "challenge")).toHaveCount(0);
});

test("a link from another origin opens when pasted, wrapped and quoted as mail does", async ({ page }) => {
  await playAs(page, "Rosa");
  const coins = await stat(page, "coins");
  const link = `https://example.org/games/chefdash/${hashOf(await offered(page, action(page, "challenge")))}`;
  await visit(page, "replays");
  await page.getByRole("textbox").fill(`Beat this!\r\n> ${link.slice(0, 64)}\r\n> ${link.slice(64)}\r\n`);
  await press(action(page, "open"));
  await expect(page.getByRole("heading", { name: "Rosa challenges you!" })).toBeVisible();
  await expect(figure(page, "Coins")).toHaveText(coins.toLocaleString("en"));
});

test("a challenge that carries its own level plays it", async ({ page }) => {
  await open(page, `#/challenge/${sampleFile("formats/replay-1-kitchen.code").trim()}`);
  const larder = page.locator(".larder use");
  await expect(larder.first()).toBeAttached();
  const drawn = await larder.evaluateAll((all) => all.map((use) => Boolean(document.querySelector(use.href.baseVal))));
  expect(drawn).not.toContain(false);
  await start(page);
  expect((await ticket(page)).length).toBeGreaterThan(0);
});

test("a link cut short says so, and the whole one can be pasted there", async ({ page }) => {
  await playAs(page, "Rosa");
  const link = await offered(page, action(page, "challenge"));
  await page.goto(link.slice(0, -5));
  await expect(page.getByRole("alert")).toHaveText(/cut short/);
  await page.getByRole("textbox").fill(link);
  await press(action(page, "open"));
  await expect(action(page, "start")).toHaveText("Accept");
});

test("with no clipboard or share the link is selected, under a warning that it is local", async ({ page }) => {
  await page.addInitScript(() => {
    delete Navigator.prototype.clipboard;
    delete Navigator.prototype.share;
  });
  await playAs(page, "Rosa");
  await press(action(page, "challenge"));
  const dialog = page.getByRole("dialog");
  await expect(dialog).toContainText("This link has a local address");
  await expect(dialog.getByRole("button", { name: "Share" })).toHaveCount(0);
  await press(dialog.getByRole("button", { name: "Copy" }));
  await expect(dialog).toContainText("The text is selected");
  const selected = await page.evaluate(() => {
    const { value, selectionStart, selectionEnd } = document.activeElement;
    return value.slice(selectionStart, selectionEnd);
  });
  expect(selected).toMatch(/^http:.*#\/challenge\/C2[\w-]+$/);
  expect(selected).toBe(await dialog.getByRole("textbox").inputValue());
});

test("markup in a long name stays text", async ({ page, browser }) => {
  const name = `<img src=x><b id="bold">{0}</b>${"W".repeat(60)}`;
  await playAs(page, name);
  const friend = await anotherProfile(browser);
  await open(friend, hashOf(await offered(page, action(page, "challenge"))));
  await expect(screen(friend, "challenge").locator("h2 bdi").first()).toHaveText(name);
  await play(friend);
  await expect(friend.getByRole("columnheader").last()).toHaveText(name);
  await expect(friend.locator("#bold, img[src=x]")).toHaveCount(0);
  await press(friend.locator("[data-back]"));
  await expect(screen(friend, "challenge")).toBeVisible();
  await expect(friend.locator("#bold, img[src=x]")).toHaveCount(0);
});

test("a challenge's link has the site's public address, and is copied with a sentence", async ({ page, host, context }) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  await stepClock(page, NOON);
  await page.goto(host.put("chefdash/", "--public-url", "https://games.example/chefdash").url);
  await play(page, { orders: 2 });
  await press(action(page, "challenge"));
  await expect(page.getByText("local address")).toHaveCount(0);
  await wait(page, 400);
  await press(button(page, "Copy"));
  await expect(page.getByText("Copied.")).toBeVisible();
  const copied = await page.evaluate(() => navigator.clipboard.readText());
  expect(copied).toMatch(/^Beat my 2 orders in ChefDash!\nhttps:\/\/games\.example\/chefdash\/#\/challenge\/C2\S+$/);
});

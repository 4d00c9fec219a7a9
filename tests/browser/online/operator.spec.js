// Tests the operator's page, on a phone.
import fs from "node:fs";
import { audit } from "../drivers/audit.js";
import { level, pack, paste } from "../drivers/packs.js";
import { action, button, go, press, screen, visit, wait } from "../drivers/player.js";
import { checkReach } from "../drivers/reach.js";
import { dialog, play } from "../drivers/screens.js";
import { account, join, submit, test } from "../drivers/server.js";
import { expect } from "../drivers/test.js";

const markup = (word) => `<img src=x>${word}</p>`;
const REPLAY = JSON.parse(fs.readFileSync(new URL("../../../crates/formats/tests/fixtures/formats/replay-1.json", import.meta.url)));

/** Taps a button, after the time in which the page would take that for half of a double tap. */
async function tap(within, name) {
  await new Promise((done) => setTimeout(done, 550));
  await button(within, name).tap();
}

async function checkView(page, name) {
  await expect(page.locator("main img"), `markup on ${name}`).toHaveCount(0);
  await audit(page, name);
  await checkReach(page, name);
}

async function openSection(page, name, sign) {
  await page.getByRole("link", { name }).tap();
  await expect(page.getByRole("heading", { name: sign, exact: true })).toBeVisible();
}

/** Has a player publish a pack that has markup in every text, and returns the pack's id and the player's. */
async function publishPack(page) {
  await join(page, markup("Ana"));
  await visit(page, "packs");
  const recipes = [{ name: markup("recipe"), layers: ["bun", "patty", "cheese"] }];
  await paste(page, JSON.stringify(pack({ format: 2, name: markup("pack"), levels: [level({ name: markup("level"), note: markup("note"), recipes })] })));
  await press(button(page, "Play"));
  const map = new URL(page.url()).hash;
  await press(page.locator("[data-level='1']"));
  await play(page, { orders: 2, pace: 300 });
  await go(page, map);
  for (const place of [screen(page, "map"), dialog(page)]) {
    await wait(page, 400);
    await press(place.locator("[data-action=publish]"));
  }
  await expect(page).toHaveURL(/#\/gallery\//);
  return [page.url().split("/").pop(), (await account(page)).id];
}

test("a reported pack is read, watched, hidden and brought back, and its markup stays text", async ({ page, context, device, server }) => {
  const [packId, author] = await publishPack(await device());
  const { token } = await server.post("players", { name: "Ben" });
  await server.post("reports", { kind: "pack", id: packId, reason: markup("reason") }, token);
  await server.post("reports", { kind: "name", id: author, reason: "W".repeat(300) }, token);
  const packsInGallery = async () => (await server.get("packs")).packs.length;

  await page.goto(server.admin("link").trim());
  await expect(page, "the link's secret leaves the address").toHaveURL(/operator\/#review$/);
  const card = page.locator("article").first();
  for (const word of ["pack", "level", "note", "recipe", "reason", "Ana"]) await expect(card).toContainText(markup(word));
  await checkView(page, "Review");

  const [tab] = await Promise.all([context.waitForEvent("page"), card.getByRole("link", { name: "Watch level 1" }).tap()]);
  await press(action(tab, "watch"));
  await expect(screen(tab, "kitchen")).toBeVisible();
  await tab.close();

  await tap(card, "Hide");
  await expect(card.getByRole("status")).toHaveText(`Hid the pack “${markup("pack")}”.`);
  expect(await packsInGallery()).toBe(0);
  await tap(card, "Undo");
  await expect.poll(packsInGallery).toBe(1);
  await tap(card, "Ban player");
  await expect.poll(packsInGallery).toBe(0);

  await openSection(page, "Log", "Log");
  await expect(page.locator("article")).toHaveCount(3);
  await checkView(page, "Log");
  await tap(page, "Undo");
  await expect.poll(packsInGallery).toBe(1);
  await openSection(page, "Review", "Reports");
  for (const reported of await page.locator("article").all()) await tap(reported, "Dismiss");
  await expect(button(page, "Undo")).toHaveCount(2);
  await page.reload();
  await expect(page.getByText("There are no open reports.")).toBeVisible();
});

test("a player is found, renamed and given a recovery code, and the charts count them", async ({ page, server }) => {
  const { id, token } = await server.post("players", { name: markup("Zoë") });
  await server.post("clubs", { name: markup("Zoe's club") }, token);
  await server.post("boards/campaign/1/replays", REPLAY, token);
  await page.goto(server.admin("link").trim());

  await openSection(page, "Find", "Find");
  await submit(page, "Player, club or pack", "ZOE");
  await expect(page.locator("article h3")).toHaveText([markup("Zoë"), markup("Zoe's club")]);
  const player = page.locator("article").first();
  page.once("dialog", (question) => question.accept());
  await tap(player, "Issue a recovery code");
  const code = await player.locator(".code").textContent();
  await checkView(page, "Find");
  await submit(player, "Name", "Zoe");
  await expect(player.getByRole("status")).toContainText("to “Zoe”");
  expect(await server.post("devices", { code })).toMatchObject({ id, name: "Zoe" });

  await openSection(page, "Charts", "Who comes back");
  await expect(page.locator(".figure")).toHaveText(["1", "1", "1", "0"]);
  await page.getByText("The figures for each day").tap();
  await checkView(page, "Charts");
});

test("a link signs in one browser, and a session can be ended from another", async ({ page, browser, server, host }) => {
  const link = server.admin("link").trim();
  await page.goto(link);
  await openSection(page, "Access", "Joining");
  const other = await (await browser.newContext({ hasTouch: true })).newPage();
  await other.goto(link);
  await expect(other.getByRole("alert")).toHaveText("That link has been used, or has expired.");
  await audit(other, "a used link");

  // This other site is one that the server allows to call the game's API.
  const elsewhere = await page.context().newPage();
  host.intercept = (_, response) => response.writeHead(200, { "content-type": "text/html" }).end("<p>Another site");
  await elsewhere.goto(host.origin);
  const readLog = (url) => fetch(`${url}operator/api/log`, { credentials: "include", headers: { "chefdash-operator": "page" } });
  await expect(elsewhere.evaluate(readLog, server.url)).rejects.toThrow("Failed to fetch");

  await other.goto(server.admin("link").trim());
  await openSection(other, "Access", "Joining");
  await checkView(other, "Access");
  await tap(other, "End");
  await expect(other.locator("article")).toHaveCount(1);
  await page.getByRole("link", { name: "Log" }).tap();
  await expect(page.getByRole("heading", { name: "You are not signed in" })).toBeVisible();
});

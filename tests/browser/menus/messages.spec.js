// The messages and figures on the screens match what the game does.
import { chooseFile, drafts, field, level, pack, paste, tourProgress } from "../drivers/packs.js";
import {
  action, button, finishEarly, go, makeMistake, open, press, screen, serve, stat, toast, untilCooking, visit, wait,
  waitOutGuard,
} from "../drivers/player.js";
import { sampleFile } from "../drivers/samples.js";
import { progress, seedLibrary, seedProgress } from "../drivers/saves.js";
import { anotherProfile, dialog, offered, play, setAssists, start } from "../drivers/screens.js";
import { expect, test } from "../drivers/test.js";

test("Rush shows the clock in its offer, and then the perk in force; a replay's offer takes no press", async ({ page }) => {
  await open(page, "#/rush");
  await start(page);
  await serve(page, { orders: 5 });
  await waitOutGuard(page);
  await expect(page.locator(".offer .time-left")).toHaveText(`${await stat(page, "time")} s left`);
  const perk = page.locator("[data-perk]").last();
  const name = await perk.locator("b").textContent();
  await press(perk);
  await expect(page.locator(".perk-now b")).toHaveText(name);
  await finishEarly(page);

  await press(action(page, "watch"));
  while (!(await page.locator(".offer").count())) await wait(page, 300);
  await expect(page.locator(".offer")).toContainText("The chef is picking");
  await expect(page.locator(".offer button")).toHaveCount(0);
  await expect(page.locator("[data-perk]", { hasText: "Picked" })).toContainText(name);
});

test("a Rush race goes by coins, even with more orders", async ({ page }) => {
  await open(page, "#/rush");
  await play(page, { orders: 3 });
  await press(action(page, "race"));
  await untilCooking(page);
  for (let order = 0; order < 4; order += 1) {
    await serve(page);
    await makeMistake(page);
  }
  await expect(page.locator(".goal")).toHaveText("80 coins behind");
});

test("level 1's stars stand apart, and a passed target is no fraction", async ({ page }) => {
  await open(page);
  await start(page);
  const boxes = await page.locator(".mark.star .icon").evaluateAll((all) => all.map((icon) => icon.getBoundingClientRect().toJSON()));
  expect(boxes).toHaveLength(3);
  for (const index of [1, 2]) expect(boxes[index].left).toBeGreaterThan(boxes[index - 1].right - 2);
  await serve(page, { orders: 4 });
  await expect(page.getByText("/3")).toBeHidden();
  await finishEarly(page);
  await expect(page.locator(".verdict .figure").first()).toHaveText("4Orders (goal: 3)");
});

test("a refused purchase is shown, in the shop and over a level's card", async ({ page }) => {
  await seedProgress(page, progress([1], { wallet: 20 }));
  await open(page, "#/shop");
  await page.locator("[data-buy=oven]").tap({ force: true });
  await expect(await toast(page)).toHaveText("Not enough coins: 30 to go.");
  await go(page, "#/map/2");
  // The card grows when its way to the board arrives, and a forced tap does not wait for that.
  await expect(action(page, "boards")).toBeVisible();
  await dialog(page).locator("[data-buy=knife]").hover();
  await wait(page, 400);
  await dialog(page).locator("[data-buy=knife]").tap({ force: true });
  await expect(dialog(page).getByText("Not enough coins: 10 to go.")).toBeInViewport();
});

test("with no clock, a challenge that went past its target says that it gives the longest clock", async ({ page, browser }) => {
  await open(page);
  await play(page, { orders: 4 });
  const friend = await anotherProfile(browser);
  await open(friend, new URL(await offered(page, action(page, "challenge"))).hash);
  await setAssists(friend, { clock: 7 });
  await expect(friend.getByText("you get the longest clock")).toBeVisible();
});

test("a closed restaurant names the boss to beat, whose results say that it has opened", async ({ page }) => {
  const save = tourProgress(1);
  save.records.pop();
  await seedProgress(page, save);
  await open(page, "#/map/tour-sushi/1");
  await expect(await toast(page)).toHaveText("Opens when you beat El Fuego, at Taquería Sol.");
  await go(page, "#/map/tour-tacos/8");
  await expect(page.locator("dialog .poster")).toContainText("El Fuego");
  await start(page);
  await serve(page);
  await finishEarly(page);
  await expect(page.locator("[data-news=map]")).toContainText("Unlocked");
  await go(page, "#/tour");
  await expect(page.locator("[data-restaurant=sushi]").getByRole("link")).toBeVisible();
});

test("a name that cannot be seen is refused", async ({ page }) => {
  await open(page, "#/profile");
  await field(page, "Name").fill("\u200b\u200b");
  await press(button(page, "Save"));
  await expect(page.getByRole("alert")).toHaveText("A name needs a character that can be seen.");
});

test("a file with one wrong number opens in the editor at that field, which tells what was typed", async ({ page }) => {
  const twists = { memory: { after_layers: 9 } };
  await open(page, "#/editor");
  await expect(screen(page, "editor")).toBeVisible();
  await chooseFile(page, JSON.stringify({ levels: [{ twists, ...level({ time_s: 4000 }) }], name: "Late", format: 1 }));
  await expect(field(page, "Seconds")).toHaveAttribute("aria-invalid", "true");
  await expect(field(page, "Seconds")).toBeInViewport();
  await expect(page.getByRole("alert")).toHaveText("Seconds: must be a whole number from 5 to 600, not 4000");
  for (const [typed, told] of [["4.5", "not 4.5"], ["", "not nothing"]]) {
    await field(page, "Seconds").fill(typed);
    await expect(page.getByRole("alert")).toContainText(told);
  }
  await expect(page.getByText("The ticket never fades")).toBeVisible();
});

test("a save pasted where links go is offered as an import", async ({ page }) => {
  await open(page, "#/packs");
  await paste(page, sampleFile("save/export-1.txt").slice(0, 900));
  await expect(page.getByRole("alert")).toContainText("this is a save");
  await visit(page, "replays");
  await page.getByRole("textbox").fill(sampleFile("save/export-1.txt"));
  await press(action(page, "open"));
  await expect(button(page, "Replace my save")).toBeVisible();
});

test("a link too long for a chat comes with its file", async ({ page }) => {
  const levels = Array.from({ length: 12 }, (_, index) => level({ id: index + 1, note: "Quizzical jukebox. ".repeat(9) }));
  await seedLibrary(page, drafts(pack({ levels })));
  await open(page, "#/editor/d1");
  await press(button(page, "Share a link"));
  await expect(dialog(page)).toContainText("chats may refuse more than 2,000");
  const [file] = await Promise.all([page.waitForEvent("download"), press(button(dialog(page), "Download the file"))]);
  expect(file.suggestedFilename()).toBe("chefdash-Lunch.json");
});

test("in another site's frame, Settings offer a tab, and a blocked Share or download offers the text", async ({ page, baseURL, guard }) => {
  const outer = baseURL.replace("127.0.0.1", "localhost");
  guard.allowOrigin(outer);
  await page.route(outer, (route) =>
    route.fulfill({
      contentType: "text/html",
      body: `<meta name="viewport" content="width=device-width"><iframe width="370" height="800" sandbox="allow-scripts allow-same-origin" src="${baseURL}#/settings"></iframe>`,
    }),
  );
  await page.context().grantPermissions(["local-network-access"]).catch(() => {});
  await page.addInitScript(() => (navigator.share = () => Promise.reject(new DOMException("blocked", "NotAllowedError"))));
  await page.goto(outer);
  const game = page.frameLocator("iframe");
  await expect(game.getByRole("link", { name: "Open in a tab" })).toHaveAttribute("href", `${baseURL}#/settings`);
  await button(game, "Export").press("Enter");
  await button(game, "Share").press("Enter");
  await expect(game.getByText("Sharing is blocked here.")).toBeVisible();
  await button(game, "Save as a file").press("Enter");
  await expect(dialog(game)).toContainText("may block downloads");
  await expect(dialog(game).getByRole("textbox")).toHaveValue(/^\[ChefDash save/);
});

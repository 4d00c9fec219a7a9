// Tests the zip file for game portals, in a mock of one.
import { action, button, go, screen } from "../drivers/player.js";
import { test } from "../drivers/portal.js";
import { winLevelOne } from "../drivers/real-time.js";
import { dialog } from "../drivers/screens.js";
import { expect } from "../drivers/test.js";

test.use({ serviceWorkers: "allow" });

const warning = (game) => game.locator(".notice", { hasText: "may not keep your save" });

for (const size of [[800, 450], [640, 360]]) {
  test(`a new player wins a round in a frame of ${size.join("×")}, and is warned once about the save @desktop`, async ({ page, portal }) => {
    portal.size = size;
    portal.upload("--public-url", portal.url);
    let game = await portal.open(page);
    await expect(game.locator(".tabs")).toBeVisible();
    await expect(warning(game), "there is nothing to lose yet").toHaveCount(0);
    await winLevelOne(game);

    await expect(warning(game)).toHaveCount(1);
    const [results, notice] = [await game.locator(".results > .columns").boundingBox(), await warning(game).boundingBox()];
    expect(notice.y, "the warning is below the results").toBeGreaterThanOrEqual(results.y + results.height);
    await go(game, "#/home");
    await expect(warning(game)).toBeInViewport();
    await button(warning(game), "Close").click();
    await expect(warning(game)).toHaveCount(0);
    await expect(game.locator("html")).not.toHaveAttribute("data-saving");

    portal.upload("--public-url", portal.url);
    game = await portal.open(page);
    await expect(action(game, "start"), "the save outlasts the upload").toContainText("Level 2");
    await go(game, "#/settings");
    await expect(game.getByRole("link", { name: "Open in a tab" })).toBeVisible();
    await expect(warning(game)).toHaveCount(0);
    expect(portal.files.requests.filter((address) => /\/$|sw\.js|webmanifest|\.br$|\.gz$/.test(address))).toEqual([]);
  });
}

test("a challenge is shared as a sentence, the portal's address and a code, which a friend pastes @desktop", async ({ page, browser, portal }) => {
  portal.upload("--public-url", portal.url);
  const game = await portal.open(page);
  await winLevelOne(game);
  await expect(game.locator("[data-guard]")).toHaveCount(0);
  await action(game, "challenge").click();
  await button(dialog(game), "Copy").click({ delay: 400 });
  await expect(dialog(game).getByText("The text is selected: copy it from there.")).toBeVisible();
  const message = await dialog(game).locator("textarea").inputValue();
  expect(message.split("\n")).toEqual([
    "Beat my 3 orders in ChefDash!",
    `Go to ${portal.url} and open “Level packs”. Paste this code there:`,
    expect.stringMatching(/^#\/challenge\/C2/),
  ]);

  const friend = await portal.open(await browser.newPage());
  await friend.getByRole("link", { name: "Level packs" }).click();
  await screen(friend, "packs").getByRole("textbox").fill(message);
  await action(friend, "open").press("Enter");
  await expect(screen(friend, "challenge").locator("[data-action=start]")).toBeVisible();
});

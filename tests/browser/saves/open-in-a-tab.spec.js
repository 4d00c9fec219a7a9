// Tests "Open in a tab" from another site's frame whose storage is kept apart from the tab's.
import { press, screen } from "../drivers/player.js";
import { wallet } from "../drivers/screens.js";
import { test } from "../drivers/static-host.js";
import { expect, launchOptions } from "../drivers/test.js";

// Playwright's own list of disabled features turns partitioning off. A later list takes its place.
test.use({ launchOptions: { ...launchOptions, args: [...launchOptions.args, "--disable-features=Translate"] } });

/** Opens the game's shop in a frame of another site, and buys a knife there. */
async function buyInPortal({ page, host, guard, baseURL }, headers = {}) {
  const portal = host.origin.replace("127.0.0.1", "localhost");
  guard.allowOrigin(portal);
  const frame = `<meta name="viewport" content="width=device-width"><iframe width="370" height="800" src="${baseURL}#/shop"></iframe>`;
  host.intercept = (_, response) => response.writeHead(200, { "content-type": "text/html", ...headers }).end(frame);
  await page.goto(portal);
  const game = page.frameLocator("iframe");
  await game.locator("[data-buy=knife]").tap();
  await expect(wallet(game)).toHaveText("120");
  return game;
}

test("the save comes along to the tab, once", async ({ page, context, host, guard, baseURL }) => {
  const game = await buyInPortal({ page, host, guard, baseURL });
  const direct = await context.newPage();
  await direct.goto("./#/shop");
  await expect(wallet(direct), "the frame's storage is partitioned").toHaveText("150");
  await direct.close();

  const [tab] = await Promise.all([context.waitForEvent("page"), game.getByRole("link", { name: "Open in a tab" }).tap()]);
  await expect(screen(tab, "shop")).toBeVisible();
  await expect(wallet(tab)).toHaveText("120");
  await press(tab.locator("[data-buy=knife]"));
  await tab.reload();
  await expect(wallet(tab)).toHaveText("90");
  expect(await tab.evaluate(() => window.opener)).toBeNull();
});

test("where the other site cuts the tab off from the frame, the frame offers its export", async ({ page, context, host, guard, baseURL }) => {
  await page.clock.install();
  const game = await buyInPortal({ page, host, guard, baseURL }, { "cross-origin-opener-policy": "same-origin" });
  await Promise.all([context.waitForEvent("page"), game.getByRole("link", { name: "Open in a tab" }).tap()]);
  await page.clock.runFor(20_000);
  await expect(game.locator("dialog textarea")).toHaveValue(/^\[ChefDash save/);
});

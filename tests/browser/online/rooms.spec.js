import { action, button, press, screen, stat } from "../drivers/player.js";
import {
  cooking, endRound, enter, host, hostPack, keepSocket, results, serveLive, stackAtOnce, untilPodium,
} from "../drivers/rooms.js";
import { dialog } from "../drivers/screens.js";
import { submit, test } from "../drivers/server.js";
import { expect } from "../drivers/test.js";

const SMALL = { before: keepSocket };
const leader = (page) => page.locator("[data-seat]").first();

test("three profiles race through a rematch, with a reload in mid-round and the host leaving", async ({ device, server }) => {
  test.setTimeout(240_000);
  const [first, code] = await hostPack(device, server, { time_s: 120 }, SMALL);
  await expect(action(first, "start")).toBeDisabled();
  const ana = await enter(device, server, code, "Ana <b>", SMALL);
  const bo = await enter(device, server, code, "Bo", SMALL);
  await expect(first.locator("[data-seat]")).toHaveCount(3);
  await ana.evaluate(() => {
    window.heard = "";
    for (const region of document.querySelectorAll("[aria-live]")) {
      new MutationObserver(() => (window.heard += region.textContent)).observe(region, { childList: true, subtree: true, characterData: true });
    }
  });
  await press(action(first, "start"));

  await serveLive(bo);
  await expect(leader(ana)).toContainText("Bo");
  // Bo came by the room's link, and Back must not leave the site.
  await bo.evaluate(() => history.back());
  await expect(button(dialog(bo), "Leave")).toBeVisible();
  await bo.reload();
  await cooking(bo);
  expect(await stat(bo, "orders")).toBe(1);
  await press(action(first, "pause"));
  await press(button(dialog(first), "Leave"));
  await expect(screen(first, "together")).toBeVisible();
  await serveLive(ana, 2);
  await expect(leader(bo)).toContainText("Ana <b>");
  await expect.poll(() => ana.evaluate(() => window.heard)).toContain("Place 1 of 3");

  for (const page of [ana, bo]) await endRound(page);
  for (const page of [ana, bo]) {
    await untilPodium(page);
    expect(await results(page)).toEqual(["Ana <b> 2", "Bo 1", expect.stringMatching(/ 0$/)]);
  }
  await expect(action(bo, "start")).toHaveCount(0);
  await press(action(ana, "start"));
  await serveLive(bo);
  await expect(leader(ana)).toHaveAttribute("data-orders", "1");
  for (const page of [ana, bo]) await endRound(page);
  await untilPodium(ana);
  expect(await results(ana)).toEqual(["Bo 1", "Ana <b> 0"]);
  await press(button(ana, "Watch Bo"));
  await expect(ana.locator("[data-watching]")).toBeVisible();
  await expect(bo.getByText("Waiting for the host")).toBeVisible();
  // Back leaves only a paused replay. Looking away pauses it, whether or not a stall already has.
  await ana.evaluate(() => dispatchEvent(new Event("blur")));
  await expect(ana.locator("[data-phase]")).toHaveAttribute("data-phase", "paused");
  await ana.goBack();
  await expect(ana.locator("[data-room]")).toBeVisible();
  await press(button(bo, "Watch Bo"));
  await expect(bo.locator("[data-watching]")).toBeVisible();
  await press(action(ana, "start"));
  await expect(bo.locator("[data-room] .places")).toBeVisible();
});

test("a host on a big screen picks a pack, runs a knockout, and sees the dishes go up @desktop", async ({ device, server }) => {
  const [tv, code] = await hostPack(device, server, { time_s: 20, ingredients: ["rice", "nori"], recipes: [["rice", "nori"]] });
  await press(tv.getByRole("switch", { name: /^Big screen/ }));
  await press(button(tv, "Knockout"));
  const phone = { before: keepSocket, options: { viewport: { width: 390, height: 844 } } };
  const [ana, bo] = [await enter(device, server, code, "Ana", phone), await enter(device, server, code, "Bo", phone)];
  await press(button(bo, "Good luck!"));
  await expect(tv.getByRole("log", { name: "Cheers" })).toContainText("Good luck!Bo");
  await Promise.all([press(action(tv, "start")), stackAtOnce(bo), stackAtOnce(ana, 1)]);
  await expect(tv.locator("[data-seat]")).toHaveText([/^Bo/, /^Ana/]);
  await expect(tv.locator("[data-seat]").last().locator("use[href='#layer-rice']")).toHaveCount(1);
  await expect(tv.getByText(code, { exact: true })).toBeVisible();
  for (const page of [ana, bo]) await endRound(page);
  await untilPodium(tv);
  expect(await results(tv)).toEqual(["Bo 1", "Ana 0"]);
});

test("the host locks the room, allows only made-up names, and removes a player @smoke", async ({ device, server }) => {
  const [page, code] = await host(device, server);
  const joiner = await device({ url: `${server.url}#/together`, live: true });
  await submit(joiner, "Room code", "abc");
  await expect(joiner.getByText("five characters long")).toBeVisible();
  await submit(joiner, "Room code", ` ${server.url}#/room/${code.toLowerCase()} `);
  await submit(joiner, /Your name/, "Bo");
  await expect(page.locator("[data-seat]").last()).toContainText("Bo");
  await press(page.getByRole("switch", { name: /^Allow typed names/ }));
  await expect(page.locator("[data-seat] bdi").last()).toHaveText(/^\w+ \w+ \d+$/);
  await press(page.getByRole("switch", { name: /^Lock/ }));
  await press(page.getByRole("button", { name: /^Remove/ }));
  await press(button(dialog(page), "Remove"));
  await expect(joiner.getByText("The host has removed you")).toBeVisible();
  await joiner.reload();
  await press(action(joiner, "join"));
  await expect(joiner.getByText("That room is locked")).toBeVisible();
});

test("a quick match fills up with players who are called simulated, and outlives a restart of the server", async ({ device, server }) => {
  test.slow();
  const page = await device({ url: `${server.url}#/together`, live: true });
  // The page watches for the countdown and cooks by itself, as the server waits for neither.
  const countsDown = page.waitForFunction(() => document.querySelector("[role=timer]")?.textContent.includes("Starting in"));
  await Promise.all([countsDown, stackAtOnce(page), press(action(page, "quick"))]);
  await expect(page.locator("[data-seat]").filter({ hasText: "Simulated" })).toHaveCount(3);
  await server.kill();
  await expect(page.getByText("Reconnecting…")).toBeVisible();
  await server.start();
  await untilPodium(page);
  await expect(page.locator("[data-you]")).toHaveAttribute("data-orders", "1");
});

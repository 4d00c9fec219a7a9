import { expect } from "./fixtures.js";
import { dialog } from "./keeper.js";
import { chooseFile, level, pack } from "./pack-maker.js";
import { cooking, enter, host, results, serveLive, untilPodium } from "./party.js";
import { action, button, go, press, screen, stat } from "./player.js";
import { submit, test } from "./server.js";

const SMALL = { options: { reducedMotion: "reduce" } };

test("three profiles race through a rematch, with a reload in mid-round and the host leaving", async ({ device, server }) => {
  test.setTimeout(240_000);
  const [first, code] = await host(device, server, SMALL);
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
  await bo.reload();
  await cooking(bo);
  expect(await stat(bo, "orders")).toBe(1);
  await press(action(first, "pause"));
  await press(button(dialog(first), "Leave"));
  await expect(screen(first, "together")).toBeVisible();
  await serveLive(ana, 2);
  await expect(bo.locator("[data-seat]").first()).toContainText("Ana <b>");

  for (const page of [ana, bo]) {
    await untilPodium(page);
    expect(await results(page)).toEqual(["Ana <b> 2", "Bo 1", expect.stringMatching(/ 0$/)]);
  }
  expect(await ana.evaluate(() => window.heard)).toContain("Place 1 of 3");
  await expect(action(bo, "start")).toHaveCount(0);
  await press(action(ana, "start"));
  await serveLive(bo);
  await untilPodium(ana);
  expect(await results(ana)).toEqual(["Bo 1", "Ana <b> 0"]);
  await press(button(ana, "Watch Bo"));
  await expect(ana.locator("[data-watching]")).toBeVisible();
  await expect(bo.getByText("Waiting for the host")).toBeVisible();
  await ana.goBack();
  await ana.goBack();
  await press(button(bo, "Watch Bo"));
  await expect(bo.locator("[data-watching]")).toBeVisible();
  await press(action(ana, "start"));
  await expect(bo.locator("[data-room] .places")).toBeVisible();
});

test("a host on a big screen picks a pack, runs a knockout, and sees the dishes go up @desktop", async ({ device, server }) => {
  const tv = await device({ url: `${server.url}#/packs`, live: true });
  await chooseFile(tv, JSON.stringify(pack({ name: "Class 4", levels: [level({ time_s: 20, ingredients: ["rice", "nori"], recipes: [["rice", "nori"]] })] })));
  await press(dialog(tv).locator(".primary"));
  await expect(screen(tv, "map")).toBeVisible();
  await go(tv, "#/together");
  await press(action(tv, "host"));
  const code = await tv.locator("[data-room]").getAttribute("data-room");
  await press(tv.getByRole("switch", { name: /^Big screen/ }));
  await press(button(tv, "Knockout"));
  await press(button(tv, "Change"));
  await press(button(tv, "Class 4"));
  await press(button(tv, "Whole pack"));
  await press(button(tv, "Play these (1)"));
  const phone = { options: { viewport: { width: 390, height: 844 }, reducedMotion: "reduce" } };
  const [ana, bo] = [await enter(device, server, code, "Ana", phone), await enter(device, server, code, "Bo", phone)];
  await press(button(bo, "Good luck!"));
  await expect(tv.getByRole("log", { name: "Cheers" })).toContainText("Good luck!Bo");
  await press(action(tv, "start"));
  await serveLive(bo);
  await expect(tv.locator("[data-seat]")).toHaveText([/^Bo/, /^Ana/]);
  await cooking(ana);
  await press(ana.locator("[data-tile=rice]"));
  await expect(tv.locator("[data-seat]").last().locator("use[href='#layer-rice']")).toHaveCount(1);
  await expect(tv.getByText(code, { exact: true })).toBeVisible();
  await untilPodium(tv);
  expect(await results(tv)).toEqual(["Bo 1", "Ana 0"]);
});

test("the host locks the room, allows only made-up names, and removes a player", async ({ device, server }) => {
  const [page, code] = await host(device, server);
  const guest = await device({ url: `${server.url}#/together`, live: true });
  await submit(guest, "Room code", "abc");
  await expect(guest.getByText("five characters long")).toBeVisible();
  await submit(guest, "Room code", ` ${server.url}#/room/${code.toLowerCase()} `);
  await submit(guest, /Your name/, "Bo");
  await expect(page.locator("[data-seat]").last()).toContainText("Bo");
  await press(page.getByRole("switch", { name: /^Allow typed names/ }));
  await expect(page.locator("[data-seat] bdi").last()).toHaveText(/^\w+ \w+ \d+$/);
  await press(page.getByRole("switch", { name: /^Lock/ }));
  await press(page.getByRole("button", { name: /^Remove/ }));
  await press(button(dialog(page), "Remove"));
  await expect(guest.getByText("The host has removed you")).toBeVisible();
  await guest.reload();
  await press(action(guest, "join"));
  await expect(guest.getByText("That room is locked")).toBeVisible();
  await go(guest, "#/room/ZZZZZZ");
  await guest.getByRole("textbox").press("Enter");
  await expect(guest.getByText("There is no room with that code")).toBeVisible();
});

test("a quick match fills up with players who are called simulated, and outlives a restart of the server", async ({ device, server }) => {
  const page = await device({ url: `${server.url}#/together`, live: true });
  await press(action(page, "quick"));
  await expect(page.getByRole("timer")).toContainText("Starting in");
  await expect(page.locator("[data-seat]").filter({ hasText: "Simulated" })).toHaveCount(3, { timeout: 30_000 });
  await serveLive(page);
  await server.kill();
  await expect(page.getByText("Reconnecting…")).toBeVisible();
  await server.start();
  await untilPodium(page);
  await expect(page.locator("[data-you]")).toHaveAttribute("data-orders", "1");
});

// Getting into a room, and staying in it.
import { chooseFile, level, pack } from "../drivers/packs.js";
import { action, button, go, press, screen } from "../drivers/player.js";
import { enter, host } from "../drivers/rooms.js";
import { dialog } from "../drivers/screens.js";
import { LAN_URL, link, submit, test } from "../drivers/server.js";
import { expect } from "../drivers/test.js";

const seats = (page) => page.locator("[data-seat]");
const codeField = (page) => page.getByRole("textbox", { name: "Room code" });

async function newTab(page, url) {
  const tab = await page.context().newPage();
  await tab.goto(url);
  return tab;
}

test("a lobby that only this computer reaches has no QR code, and only the operator can let phones in @desktop", async ({ device, server }) => {
  const page = await device({ url: server.privateUrl, live: true });
  expect(page.url()).toBe(server.url);
  await go(page, "#/together");
  await press(action(page, "host"));
  const code = await page.locator("[data-room]").getAttribute("data-room");
  await expect(action(page, "open-lan")).toBeVisible();
  await expect(page.locator(".qr")).toHaveCount(0);

  const visitor = await enter(device, server, code, "Ana");
  await expect(visitor.getByText("start ChefDash with --lan")).toBeVisible();
  await expect(visitor.locator(".qr, [data-action=open-lan]")).toHaveCount(0);

  // The route is faked, so that the test opens nothing on the machine's network. The binary's own tests press it for real.
  const answers = [{ status: 409, json: { error: "no_local_network", message: "" } }, { json: { server: "./", invite: LAN_URL } }];
  const tokens = [];
  await page.route("**/lan", (route) => {
    tokens.push(route.request().headers().authorization);
    return route.fulfill(answers.shift());
  });
  await press(action(page, "open-lan"));
  await expect(page.getByText("on no local network")).toBeVisible();
  await action(page, "open-lan").press("Enter");
  await expect(page.locator(".qr")).toBeVisible();
  expect(tokens).toEqual(Array(2).fill(`Bearer ${new URL(server.privateUrl).searchParams.get("lan-key")}`));
  await press(button(page, "Link"));
  expect(await link(page)).toBe(`${LAN_URL}#/room/${code}`);
});

test("a code is typed from Home, and neither a wrong code nor a refused name has to be typed again", async ({ device, server }) => {
  const [page, code] = await host(device, server);
  await press(page.getByRole("switch", { name: /^Lock/ }));
  const joiner = await device({ live: true });
  await press(joiner.getByRole("link", { name: "Room code" }));
  await expect(codeField(joiner)).toBeFocused();
  await submit(joiner, "Room code", "ZZZZZ");
  await expect(joiner.getByText("There is no room with that code")).toBeVisible();
  await expect(codeField(joiner)).toHaveValue("ZZZZZ");
  await submit(joiner, "Room code", code);
  await submit(joiner, /Your name/, "Bo");
  await expect(joiner.getByText("That room is locked")).toBeVisible();
  await expect(joiner.getByRole("textbox")).toHaveValue("Bo");
});

test("rooms appear by themselves after a failed search for the server, and Host a room shows that it waits", async ({ device, server }) => {
  let letThrough;
  const held = new Promise((resolve) => (letThrough = resolve));
  const before = async (page) => {
    await page.route("**/online.json", (route) => route.abort(), { times: 1 });
    await page.route("**/rooms", (route) => held.then(() => route.continue()));
  };
  const page = await device({ url: `${server.url}#/together`, live: true, before });
  await press(action(page, "host"));
  await expect(action(page, "host")).toHaveText("One moment…");
  letThrough();
  await expect(page.locator("[data-room]")).toBeVisible();
});

test("the page says so if the server answers but no WebSocket gets through", async ({ device, server }) => {
  const failEverySocket = () => {
    window.WebSocket = class extends WebSocket {
      constructor(url) {
        super(`${url}/nowhere`);
      }
    };
  };
  const page = await device({ url: `${server.url}#/together`, live: true, before: (opened) => opened.addInitScript(failEverySocket) });
  await press(action(page, "host"));
  await expect(page.getByRole("alert")).toContainText("does not let WebSockets through");
  await expect(page.getByText("Reconnecting…")).toHaveCount(0);
});

test("a host adds packs in the room, and can play only levels that are on show and that fit", async ({ device, server }) => {
  const large = (name, letters) => {
    const recipes = Array.from({ length: 32 }, (_, index) => ({ name: { ja: "鮭".repeat(letters) + index }, layers: ["bun", "patty", "cheese"] }));
    return JSON.stringify(pack({ name, levels: Array.from({ length: 20 }, (_, index) => level({ id: index + 1, recipes })) }));
  };
  const [page, code] = await host(device, server);
  const joiner = await enter(device, server, code, "Bo");
  await press(button(page, "Change"));
  await expect(button(page, "Play these (3)")).toBeEnabled();
  await press(dialog(page).locator(".pack-chips .chip").nth(1));
  await expect(button(page, "Play these (0)")).toBeDisabled();

  await press(button(page, "Add a pack"));
  await chooseFile(page, "{}");
  await expect(dialog(page).getByRole("alert").first()).toBeVisible();
  await chooseFile(page, large("Too wordy", 58));
  await expect(button(page, "Play these (0)")).toBeDisabled();
  await press(button(page, "Whole pack"));
  await expect(button(page, "Play these (20)")).toBeDisabled();
  await expect(dialog(page)).toContainText("too much text for a room");

  await press(button(page, "Add a pack"));
  await chooseFile(page, large("Wordy", 30));
  await expect(button(page, "Play these (0)")).toBeDisabled();
  await press(button(page, "Whole pack"));
  await press(button(page, "Play these (20)"));
  await expect(joiner.getByText("Up next (1/20)")).toBeVisible();
});

test("a browser gets its seat back in another tab, and the host gets back a locked room that they have left", async ({ device, server }) => {
  const [first, code] = await host(device, server);
  const address = `${server.url}#/room/${code}`;
  const joiner = await enter(device, server, code, "Bo");
  await press(first.getByRole("switch", { name: /^Lock/ }));

  const scannedAgain = await newTab(joiner, address);
  await expect(joiner.getByText("in another tab now")).toBeVisible();
  await scannedAgain.reload();
  await expect(scannedAgain.locator("[data-you]")).toContainText("Bo");
  await expect(seats(scannedAgain)).toHaveCount(2);

  await first.close();
  const page = await newTab(first, `${server.url}#/together`);
  await press(page.getByRole("link", { name: `Back to room ${code}` }));
  await expect(page.locator("[data-you]")).toContainText("Host");

  await press(action(page, "leave"));
  await expect(dialog(page)).toContainText("Another player becomes the host");
  await press(button(dialog(page), "Leave"));
  await expect(screen(page, "together")).toBeVisible();
  await expect(scannedAgain.locator("[data-you]")).toContainText("Host");
  await go(page, `#/room/${code}`);
  await submit(page, /Your name/, "Ana");
  await expect(page.locator("[data-you]")).toContainText("Host");

  await scannedAgain.close();
  await expect(page.locator("[data-away]")).toContainText("Bo");
  await press(button(page, "Remove Bo"));
  await press(button(dialog(page), "Remove"));
  await expect(seats(page)).toHaveCount(1);
});

test("the screen is kept awake again each time that the page comes back, until the player leaves", async ({ device, server }) => {
  const countLocks = () => {
    window.locks = 0;
    const request = async () => ({ number: (window.locks += 1), release() {} });
    Object.defineProperty(navigator, "wakeLock", { value: { request } });
  };
  const [page] = await host(device, server, { before: (opened) => opened.addInitScript(countLocks) });
  const locksAfter = (hidden) =>
    page.evaluate(async (value) => {
      const before = window.locks;
      Object.defineProperty(document, "hidden", { value, configurable: true });
      document.dispatchEvent(new Event("visibilitychange"));
      // The page asks in a microtask, which has run by the time that a timer does.
      await new Promise((done) => setTimeout(done));
      return window.locks - before;
    }, hidden);
  await expect.poll(() => page.evaluate(() => window.locks)).toBeGreaterThan(0);
  for (const hidden of [true, false, true, false]) expect(await locksAfter(hidden)).toBe(hidden ? 0 : 1);
  await go(page, "#/home");
  await expect(screen(page, "home")).toBeVisible();
  expect(await locksAfter(false)).toBe(0);
});

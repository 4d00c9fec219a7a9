// The steps that the players of a room take. Rooms run on the server's clock, so these pages' clocks are real.
import { look, roundNow, touch } from "./by-eye.js";
import { chooseFile, level, pack } from "./packs.js";
import { action, button, go, press, screen, stat } from "./player.js";
import { dialog } from "./screens.js";
import { expect } from "./test.js";

/** Opens a room, and returns its code. */
async function openRoom(page) {
  await press(action(page, "host"));
  return page.locator("[data-room]").getAttribute("data-room");
}

export async function host(device, server, more = {}) {
  const page = await device({ url: `${server.url}#/together`, live: true, ...more });
  return [page, await openRoom(page)];
}

/** Hosts a room that plays a pack of one level that has these `fields`. */
export async function hostPack(device, server, fields, more = {}) {
  const page = await device({ url: `${server.url}#/packs`, live: true, ...more });
  await chooseFile(page, JSON.stringify(pack({ name: "Class 4", levels: [level(fields)] })));
  await press(dialog(page).locator(".primary"));
  await expect(screen(page, "map")).toBeVisible();
  await go(page, "#/together");
  const code = await openRoom(page);
  for (const name of ["Change", "Class 4", "Whole pack", "Play these (1)"]) await press(button(page, name));
  return [page, code];
}

export async function enter(device, server, code, name, more = {}) {
  const page = await device({ url: `${server.url}#/room/${code}`, live: true, ...more });
  await page.getByRole("textbox").fill(name);
  await press(action(page, "join"));
  await expect(page.locator("[data-room]")).toHaveAttribute("data-room", code);
  return page;
}

export const cooking = (page) => expect(page.locator("[data-phase]")).toHaveAttribute("data-phase", "cooking");

export async function serveLive(page, orders = 1) {
  for (let left = orders; left > 0; left -= 1) {
    await cooking(page);
    const [{ order, built }, served] = [await roundNow(page), await stat(page, "orders")];
    for (const food of order.slice(built.length)) {
      await page.evaluate(() => new Promise(requestAnimationFrame));
      await touch(page, (await look(page, food)).find((tile) => tile.food === food));
    }
    await expect.poll(() => stat(page, "orders")).toBe(served + 1);
  }
}

/** Taps from inside the page, a frame apart, so that a short round is ample on the slowest machine. */
export const stackAtOnce = (page, layers = Infinity) =>
  page.waitForFunction((layers) => {
    const all = (selector) => document.querySelectorAll(selector);
    const built = all("[data-stack] [data-layer]").length;
    if (built >= layers || all("[data-stat=orders]")[0]?.dataset.value === "1") return true;
    const next = all("[data-phase=cooking] [data-ticket] [data-layer]")[built];
    all(`[data-tile=${next?.dataset.layer}]`)[0]?.click();
  }, layers, { timeout: 90_000 });

/** Keeps hold of the page's WebSocket, for `endRound`. Call it before the page loads. */
export const keepSocket = (page) =>
  page.addInitScript(() => {
    window.WebSocket = class extends WebSocket {
      constructor(url) {
        super(url);
        window.socket = this;
        this.addEventListener("message", ({ data }) => (this.round = JSON.parse(data).room?.round ?? this.round));
      }
    };
  });

/** Tells the room that this player's round is over, so that a test can take a long round and not wait it out. */
export const endRound = (page) => page.evaluate(() => window.socket.send(JSON.stringify({ done: { round: window.socket.round } })));

/** Reads each name on the podium, with its number of orders. */
export const results = (page) =>
  page.locator(".placings [data-seat]").evaluateAll((all) => all.map((seat) => `${seat.querySelector("bdi").textContent} ${seat.dataset.orders}`));

export const untilPodium = (page) => expect(page.locator(".top-three")).toBeVisible({ timeout: 90_000 });

// What the players of a room do. Rooms run on the server's clock, so these pages' clocks are real.
import { look, roundNow, touch } from "./eyes.js";
import { expect } from "./fixtures.js";
import { action, press, stat } from "./player.js";

export async function host(device, server, more = {}) {
  const page = await device({ url: `${server.url}#/together`, live: true, ...more });
  await press(action(page, "host"));
  return [page, await page.locator("[data-room]").getAttribute("data-room")];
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
      await touch(page, (await look(page, food)).find((own) => own.food === food));
    }
    await expect.poll(() => stat(page, "orders")).toBe(served + 1);
  }
}

/** The podium, as each name and its orders. */
export const results = (page) =>
  page.locator(".placings [data-seat]").evaluateAll((all) => all.map((own) => `${own.querySelector("bdi").textContent} ${own.dataset.orders}`));

export const untilPodium = (page) => expect(page.locator(".top-three")).toBeVisible({ timeout: 90_000 });

// A ranked round's permit can be slow, or be refused because the device's date is wrong.
import { action, finishEarly, phase, press, screen, serve, untilCooking, visit, wait } from "../drivers/player.js";
import { account, join, test } from "../drivers/server.js";
import { expect } from "../drivers/test.js";

const DAY_MS = 86_400_000;

/** A player who has joined, on a device whose date is off by so many days. */
async function withDateOffBy(device, days) {
  const page = await device();
  await join(page);
  await page.clock.setSystemTime(Date.now() + days * DAY_MS);
  await visit(page, "daily");
  return page;
}

test("the countdown waits for a slow permit, and the round is sent under it", async ({ device }) => {
  const page = await device();
  await join(page);
  let release;
  const held = new Promise((done) => (release = done));
  await page.route("**/tickets", (route) => held.then(() => route.continue()));
  await visit(page, "rush");
  await press(action(page, "start"));
  await expect(screen(page, "kitchen")).toBeVisible();
  await wait(page, 5000);
  expect(await phase(page)).toBe("countdown");
  await expect(action(page, "unranked")).toBeVisible();

  release();
  await expect(action(page, "unranked")).toHaveCount(0);
  await untilCooking(page);
  await serve(page, { pace: 250 });
  await Promise.all([page.waitForRequest("**/tickets/*/replay"), finishEarly(page)]);
});

test("with the device's date ahead, a Daily is practice and its try is not used up", async ({ device }) => {
  const page = await withDateOffBy(device, 3);
  await press(action(page, "start"));
  await expect(page.locator("#toast")).toContainText("This round is practice");
  await untilCooking(page);
  await serve(page, { pace: 250 });
  await finishEarly(page);
  await visit(page, "daily");
  await expect(screen(page, "daily")).toContainText("This try counts");
});

test("a Daily that was played offline before its date waits on the device for that date", async ({ device }) => {
  const page = await withDateOffBy(device, 3);
  await page.route("**/tickets", (route) => route.abort());
  await press(action(page, "start"));
  await expect(page.locator("#toast")).toContainText("This round is unranked");
  await untilCooking(page);
  await serve(page, { pace: 250 });
  await finishEarly(page);
  await expect(page.locator(".sent")).toContainText("that day has not come yet");
  await Promise.all([page.waitForResponse("**/replays"), page.reload()]);
  expect((await account(page)).outbox).toHaveLength(1);
});

test("with the device's date behind, the player is told at once that a Daily is late", async ({ device }) => {
  const page = await withDateOffBy(device, -3);
  await press(action(page, "start"));
  await expect(page.locator("#toast")).toContainText("this date is over");
  await untilCooking(page);
});

test("a permit that has grown stale on its way is replaced by a fresh one", async ({ device }) => {
  const page = await device();
  await join(page);
  let release;
  const held = new Promise((done) => (release = done));
  await page.route("**/tickets", (route) => held.then(() => route.continue()), { times: 1 });
  await visit(page, "rush");
  await press(action(page, "start"));
  await expect(screen(page, "kitchen")).toBeVisible();
  await wait(page, 9000);
  release();
  await expect(action(page, "unranked")).toHaveCount(0);
  expect((await account(page)).tickets).toHaveLength(2);
});

test("a round that starts before the online code has come still waits for its permit", async ({ device }) => {
  const page = await device();
  await join(page);
  await visit(page, "rush");
  let release;
  const held = new Promise((done) => (release = done));
  await page.route("**/split_online.wasm", (route) => held.then(() => route.continue()));
  await page.reload();
  await press(action(page, "start"));
  await expect(screen(page, "kitchen")).toBeVisible();
  await wait(page, 3000);
  await expect(action(page, "unranked")).toBeVisible();
  release();
  await expect(action(page, "unranked")).toHaveCount(0);
  expect((await account(page)).tickets).toHaveLength(1);
});

// Forty simulated players play on the real server, while two big screens watch.
import { once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import WebSocket from "ws";
import { chooseFile, level, pack } from "../drivers/packs.js";
import { action, button, go, press, screen } from "../drivers/player.js";
import { enter } from "../drivers/rooms.js";
import { dialog } from "../drivers/screens.js";
import { pretendLan, test } from "../drivers/server.js";
import { expect } from "../drivers/test.js";

const PLAYERS = 40;
const SUSHI = { time_s: 60, ingredients: ["rice", "nori"], recipes: [["rice", "nori"]] };
const sized = (width, height) => ({ before: pretendLan, options: { viewport: { width, height } } });

/** Seats a simulated player. A lower `rank` serves more orders, or serves them sooner. */
async function seatSimulatedPlayer(server, code, rank) {
  const socket = new WebSocket(`${server.url}api/v1/rooms/${code}/socket`);
  const say = (message) => socket.send(JSON.stringify(message));
  const player = { socket, finish: () => {} };
  async function cook({ round, starts }) {
    const serves = Array.from({ length: rank < 10 ? 2 : 1 }, (_, order) => 100 + 10 * rank + 900 * order);
    await sleep(starts + serves.at(-1) - Date.now());
    say({ taps: { round, from: 0, taps: serves.flatMap((at) => [[at, 0], [at, 1]]) } });
    player.finish = () => say({ done: { round } });
    if (player.finishesAtOnce) player.finish();
  }
  socket.on("message", (text) => {
    const { kitchen } = JSON.parse(String(text));
    if (kitchen) cook(kitchen);
  });
  await once(socket, "open");
  say({ hello: { avatar: rank % 8 } });
  await once(socket, "message");
  return player;
}

/** Opens a room of this format with two levels, two big screens and forty players. */
async function gather(device, server, format) {
  const host = await device({ url: `${server.url}#/packs`, live: true, ...sized(1280, 720) });
  const levels = [1, 2].map((id) => level({ id, ...SUSHI }));
  await chooseFile(host, JSON.stringify(pack({ name: "Class 4", levels })));
  await press(dialog(host).locator(".primary"));
  await expect(screen(host, "map")).toBeVisible();
  await go(host, "#/together");
  await press(action(host, "host"));
  const code = await host.locator("[data-room]").getAttribute("data-room");
  for (const name of ["Change", "Class 4", "Whole pack", "Play these (2)", format]) await press(button(host, name));
  const screens = [host, await enter(device, server, code, "Projector", sized(1920, 1080))];
  for (const page of screens) {
    await press(page.getByRole("switch", { name: /^Big screen/ }));
    await expect(page.locator("[data-big]")).toBeVisible();
  }
  const players = [];
  for (let rank = 0; rank < PLAYERS; rank += 1) players.push(await seatSimulatedPlayer(server, code, rank));
  return { host, screens, players };
}

/** Runs in the page. Once `count` rows match, it reports what they say and whether all are in view. */
function readRows([selector, count]) {
  const rows = [...document.querySelectorAll(selector)];
  if (rows.length !== count) return null;
  const isInView = (row) => {
    const { left, right, top, bottom } = row.getBoundingClientRect();
    const middle = document.elementFromPoint((left + right) / 2, (top + bottom) / 2);
    return left >= 0 && top >= 0 && right <= innerWidth && bottom <= innerHeight && row.contains(middle);
  };
  const scrolls = (element) => element.scrollHeight > element.clientHeight + 1 || element.scrollWidth > element.clientWidth + 1;
  return {
    hidden: rows.filter((row) => !isInView(row)).length,
    scrolls: [document.documentElement, ...document.querySelectorAll(".columns > .stack")].some(scrolls),
    heading: document.querySelector("h2").textContent,
    clock: document.querySelector(".room-clock")?.textContent,
    dropping: rows.filter((row) => row.matches("[data-dropping], [data-out]")).length,
    points: rows.map((row) => Number(row.querySelector("[data-points]")?.dataset.points)),
    lastRow: rows.at(-1).textContent,
  };
}

/** Waits for a step on both screens, checks that every row shows without scrolling, and takes screenshots. */
async function look(screens, name, selector, count = PLAYERS) {
  const [seen] = await Promise.all(screens.map(async (page) => {
    const rows = await (await page.waitForFunction(readRows, [selector, count], { timeout: 200_000 })).jsonValue();
    const { width } = page.viewportSize();
    await page.screenshot({ path: test.info().outputPath(`${name}-${width}.png`) });
    expect.soft([rows.hidden, rows.scrolls], `${name} at ${width}`).toEqual([0, false]);
    return rows;
  }));
  return seen;
}

/** The rows of a round, once every player has served. */
const SERVED = "[data-step=round] [data-seat]:not([data-orders='0'])";

function finishEveryRound(players) {
  for (const player of players) {
    player.finishesAtOnce = true;
    player.finish();
  }
}

test("a big screen shows all forty players at every step of a knockout @desktop", async ({ device, server }) => {
  test.slow();
  const { host, screens, players } = await gather(device, server, "Knockout");
  await look(screens, "lobby", "[data-step=lobby] [data-seat]", PLAYERS + 2);
  await press(action(host, "start"));
  const heat = await look(screens, "heat", SERVED);
  expect(heat).toMatchObject({ heading: expect.stringContaining("Heat 1"), clock: expect.stringMatching(/^\d+$/), dropping: 13 });
  finishEveryRound(players);
  expect(await look(screens, "break", "[data-step=break] [data-seat]")).toMatchObject({ heading: "Results: Heat 1", dropping: 13 });
  const podium = await look(screens, "podium", "[data-step=podium] [data-seat]");
  expect(podium.lastRow).toContain("Heat 1");
  await expect(host.locator("[data-place='1']")).toHaveAttribute("data-seat", "3");
  for (const { socket } of players) socket.terminate();
});

test("a big screen shows all forty players at every step of a cup, with their points @desktop", async ({ device, server }) => {
  test.slow();
  const { host, screens, players } = await gather(device, server, "Cup");
  const pointsAfter = (rounds) => Array.from({ length: PLAYERS }, (_, rank) => rounds * (PLAYERS - rank));
  await look(screens, "lobby", "[data-step=lobby] [data-seat]", PLAYERS + 2);
  await press(action(host, "start"));
  expect(await look(screens, "round", SERVED)).toMatchObject({ heading: expect.stringContaining("Round 1 of 2"), dropping: 0 });
  finishEveryRound(players);
  expect((await look(screens, "table", "[data-step=break] [data-seat]")).points).toEqual(pointsAfter(1));
  expect((await look(screens, "podium", "[data-step=podium] [data-seat]")).points).toEqual(pointsAfter(2));
  await press(button(host, "The game"));
  await press(button(dialog(host), "Race"));
  await expect(dialog(host)).toContainText("Serve the most!");
  for (const { socket } of players) socket.terminate();
});

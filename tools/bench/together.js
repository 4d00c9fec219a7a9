// Measures how quickly a tap is answered with two kitchens on the page, and in a full room.
import { cook, look, sleep, touch } from "../stage.js";
import { cookBlind, fill } from "./crowd.js";
import { SLOWDOWN, ms, percentile } from "./figure.js";
import { REST_MS, ready, takeTurn, timeTaps, timesOf } from "./play.js";

const TAPS = 200;

/** @typedef {import("../stage.js").Tab} Tab */

/**
 * @param {Tab} tab
 * @param {() => Promise<void>} play
 */
async function slowed(tab, play) {
  await tab.page.locator("[data-phase=cooking]").first().waitFor();
  await tab.cdp.send("Emulation.setCPUThrottlingRate", { rate: SLOWDOWN });
  await play();
  await tab.cdp.send("Emulation.setCPUThrottlingRate", { rate: 1 });
  await sleep(1000);
  return timesOf(tab);
}

/**
 * The chefs tap by turns, for a round of a duel.
 * @param {Tab} tab
 */
async function duel(tab) {
  const { page } = tab;
  await page.evaluate("location.hash = '#/together'");
  await page.getByRole("button", { name: "Change" }).tap();
  await page.getByRole("button", { name: /^20 · / }).tap();
  await sleep(600);
  await page.locator("[data-action=duel]").tap();
  const times = await slowed(tab, async () => {
    for (let turn = 0; ; turn += 1) {
      const { phase, spot } = await look(page, `[data-chef='${1 + (turn % 2)}']`);
      if (phase === "over") return;
      await sleep(REST_MS);
      if (phase === "cooking" && spot) await touch(tab, spot);
    }
  });
  await page.locator("[data-phase=countdown]").first().waitFor();
  await page.locator("[data-action=pause]").first().tap();
  await sleep(600);
  await page.locator("[data-action=finish]").tap();
  return times;
}

/**
 * A race against 39 simulated players.
 * @param {Tab} tab
 * @param {string} url
 */
async function race(tab, url) {
  const { code, players } = await fill(url, 39, "127.0.0.1");
  await tab.page.evaluate(`location.hash = '#/room/${code}'`);
  await tab.page.locator("[data-action=join]").tap();
  await tab.page.locator("[data-seat='40']").waitFor();
  for (const player of players) player.onKitchen = (round) => cookBlind(player, { ...round, lasts: 39_000 });
  players[0].say("start");
  const times = await slowed(tab, () => cook(tab, Infinity, REST_MS));
  await tab.page.locator("[data-action=leave]").tap();
  for (const player of players) player.close();
  return times;
}

/**
 * @param {import("./figure.js").Bench} bench
 * @returns {Promise<import("./figure.js").Figure[]>}
 */
export async function together(bench) {
  /** @type {((tab: Tab) => Promise<number[]>)[]} */
  const ways = [(tab) => takeTurn(tab, false), duel, (tab) => race(tab, bench.game)];
  const tabs = [await ready(bench, false), await ready(bench, true), await ready(bench, true)];
  /** @type {number[][]} */
  const times = tabs.map(() => []);
  for (const { page } of tabs) await page.evaluate(timeTaps);
  while (times.some((durations) => durations.length < TAPS)) {
    for (const [index, tab] of tabs.entries()) if (times[index].length < TAPS) times[index] = await ways[index](tab);
  }
  for (const { page } of tabs) await page.context().close();
  const [baseline, twoKitchens, room] = times.map((durations) => percentile(durations, 95));
  return [
    { where: "with two kitchens", took: twoKitchens, allowed: 16 },
    { where: "in a room of 40", took: room, allowed: 32 },
  ].map(({ where, took, allowed }) => ({
    name: `Tap to painted frame ${where}, 95th percentile`,
    game: ms(took),
    baseline: ms(baseline),
    goal: `baseline + ${allowed} ms`,
    holds: took <= baseline + allowed,
  }));
}

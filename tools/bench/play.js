// Measures how quickly a tap is answered, and how smoothly a round runs.
import { readFileSync } from "node:fs";
import { sampleRecords } from "../../tests/browser/drivers/samples.js";
import { seedRecords } from "../../tests/browser/drivers/saves.js";
import { cook, openCard, sleep, touch } from "../stage.js";
import { BUTTON, SLOWDOWN, ms, percentile } from "./figure.js";

const TAPS = 300;
const TAPS_A_TURN = 60;
export const REST_MS = 200;
/** The results have stopped moving after this time. */
const RESULTS_MS = 3000;
const FRAME_MS = 1000 / 60;
/** Event Timing reports nothing shorter, and rounds to 8 ms. */
const SHORTEST_MS = 16;

/** Runs in the page, and times each touch on a button of the grid until its frame is on screen. */
export function timeTaps() {
  /** @type {Map<number, number>} */
  const taps = new Map();
  /** @param {PointerEvent} event */
  const note = ({ target, timeStamp }) => {
    if (target instanceof Element && target.matches("[data-tile], main > button")) taps.set(timeStamp, 0);
  };
  addEventListener("pointerdown", note, true);
  const options = { type: "event", durationThreshold: 16 };
  new PerformanceObserver((list) => {
    for (const { name, startTime, duration } of list.getEntries()) {
      if (name === "pointerdown" && taps.has(startTime)) taps.set(startTime, duration);
    }
  }).observe(options);
  Object.assign(window, { taps });
}

/** Runs in the page, and notes the time of every frame. */
function timeFrames() {
  /** @type {number[]} */
  const times = [];
  /** @param {number} time */
  const frame = (time) => {
    if (document.querySelector("[data-screen=results]")) return;
    times.push(time);
    requestAnimationFrame(frame);
  };
  requestAnimationFrame(frame);
  Object.assign(window, { times });
}

/**
 * @param {import("./figure.js").Bench} bench
 * @param {boolean} isGame
 * @param {[string, string][]} save The keys and texts of a format 1 save, which the game merges in when it starts.
 */
export async function ready(bench, isGame, save = []) {
  const tab = await bench.newTab();
  if (isGame) {
    await tab.page.addInitScript((parts) => {
      if (location.protocol === "http:") for (const [key, text] of parts) localStorage[key] ??= text;
    }, save);
    await openCard(tab.page, bench.game, 20);
  } else {
    await tab.page.goto(bench.baseline);
  }
  return tab;
}

/**
 * Joins the server, and comes back to the level's card.
 * @param {import("../stage.js").Tab} tab
 */
async function goOnline({ page }) {
  await page.evaluate("location.hash = '#/online'");
  await page.locator("[data-action=join-online]").tap();
  await page.locator(".who h2").waitFor();
  await page.evaluate("location.hash = '#/map/20'");
}

/**
 * Times one batch of taps: a round of the game, or as many taps on the baseline.
 * @param {import("../stage.js").Tab} tab
 * @param {boolean} isGame
 * @returns {Promise<number[]>} The time of each of the page's taps so far.
 */
export async function takeTurn(tab, isGame) {
  const { page, cdp } = tab;
  if (isGame) await page.locator(":is(dialog [data-action=start], [data-action=retry]):visible").tap();
  await cdp.send("Emulation.setCPUThrottlingRate", { rate: SLOWDOWN });
  if (isGame) await cook(tab, Infinity, REST_MS);
  for (let tap = 0; !isGame && tap < TAPS_A_TURN; tap += 1) {
    await sleep(REST_MS);
    await touch(tab, BUTTON);
  }
  // A slowed page keeps a core busy even while it is idle.
  await cdp.send("Emulation.setCPUThrottlingRate", { rate: 1 });
  await sleep(RESULTS_MS);
  return timesOf(tab);
}

/** @param {import("../stage.js").Tab} tab */
export async function timesOf({ page }) {
  /** @type {number[]} */
  const durations = await page.evaluate("[...taps.values()]");
  return durations.slice(0, TAPS).map((duration) => Math.max(duration, SHORTEST_MS));
}

/**
 * Times taps with the kitchen's heat at its highest. That takes a streak of 20, so the round has the longest clock.
 * @param {import("./figure.js").Bench} bench
 */
async function hotTaps(bench) {
  const tab = await bench.newTab();
  const { settings } = sampleRecords("settings");
  const assists = { clock_pct: 1000 };
  await seedRecords(tab.page, { settings: { ...settings, language: null, muted: false, reduced_motion: false, high_contrast: false, labels: false, assists } });
  await openCard(tab.page, bench.game, 20);
  await tab.page.locator("dialog [data-action=start]").tap();
  const isHot = () => tab.page.locator('.heat[data-heat="3"]').count();
  while (!(await isHot())) await cook(tab, 1, 0);
  await tab.page.evaluate(timeTaps);
  await tab.cdp.send("Emulation.setCPUThrottlingRate", { rate: SLOWDOWN });
  await cook(tab, TAPS, REST_MS);
  if (!(await isHot())) throw new Error("the kitchen cooled down before its taps were timed");
  const times = await timesOf(tab);
  await tab.page.context().close();
  return times;
}

/**
 * @param {import("./figure.js").Bench} bench
 * @returns {Promise<import("./figure.js").Figure[]>}
 */
export async function taps(bench) {
  const veteran = JSON.parse(readFileSync(String(process.env.CHEFDASH_VETERAN), "utf8"));
  const tabs = [await ready(bench, false), await ready(bench, true), await ready(bench, true, veteran)];
  await goOnline(tabs[2]);
  /** @type {number[][]} */
  const times = tabs.map(() => []);
  for (const { page } of tabs) await page.evaluate(timeTaps);
  // The pages take turns, so that a busy spell of the machine falls on them all.
  while (times.some((durations) => durations.length < TAPS)) {
    for (const [index, tab] of tabs.entries()) {
      if (times[index].length < TAPS) times[index] = await takeTurn(tab, index > 0);
    }
  }
  for (const { page } of tabs) await page.context().close();
  const baseline = times[0];
  /** @param {number[]} durations */
  const show = (durations) => `${ms(percentile(durations, 95))} (median ${ms(percentile(durations, 50))})`;
  return Object.entries({
    "Tap to painted frame, 95th percentile": times[1],
    "The same after 10,000 rounds, and online": times[2],
    "The same with the heat at its highest": await hotTaps(bench),
  }).map(([name, durations]) => ({
    name,
    game: show(durations),
    baseline: show(baseline),
    goal: "baseline + 8 ms",
    holds: percentile(durations, 95) <= percentile(baseline, 95) + 8,
  }));
}

/**
 * @param {import("./figure.js").Bench} bench
 * @param {boolean} isGame
 */
async function dropped(bench, isGame) {
  const tab = await ready(bench, isGame);
  if (isGame) {
    await tab.page.locator("dialog [data-action=start]").tap();
    await tab.page.locator("[data-phase=cooking]").waitFor();
  }
  await tab.page.evaluate(timeFrames);
  if (isGame) await cook(tab, Infinity, REST_MS);
  for (const end = Date.now() + 30_000; !isGame && Date.now() < end; await sleep(REST_MS)) await touch(tab, BUTTON);
  /** @type {number[]} */
  const times = await tab.page.evaluate("times");
  await tab.page.context().close();
  const due = Math.round((times[times.length - 1] - times[0]) / FRAME_MS) + 1;
  return { share: (due - times.length) / due, due };
}

/**
 * @param {import("./figure.js").Bench} bench
 * @returns {Promise<import("./figure.js").Figure[]>}
 */
export async function frames(bench) {
  const both = [await dropped(bench, true), await dropped(bench, false)];
  const [game, baseline] = both.map(({ share, due }) => `${(share * 100).toFixed(2)}% of ${due}`);
  return [{ name: "Frames dropped in level 20", game, baseline, goal: "under 1%", holds: both[0].share < 0.01 }];
}

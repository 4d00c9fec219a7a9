// Measures the main thread's work on a tap from a trace, which is finer than Event Timing's steps of 8 ms.
import { cook, sleep, touch } from "../stage.js";
import { BUTTON, percentile } from "./figure.js";
import { REST_MS, ready } from "./play.js";

const TAPS = 60;

/**
 * Times are in microseconds, and `tdur` is CPU time.
 * @typedef {{ name: string, pid: number, tid: number, ts: number, dur?: number, tdur?: number, args: { data?: { type?: string } } }} Slice
 */

/**
 * For each tap, the CPU time of the tasks from its `pointerdown` until its frame is handed over.
 * @param {Slice[]} trace
 */
function costs(trace) {
  const downs = trace.filter(({ name, args }) => name === "EventDispatch" && args.data?.type === "pointerdown");
  return downs.map((down) => {
    const later = trace.filter(({ pid, tid, ts, dur = 0 }) => pid === down.pid && tid === down.tid && ts + dur >= down.ts);
    const end = Math.min(...later.filter(({ name, ts }) => name === "Commit" && ts > down.ts).map(({ ts }) => ts));
    const tasks = later.filter(({ name, ts }) => name === "RunTask" && ts <= end);
    return tasks.reduce((sum, { tdur = 0 }) => sum + tdur, 0) / 1000;
  });
}

/**
 * @param {import("./figure.js").Bench} bench
 * @param {boolean} isGame
 */
async function traced(bench, isGame) {
  const tab = await ready(bench, isGame);
  const browser = /** @type {import("@playwright/test").Browser} */ (tab.page.context().browser());
  if (isGame) {
    await tab.page.locator("dialog [data-action=start]").tap();
    await tab.page.locator("[data-phase=cooking]").waitFor();
  }
  await browser.startTracing(tab.page, { categories: ["devtools.timeline", "disabled-by-default-devtools.timeline"] });
  if (isGame) await cook(tab, TAPS, REST_MS);
  for (let tap = 0; !isGame && tap < TAPS; tap += 1) {
    await touch(tab, BUTTON);
    await sleep(REST_MS);
  }
  await sleep(REST_MS);
  const times = costs(JSON.parse(String(await browser.stopTracing())).traceEvents);
  await tab.page.context().close();
  return `${percentile(times, 95).toFixed(1)} ms (median ${percentile(times, 50).toFixed(1)} ms)`;
}

/**
 * @param {import("./figure.js").Bench} bench
 * @returns {Promise<import("./figure.js").Figure[]>}
 */
export async function trace(bench) {
  const [game, baseline] = [await traced(bench, true), await traced(bench, false)];
  return [{ name: "Main-thread time for a tap's frame, 95th percentile", game, baseline }];
}

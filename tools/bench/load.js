// Times a cold visit on a slow link and a slow CPU.
import { sleep } from "../stage.js";
import { SLOWDOWN, kb, ms, percentile } from "./figure.js";

const VISITS = 15;
const MENUS = ["map", "shop", "profile", "settings", "daily", "rush", "truck", "replays", "tour", "packs"];
const MENU_AFTER_MS = 2000;
const PLAYABLE = "[data-phase=cooking] [data-tile]";
export const LINK = { offline: false, latency: 150, downloadThroughput: 1.6e6 / 8, uploadThroughput: 750e3 / 8 };

/**
 * Runs in the page, and notes when `selector` is first painted. It can press Play as soon as that is painted.
 * @param {{ selector: string, pressesPlay: boolean }} options
 */
export function timePlay({ selector, pressesPlay }) {
  const ready = new Promise((done) => {
    let pressed = false;
    const frame = () => {
      if (document.querySelector(selector)) return void setTimeout(() => done(performance.now()));
      const play = document.querySelector("[data-action=start]");
      if (pressesPlay && !pressed && play instanceof HTMLElement && performance.getEntriesByType("paint").length) {
        pressed = true;
        play.click();
      }
      requestAnimationFrame(frame);
    };
    requestAnimationFrame(frame);
  });
  const painted = new Promise((done) => {
    new PerformanceObserver((list) => {
      for (const entry of list.getEntriesByName("first-contentful-paint")) done(entry.startTime);
    }).observe({ type: "paint", buffered: true });
  });
  Object.assign(window, { timings: Promise.all([painted, ready]) });
}

/**
 * Runs in the page, and goes to a screen at the page's time `at`, and gives how long it then took to be painted,
 * and whether the page that stands for a download showed meanwhile.
 * @param {{ name: string, at: number }} trip
 * @returns {Promise<{ took: number, waited: boolean }>}
 */
function timeMenu({ name, at }) {
  return new Promise((done, fail) => {
    setTimeout(() => fail(new Error(`#/${name} did not open`)), 20_000);
    setTimeout(() => {
      const start = performance.now();
      location.hash = `#/${name}`;
      let waited = false;
      const frame = () => {
        waited ||= Boolean(document.querySelector("[data-screen=loading], .waiting"));
        if (document.querySelector(`[data-screen=${name}] :is(a, button)`)) setTimeout(() => done({ took: performance.now() - start, waited }));
        else requestAnimationFrame(frame);
      };
      requestAnimationFrame(frame);
    }, at - performance.now());
  });
}

/**
 * @param {import("./figure.js").Bench} bench
 * @param {string} url
 * @param {string} playable
 * @param {{ menu?: string, onlyGzip?: boolean }} options The menu is one to open soon after.
 */
async function visit(bench, url, playable, { menu, onlyGzip } = {}) {
  const { page, cdp } = await bench.newTab();
  // The browser's own work on a new profile is no part of the visit.
  await sleep(1000);
  let bytes = 0;
  /** The downloads under way. The later downloads are left out, as they begin while level 1 starts. */
  const coming = new Set();
  cdp.on("Network.requestWillBeSent", ({ requestId, request }) => /menus|chunk_|split_/.test(request.url) || coming.add(requestId));
  cdp.on("Network.loadingFailed", ({ requestId }) => coming.delete(requestId));
  cdp.on("Network.loadingFinished", (event) => coming.delete(event.requestId) && (bytes += event.encodedDataLength));
  await cdp.send("Network.enable");
  if (onlyGzip) await page.setExtraHTTPHeaders({ "Accept-Encoding": "gzip" });
  await cdp.send("Network.emulateNetworkConditions", LINK);
  await cdp.send("Emulation.setCPUThrottlingRate", { rate: SLOWDOWN });
  await page.addInitScript(timePlay, { selector: playable, pressesPlay: true });
  await page.goto(url, { waitUntil: "commit" });
  /** @type {[number, number]} */
  const [paint, play] = await page.evaluate("timings");
  // The room's picture and the font may still be on their way, and belong to the level.
  while (!menu && coming.size) await sleep(20);
  const waits = [];
  if (menu) {
    // A round that is under way would hold the player in the kitchen.
    await page.evaluate("document.querySelector('[data-action=pause]').click()");
    waits.push(await page.evaluate(timeMenu, { name: menu, at: play + MENU_AFTER_MS }));
    await page.evaluate(timeMenu, { name: "home", at: 0 });
    await sleep(500);
    waits.push(await page.evaluate(timeMenu, { name: menu, at: 0 }));
  }
  await page.context().close();
  return { bytes, paint, play, waits };
}

/**
 * @param {import("./figure.js").Bench} bench
 * @returns {Promise<import("./figure.js").Figure[]>}
 */
export async function load(bench) {
  /** @type {{ bytes: number, paint: number, play: number }[][]} */
  const visits = [[], []];
  for (let turn = 0; turn < VISITS; turn += 1) {
    visits[0].push(await visit(bench, bench.game, PLAYABLE));
    visits[1].push(await visit(bench, bench.baseline, "button"));
  }
  /** @param {"bytes" | "paint" | "play"} key */
  const medians = (key) => visits.map((samples) => percentile(samples.map((one) => one[key]), 50));
  const [bytes, paint, play] = [medians("bytes"), medians("paint"), medians("play")];
  const gzipped = await visit(bench, bench.game, PLAYABLE, { onlyGzip: true });
  return [
    { name: "Bytes until level 1 plays", game: kb(bytes[0]), baseline: kb(bytes[1]), goal: "100 KB", holds: bytes[0] <= 100_000 },
    { name: "The same from a host with only gzip", game: kb(gzipped.bytes), baseline: kb(bytes[1]) },
    { name: "Cold visit: title", game: ms(paint[0]), baseline: ms(paint[1]), goal: "1.2 × baseline", holds: paint[0] <= 1.2 * paint[1] },
    { name: "Cold visit: level 1 takes taps", game: ms(play[0]), baseline: ms(play[1]), goal: "3.7 × baseline", holds: play[0] <= 3.7 * play[1] },
  ];
}

/**
 * Here the baseline is the same menu opened a second time, when nothing has to be downloaded.
 * @param {import("./figure.js").Bench} bench
 * @returns {Promise<import("./figure.js").Figure[]>}
 */
export async function menus(bench) {
  const visits = [];
  for (const name of [...MENUS, ...MENUS]) visits.push((await visit(bench, bench.game, PLAYABLE, { menu: name })).waits);
  const [first, again] = [visits.map((pair) => pair[0]), visits.map((pair) => pair[1])];
  /** @param {typeof first} openings */
  const show = (openings) => {
    const times = openings.map(({ took }) => took);
    return `${openings.filter(({ waited }) => waited).length} of ${openings.length} wait; median ${ms(percentile(times, 50))}, longest ${ms(percentile(times, 100))}`;
  };
  return [{
    name: "Opening a menu 2 s after that",
    game: show(first),
    baseline: show(again),
    goal: "none waits for a download",
    holds: first.every(({ waited }) => !waited),
  }];
}

// Measures the memory that a long visit leaves behind, and the scripts that run while nothing is happening.
import { cook, noteMemory, openCard, sleep, touch } from "../stage.js";
import { BUTTON, kb } from "./figure.js";

const MEASURE_AFTER_ROUNDS = [20, 200];
/** This many taps serve one order of level 2, and never two. */
const TAPS_A_ROUND = 4;
const MENUS = ["home", "map", "shop", "profile", "settings", "daily", "rush", "tour", "packs"];

/**
 * @param {import("../stage.js").Tab} tab
 * @param {boolean} isGame
 */
async function measureMemory({ page, cdp }, isGame) {
  await sleep(2000);
  await cdp.send("HeapProfiler.collectGarbage");
  await cdp.send("HeapProfiler.collectGarbage");
  /** @type {number} */
  const wasm = isGame ? await page.evaluate("wasmMemory.buffer.byteLength") : 0;
  const { usedSize } = await cdp.send("Runtime.getHeapUsage");
  return { bytes: usedSize + wasm, nodes: (await cdp.send("Memory.getDOMCounters")).nodes };
}

/**
 * This uses keys and no locators, so that Playwright leaves no objects in the page.
 * @param {import("../stage.js").Tab} tab
 */
async function playRound(tab) {
  await cook(tab, TAPS_A_ROUND, 30);
  // These keys pause, and choose Finish early.
  for (const key of ["Escape", "ArrowDown", "ArrowDown", "Enter"]) await tab.page.keyboard.press(key);
  // The results ignore keys for a moment.
  do await sleep(100);
  while (!(await tab.page.evaluate("Boolean(document.querySelector('[data-screen=results]')) && !document.querySelector('[data-guard]')")));
}

/**
 * @param {import("./figure.js").Bench} bench
 * @param {boolean} isGame
 */
async function memoryOverLongVisit(bench, isGame) {
  const tab = await bench.newTab();
  await tab.page.addInitScript(noteMemory);
  await (isGame ? openCard(tab.page, bench.game, 2) : tab.page.goto(bench.baseline));
  const samples = [];
  for (let round = 1; round <= MEASURE_AFTER_ROUNDS[1]; round += 1) {
    if (isGame) {
      await tab.page.keyboard.press(round === 1 ? "Enter" : "Backspace");
      await playRound(tab);
    }
    for (let tap = 0; !isGame && tap < TAPS_A_ROUND; tap += 1) await touch(tab, BUTTON);
    if (!MEASURE_AFTER_ROUNDS.includes(round)) continue;
    if (isGame) {
      await tab.page.evaluate("location.hash = '#/profile'");
      const counted = await tab.page.locator(".figure", { hasText: "Orders" }).locator("b").textContent();
      if (counted !== String(round)) throw new Error(`${round} rounds of one order each served ${counted}`);
    }
    // Memory is measured on the home screen, since the results' size depends on the round.
    await tab.page.evaluate("location.hash = '#/home'");
    samples.push(await measureMemory(tab, isGame));
    await tab.page.evaluate("location.hash = '#/results'");
    await sleep(1000);
  }
  await tab.page.context().close();
  return samples;
}

/**
 * @param {import("./figure.js").Bench} bench
 * @returns {Promise<import("./figure.js").Figure[]>}
 */
export async function memory(bench) {
  const both = [await memoryOverLongVisit(bench, true), await memoryOverLongVisit(bench, false)];
  const [early, late] = both[0];
  /** @type {[string, "bytes" | "nodes", (value: number) => string][]} */
  const rows = [["Memory", "bytes", kb], ["DOM nodes", "nodes", String]];
  return rows.map(([name, key, show]) => {
    const [game, baseline] = both.map((samples) => samples.map((sample) => show(sample[key])).join(" → "));
    const holds = late[key] <= 1.1 * early[key];
    return { name: `${name} after 20 → 200 rounds`, game, baseline, goal: "within 10%", holds };
  });
}

/**
 * The calls into script, of any kind, that Chromium traces over two idle seconds on each address.
 * @param {import("./figure.js").Bench} bench
 * @param {string[]} urls
 */
async function idleCalls(bench, urls) {
  const { page, cdp } = await bench.newTab();
  let calls = 0;
  cdp.on("Tracing.dataCollected", ({ value }) => (calls += value.filter(({ name }) => name === "FunctionCall").length));
  // The count starts once the service worker has stored the game, so that its work is left out.
  await page.goto(urls[0]);
  if (urls[0] !== bench.baseline) await page.evaluate("navigator.serviceWorker.ready.then(() => {})");
  for (const url of urls) {
    await page.goto(url);
    await sleep(2000);
    await cdp.send("Tracing.start", { traceConfig: { includedCategories: ["devtools.timeline"] } });
    await sleep(2000);
    await Promise.all([new Promise((done) => cdp.once("Tracing.tracingComplete", done)), cdp.send("Tracing.end")]);
  }
  await page.context().close();
  return calls;
}

/**
 * @param {import("./figure.js").Bench} bench
 * @returns {Promise<import("./figure.js").Figure[]>}
 */
export async function idle(bench) {
  const game = await idleCalls(bench, MENUS.map((menu) => `${bench.game}#/${menu}`));
  const baseline = await idleCalls(bench, [bench.baseline]);
  return [{ name: "Script calls on idle menus", game: String(game), baseline: String(baseline), goal: "none", holds: game === 0 }];
}

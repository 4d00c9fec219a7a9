// Measures what a full library and a long draft cost, beside an empty library and a short draft.
import { readFileSync } from "node:fs";
import { seedLibrary } from "../../tests/browser/drivers/saves.js";
import { sleep } from "../stage.js";
import { percentile } from "./figure.js";

const TURNS = 5;
const LETTERS = "abcdefgh";
/** Every pack and draft is this one of eight levels, under a name of its own. */
const SAMPLE = JSON.parse(readFileSync(new URL("../../crates/rules/tour/tacos.json", import.meta.url), "utf8"));

/**
 * @param {string} id
 * @param {number} count Of levels.
 */
function work(id, count = SAMPLE.levels.length) {
  const levels = Array.from({ length: count }, (_, index) => ({ ...SAMPLE.levels[index % SAMPLE.levels.length], id: index + 1 }));
  return { id, json: JSON.stringify({ format: 2, name: id, levels }) };
}

/** @param {string} prefix */
const hundred = (prefix) => Array.from({ length: 100 }, (_, index) => work(prefix + (index + 1)));

/**
 * The main thread's CPU time for `act` and all that follows from it: drawing, painting and storing.
 * @param {import("../stage.js").Tab} tab
 * @param {() => Promise<unknown>} act
 * @param {number} restMs
 */
async function cost({ cdp }, act, restMs) {
  const spent = async () => {
    const { metrics } = await cdp.send("Performance.getMetrics");
    return 1000 * (metrics.find(({ name }) => name === "TaskDuration")?.value ?? NaN);
  };
  const before = await spent();
  await act();
  await sleep(restMs);
  return (await spent()) - before;
}

/**
 * @param {import("./figure.js").Bench} bench
 * @param {Parameters<typeof seedLibrary>[1]} works
 */
async function tabWith(bench, works) {
  const tab = await bench.newTab();
  await seedLibrary(tab.page, works);
  await tab.page.goto(bench.game);
  await tab.page.locator("[data-screen=home]").waitFor();
  await tab.cdp.send("Performance.enable", { timeDomain: "threadTicks" });
  return tab;
}

/**
 * The page is reloaded first, so that no pack has been read yet.
 * @param {import("../stage.js").Tab} tab
 */
async function openPacks(tab) {
  await tab.page.evaluate("location.hash = '#/settings'");
  await tab.page.reload();
  await tab.page.locator("[data-screen=settings]").waitFor();
  await sleep(400);
  const spent = await cost(tab, () => tab.page.evaluate("location.hash = '#/packs'"), 500);
  await tab.page.locator("[data-screen=packs]").waitFor();
  return spent;
}

/**
 * Types in the name on a page of the editor.
 * @param {import("../stage.js").Tab} tab
 * @param {string} rest Of the address.
 */
async function typeName(tab, rest) {
  await tab.page.evaluate(`location.hash = "#/editor/${rest}"`);
  await tab.page.locator(rest.includes("/") ? ".forecast[aria-busy=false]" : "ol.entries").waitFor();
  const field = tab.page.getByRole("textbox", { name: "Name in English", exact: true });
  await field.fill("A");
  await sleep(300);
  const costs = [];
  for (let turn = 0; turn < TURNS; turn += 1) {
    for (const letter of LETTERS) costs.push(await cost(tab, () => tab.page.keyboard.press(letter), 100));
  }
  await tab.page.locator("h1", { hasText: LETTERS.repeat(TURNS) }).waitFor();
  return percentile(costs, 50);
}

/**
 * @param {string} name
 * @param {number} large
 * @param {number} small
 * @param {number} limit
 */
const figure = (name, large, small, limit) => ({
  name,
  game: `${large.toFixed(1)} ms (${(large / small).toFixed(1)} ×)`,
  baseline: `${small.toFixed(1)} ms`,
  goal: `${limit} × baseline`,
  holds: large <= limit * small,
});

/**
 * Here the baseline is the game itself, with no pack and one draft of eight levels.
 * @param {import("./figure.js").Bench} bench
 * @returns {Promise<import("./figure.js").Figure[]>}
 */
export async function library(bench) {
  const small = await tabWith(bench, { packs: [], drafts: [work("d1")] });
  const full = await tabWith(bench, { packs: hundred("pack-"), drafts: hundred("d") });
  const long = await tabWith(bench, { packs: [], drafts: [work("d1", 200)] });
  /** @type {number[][]} */
  const openings = [[], []];
  for (let turn = 0; turn < TURNS; turn += 1) {
    openings[0].push(await openPacks(full));
    openings[1].push(await openPacks(small));
  }
  const figures = [figure("Opening `#/packs` with 100 packs and 100 drafts", percentile(openings[0], 50), percentile(openings[1], 50), 2)];
  for (const [what, rest] of [["a pack's", "d1"], ["a level's", "d1/1"]]) {
    const baseline = await typeName(small, rest);
    figures.push(
      figure(`A letter in ${what} name, with 100 packs and 100 drafts`, await typeName(full, rest), baseline, 2),
      figure(`A letter in ${what} name, in a draft of 200 levels`, await typeName(long, rest), baseline, 3),
    );
  }
  for (const { page } of [small, full, long]) await page.context().close();
  return figures;
}

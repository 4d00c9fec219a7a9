// What the specs of the Tour, the packs and the editor share.
import { expect } from "./fixtures.js";
import { button, finishEarly, open, press, progress, screen, startLevel, stat } from "./player.js";

export const field = (page, name) => page.getByRole("textbox", { name, exact: true });

export const level = (fields = {}) => ({
  id: 1,
  name: "Noon",
  ingredients: ["bun", "patty", "cheese"],
  recipes: [["bun", "patty", "cheese"]],
  target: 2,
  time_s: 30,
  ...fields,
});
export const pack = (fields = {}) => ({ format: 1, name: "Lunch", levels: [level()], ...fields });

/** A library as it is stored, whose drafts are d1, d2 and so on. */
export const drafts = (...packs) => ({
  format: 1,
  packs: [],
  drafts: packs.map((own, index) => ({ id: `d${index + 1}`, json: JSON.stringify(own) })),
});

export const DISHES = ["tacos", "sushi", "pizza", "pancakes", "icecream", "noodles"];

/** A save with 15 campaign stars, and one star on every level of the first `beaten` restaurants. */
export function traveller(beaten) {
  const save = progress([3, 3, 3, 3, 3]);
  for (const dish of DISHES.slice(0, beaten)) {
    for (let id = 1; id <= 8; id += 1) {
      save.records.push({ pack: `tour-${dish}`, level: id, stars: 1, crown: false, bests: [] });
    }
  }
  return save;
}

export const chooseFile = (page, content) =>
  page
    .locator("input[type=file]")
    .setInputFiles({ name: "pack.json", mimeType: "application/json", buffer: Buffer.from(content) });

export async function paste(page, text) {
  await screen(page, "packs").getByRole("textbox").fill(text);
  await press(button(page, "Open"));
}

/** Adds a pack of these levels, and stops at its map. Returns its id. */
export async function addPack(page, levels) {
  await open(page, "#/packs");
  await paste(page, JSON.stringify(pack({ format: 2, levels: levels.map((own, index) => ({ ...own, id: index + 1 })) })));
  await press(button(page, "Play"));
  await expect(page).toHaveURL(/#\/map\/pack-/);
  return page.url().split("/").pop();
}

/** Starts a level of one's own. */
export async function enter(page, own) {
  await startLevel(page, 1, await addPack(page, [own]));
}

export async function finishWon(page) {
  await finishEarly(page);
  expect(await stat(page, "stars")).toBe(3);
}

/** Waits for the service worker, and for it to hold each of the release's `files`. */
export async function untilCached(page, files) {
  await page.waitForFunction(() => navigator.serviceWorker.controller && !window.unanswered);
  const missing = (names) =>
    Promise.all(names.map((name) => caches.match(document.documentElement.dataset.assets + name))).then((found) =>
      names.filter((_, index) => !found[index]),
    );
  await expect.poll(() => page.evaluate(missing, files)).toEqual([]);
}

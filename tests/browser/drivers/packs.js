// Builds levels and packs, and adds and plays them.
import { button, finishEarly, open, press, screen, startLevel, stat } from "./player.js";
import { progress } from "./saves.js";
import { expect } from "./test.js";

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

/** A library for `seedLibrary`, whose drafts are d1, d2 and so on. */
export const drafts = (...packs) => ({
  drafts: packs.map((file, index) => ({ id: `d${index + 1}`, json: JSON.stringify(file) })),
});

export const DISHES = ["tacos", "sushi", "pizza", "pancakes", "icecream", "noodles"];

/** A save with 15 campaign stars, and one star on every level of the first `beaten` restaurants. */
export function tourProgress(beaten) {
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
  await paste(page, JSON.stringify(pack({ format: 2, levels: levels.map((fields, index) => ({ ...fields, id: index + 1 })) })));
  await press(button(page, "Play"));
  await expect(page).toHaveURL(/#\/map\/pack-/);
  return page.url().split("/").pop();
}

/** Adds a pack with this one level, and starts the level. */
export async function enter(page, onlyLevel) {
  await startLevel(page, 1, await addPack(page, [onlyLevel]));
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

// Makes word packs from lists, and spells their words.
import { action, button, open, press, screen, startLevel, wait } from "./player.js";
import { dialog, pasteInto } from "./screens.js";
import { expect } from "./test.js";

/** Opens the dialog for a list from the packs' screen, and pastes `text` into it. */
export async function pasteList(page, text) {
  await press(action(page, "word-list"));
  await pasteInto(page.locator("dialog textarea"), text);
}

/** Opens the game, and starts the first level of a pack that is made from this list. */
export async function playList(page, text) {
  await open(page, "#/packs");
  await startList(page, text);
}

/** Pastes a list on the packs' screen, adds its pack, and starts the first level. */
export async function startList(page, text) {
  await pasteList(page, text);
  await press(action(page, "pack-play"));
  await press(button(dialog(page), "Play"));
  await expect(screen(page, "map")).toBeVisible();
  await startLevel(page, 1, page.url().split("/").pop());
}

export const clue = (page) => page.locator("[data-clue]").first().textContent();
export const piecesOf = (answer) => (answer.includes(" ") ? answer.split(" ") : [...answer]);
export const places = (page, kind) =>
  page.locator(`[data-${kind}]`).evaluateAll((all, name) => all.map((place) => place.dataset[name]), kind);

/** Clicks a piece's tile, once the kitchen takes taps. */
export const tapPiece = (page, piece) =>
  page.waitForFunction((wanted) => {
    const tile = [...document.querySelectorAll("[data-phase=cooking] [data-tile]")].find((one) => one.dataset.tile === wanted);
    tile?.click();
    return tile;
  }, piece);

/** Taps a tile that is not the `right` piece. */
export async function tapWrong(page, right) {
  await tapPiece(page, (await places(page, "tile")).find((piece) => piece !== right));
}

/** Spells the rest of the ticket's word, on the stepped clock. `answers` has each answer under its clue. */
export async function spell(page, answers) {
  const pieces = piecesOf(answers[await clue(page)]).slice((await places(page, "piece")).length);
  for (const piece of pieces) await press(page.getByRole("button", { name: piece, exact: true }));
  await wait(page, 832);
}

export const asList = (answers) => Object.entries(answers).map((pair) => pair.join("\t")).join("\n");

/** A long list, with each answer under its clue. */
export const THOUSAND_SUMS = Object.fromEntries(Array.from({ length: 1000 }, (_, number) => [`${number} plus 1`, String(number + 1)]));

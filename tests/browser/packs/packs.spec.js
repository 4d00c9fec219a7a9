import { chooseFile, finishWon, level, pack, paste } from "../drivers/packs.js";
import { action, button, go, open, press, screen, serve, untilCooking } from "../drivers/player.js";
import { limitStorage, stored } from "../drivers/records.js";
import { sampleFile } from "../drivers/samples.js";
import { progress, seedProgress } from "../drivers/saves.js";
import { expect, test } from "../drivers/test.js";

const importRoute = () => new URL(sampleFile("formats/pack-1.link")).hash;

/** Pastes a pack on the packs screen, and goes into the kitchen of the pack's first level. */
async function playPasted(page, file) {
  await paste(page, JSON.stringify(file));
  await press(button(page, "Play"));
  await press(page.locator("[data-level='1']"));
  await press(action(page, "start"));
  await untilCooking(page);
}

async function remove(page, name) {
  await go(page, "#/packs");
  await press(button(page, `Remove ${name}`));
  await press(button(page, "Remove"));
  await expect(page.locator(".postcard")).toHaveCount(0);
}

test("markup in every text of a pack stays text", async ({ page }) => {
  const [title, name, note, dish] = ["P", "L", "N", "R"].map((letter) => `<img src=x data-made>${letter}</bdi>&amp;{0}`);
  const recipes = [{ name: dish, layers: ["bun", "patty"] }];
  const shows = async (where, text) => {
    await expect(page.locator(where).first()).toContainText(text);
    await expect(page.locator("[data-made]")).toHaveCount(0);
  };
  await open(page, "#/packs");
  await paste(page, JSON.stringify(pack({ name: title, levels: [level({ name, note, recipes })] })));
  await shows("dialog h2", title);
  await shows("dialog li", name);
  await press(button(page, "Add"));
  await shows(".postcard", title);
  await press(page.locator("a.postcard"));
  await shows("h1", title);
  await shows("[data-level]", name);
  await press(page.locator("[data-level]"));
  await shows("dialog h2", name);
  await shows("dialog", note);
  await press(action(page, "start"));
  await untilCooking(page);
  await shows(".ticket", dish);
  await serve(page, { orders: 2 });
  await finishWon(page);
  await shows("h1", name);

  await go(page, "#/editor");
  await shows(".entries", title);
  await press(page.locator(".entries button"));
  await shows("h1", title);
  await shows(".entries", name);
});

test("a faulty pack lists every fault with its place, and the pasted text stays", async ({ page }) => {
  const levels = [level({ ingredients: ["bun", "patty", "chese"], time_s: 4000 }), level({ recipes: [["bacon"]] })];
  const text = JSON.stringify(pack({ levels }));
  const faults = [
    'levels[0].ingredients[2]: unknown ingredient "chese" (the nearest is "cheese")',
    "levels[0].time_s: must be a whole number from 5 to 600, not 4000",
    `levels[1].recipes[0][0]: "bacon" is not among the level's ingredients`,
    "levels[1].id: repeated level id 1",
  ];
  await open(page, "#/packs");
  await paste(page, text);
  await expect(page.getByRole("alert")).toHaveText(faults);
  await expect(page.getByRole("textbox")).toHaveValue(text);

  await go(page, "#/editor");
  await expect(screen(page, "editor")).toBeVisible();
  await chooseFile(page, text);
  await expect(page.getByRole("alert")).toHaveText(faults);
  expect((await stored(page, "packs")).packs).toEqual([]);
});

test("a link that is cut short says so", async ({ page }) => {
  await open(page, importRoute().slice(0, -9));
  await expect(page.getByRole("alert")).toContainText("cut short");
});

test("a file with a BOM, CRLF or UTF-16 is the same pack as the clean one", async ({ page }) => {
  const file = pack({ name: "Café 🍔" });
  const windows = `\uFEFF${JSON.stringify(file, null, "\t").replaceAll("\n", "\r\n")}`;
  await open(page, "#/packs");
  await chooseFile(page, JSON.stringify(file));
  await press(button(page, "Add"));
  for (const bytes of [windows, Buffer.from(windows, "utf16le"), Buffer.from(windows, "utf16le").swap16()]) {
    await chooseFile(page, bytes);
    await expect(page.getByRole("dialog", { name: "Café 🍔" })).toContainText("You already have this pack.");
    await press(button(page, "Close"));
  }
  expect((await stored(page, "packs")).packs).toHaveLength(1);
});

test("a pasted challenge goes to the challenge screen", async ({ page }) => {
  await open(page, "#/packs");
  await paste(page, sampleFile("formats/challenge-1.link"));
  await expect(screen(page, "challenge")).toBeVisible();
});

test("removing a pack asks first, and takes its stars alone", async ({ page }) => {
  await seedProgress(page, progress([2]));
  await open(page, "#/packs");
  await playPasted(page, pack());
  await serve(page, { orders: 2 });
  await finishWon(page);
  await go(page, "#/packs");
  await press(button(page, "Remove Lunch"));
  await press(button(page, "Cancel"));
  await expect(page.locator(".postcard")).toContainText("3 of 3 stars");
  await remove(page, "Lunch");
  expect((await stored(page, "progress")).records).toEqual(progress([2]).records);
});

test("a pack that storage has no room for is refused, with the cause", async ({ page }) => {
  await open(page, importRoute());
  await limitStorage(page, 1);
  await press(button(page, "Add"));
  await expect(page.getByRole("alert")).toContainText("storage is full");
  expect((await stored(page, "packs")).packs).toEqual([]);
});

import fs from "node:fs";
import { DISHES, chooseFile, drafts, field, finishWon, level, pack, untilCached } from "../drivers/packs.js";
import {
  NOON, action, button, go, open, press, screen, serve, stepClock, ticket, tiles, untilCooking,
} from "../drivers/player.js";
import { blockStorage, stored } from "../drivers/records.js";
import { progress, seedLibrary, seedProgress } from "../drivers/saves.js";
import { test } from "../drivers/static-host.js";
import { expect } from "../drivers/test.js";

const TARGET = "Orders for three stars";
const levelLinks = (page) => page.locator("ol.entries a");
const savedDrafts = async (page) => (await stored(page, "packs")).drafts.map(({ json }) => JSON.parse(json));

async function edit(page, rest, ...packs) {
  await seedLibrary(page, drafts(...packs));
  await open(page, `#/editor/${rest}`);
  await expect(screen(page, "editor")).toBeVisible();
}

test("a pack made in the editor is won from its link in a fresh profile @both @smoke", async ({ page, browser, baseURL }) => {
  await open(page, "#/packs");
  await press(page.getByRole("link", { name: "Make a pack" }));
  await expect(action(page, "try")).toBeVisible();
  await page.goBack();
  await press(page.getByRole("link", { name: "Make a pack" }));
  await expect(action(page, "try")).toBeVisible();
  expect(await savedDrafts(page)).toHaveLength(1);
  await press(page.getByRole("link", { name: "Back" }));
  await field(page, "Name in English").fill("Night Market");
  await press(levelLinks(page));
  await press(button(page, "Taco"));
  await press(button(page, "Shelf: Pizza"));
  await press(button(page, "Pineapple"));
  await press(button(page, "Delete"));
  await press(button(page, "Remove layer 3: Chicken"));
  await press(button(page, "Add Pineapple"));
  await expect(page.locator(".worktop use[href='#layer-pineapple']")).toHaveCount(1);
  await field(page, "Recipe name in English").fill("Al Pastor");
  await field(page, TARGET).fill("3");
  await press(button(page, `${TARGET}: less`));
  await press(page.getByRole("switch", { name: "Spoiled tile" }));
  await press(page.getByRole("link", { name: "Back" }));
  await press(button(page, "Share a link"));
  const link = await page.locator("dialog textarea").inputValue();

  const friend = await (await browser.newContext({ baseURL, serviceWorkers: "block" })).newPage();
  const before = progress([3, 1], { wallet: 77 });
  await seedProgress(friend, before);
  await open(friend, link.replace(baseURL, ""));
  await expect(friend.getByRole("heading", { name: "Night Market" })).toBeVisible();
  await press(button(friend, "Play"));
  await press(friend.locator("[data-level='1']"));
  await press(action(friend, "start"));
  await untilCooking(friend);
  await expect(friend.locator(".ticket")).toContainText("Al Pastor");
  expect(await ticket(friend)).toEqual(["tortilla", "beef", "beans", "pineapple"]);
  expect(await tiles(friend)).toContain("@spoiled");
  await serve(friend, { orders: 2 });
  await finishWon(friend);

  const after = await stored(friend, "progress");
  expect(after.records.pop()).toMatchObject({ pack: expect.stringMatching(/^pack-/), level: 1, stars: 3 });
  expect(after).toEqual(before);
  await friend.context().close();
});

test("a name that is typed right after a link is pressed goes to the page that the link opens", async ({ page }) => {
  // Both pages have a field with this label, so nothing but `press` waits for the second page.
  await edit(page, "d1", pack());
  for (let visit = 1; visit <= 8; visit += 1) {
    await press(levelLinks(page));
    await field(page, "Name in English").fill(`Level ${visit}`);
    await press(page.getByRole("link", { name: "Back" }));
    await field(page, "Name in English").fill(`Pack ${visit}`);
    expect(await savedDrafts(page)).toMatchObject([{ name: `Pack ${visit}`, levels: [{ name: `Level ${visit}` }] }]);
  }
});

test("every fault shows in its place, stops a test, and survives a reload", async ({ page }) => {
  await edit(page, "d1/1", pack());
  await press(button(page, "New recipe"));
  await press(button(page, "Take off Patty"));
  await press(button(page, "Take off Cheese"));
  await field(page, TARGET).fill("900");
  await field(page, "Name in English").fill("");
  await press(page.getByText("Other languages").last());
  await field(page, "Note in Spanish").fill("a".repeat(241));
  const faults = {
    Ingredients: ["Pick at least 2 ingredients."],
    Recipes: ["Recipe 2 has no layers."],
    Goal: [`${TARGET}: must be a whole number from 1 to 500, not 900`],
    "Name and note": ["Give it a name.", "Note: has 241 characters and the limit is 240"],
  };
  for (const visit of ["before", "after"]) {
    for (const [name, lines] of Object.entries(faults)) {
      const panel = page.locator("section", { has: page.getByRole("heading", { name }) });
      await expect(panel.getByRole("alert"), `${visit} the reload`).toHaveText(lines);
    }
    await page.reload();
  }
  await press(action(page, "try"));
  await expect(page.getByRole("alert").first()).toBeFocused();
  await press(page.getByRole("link", { name: "Back" }));
  await expect(levelLinks(page)).toContainText("5 faults");
  await press(button(page, "Share a link"));
  await expect(page.locator(".flawed")).toBeFocused();
  await expect(page.locator("dialog")).toHaveCount(0);
});

test("typing keeps the focus and the caret, and other languages are kept", async ({ page }) => {
  await edit(page, "d1/1", pack({ levels: [level({ name: { fr: "Midi", en: "Noon" } })] }));
  await field(page, "Name in English").focus();
  await page.keyboard.press("Home");
  await page.keyboard.type("At high ");
  await expect(field(page, "Name in French")).toHaveValue("Midi");
  await press(page.getByText("Other languages").first());
  await field(page, "Recipe name in Spanish").pressSequentially(" La 1");
  await expect(page.locator("h1")).toHaveText("At high Noon");
  const [{ name, recipes }] = (await savedDrafts(page))[0].levels;
  expect([name, recipes[0].name]).toEqual([{ fr: "Midi", en: "At high Noon" }, { es: " La 1" }]);
});

test("undo and redo work by button and by key, a typed name at a time @desktop", async ({ page }) => {
  await edit(page, "d1", pack());
  await button(page, "Add a level").click();
  await levelLinks(page).last().click();
  await button(page, "Take off Patty").click();
  await field(page, "Note in English").pressSequentially("Hello");
  await page.keyboard.press("Control+z");
  await expect(field(page, "Note in English")).toHaveValue("");
  await button(page, "Undo").click();
  await expect(button(page, "Remove layer 2: Patty")).toBeVisible();
  await button(page, "Redo").click();
  await page.keyboard.press("Control+Shift+z");
  await expect(field(page, "Note in English")).toHaveValue("Hello");
  await expect(button(page, "Redo")).toBeDisabled();

  for (let step = 0; step < 3; step += 1) await page.keyboard.press("Control+z");
  await expect(levelLinks(page)).toHaveCount(1);
  expect(await savedDrafts(page)).toEqual([pack()]);

  await go(page, "#/packs");
  await expect(screen(page, "packs")).toBeVisible();
  await page.keyboard.press("Control+y");
  expect(await savedDrafts(page), "the keys are let go on leaving").toEqual([pack()]);
});

test("levels are duplicated, moved and deleted, and the focus follows a moved one @desktop", async ({ page }) => {
  await edit(page, "d1", pack({ levels: ["A", "B", "C"].map((name, index) => level({ name, id: index * 10 + 5 })) }));
  await button(page, "Move down A").focus();
  await page.keyboard.press("Enter");
  await page.keyboard.press("Enter");
  await button(page, "Duplicate C").click();
  await button(page, "Delete B").click();
  expect((await savedDrafts(page))[0].levels.map(({ id, name }) => id + name)).toEqual(["1C", "2C", "3A"]);
});

test("every twist that mixes with the rest reaches the file with its dials, which opens again as a draft", async ({ page }) => {
  await edit(page, "d1/1", pack());
  for (const twist of (await page.getByRole("switch").all()).slice(0, 6)) await press(twist);
  await press(page.getByRole("group", { name: "What cooks" }).getByRole("button", { name: "Patty" }));
  for (const [index, dial] of (await page.getByRole("slider").all()).entries()) await dial.fill(String(index + 3));
  await press(page.getByRole("link", { name: "Back" }));
  const [download] = await Promise.all([page.waitForEvent("download"), press(button(page, "Download the file"))]);
  const file = fs.readFileSync(await download.path());
  expect(JSON.parse(file).levels[0].twists).toEqual({
    requests: { percent: 3 },
    spoiled: true,
    vip: { every: 4, ms_per_layer: 500 },
    timing: { ingredient: "patty", cook_ms: 600, window_ms: 700 },
    memory: { after_layers: 8 },
    boss: { mistake_ms: 900 },
  });
  await press(page.getByRole("link", { name: "Back" }));
  await chooseFile(page, file);
  await expect(levelLinks(page)).toHaveCount(1);
  expect(await savedDrafts(page)).toEqual([JSON.parse(file), JSON.parse(file)]);
});

test("the simulated difficulty follows the target", async ({ page }) => {
  await seedLibrary(page, drafts(pack()));
  await page.goto("./#/editor/d1/1");
  const chances = page.locator("[data-player=typical] td");
  await expect(chances).toHaveText(["100%", "100%", "100%"]);
  await expect(page.locator(".outlook")).toHaveText("SimulatedEasy");
  await field(page, TARGET).fill("60");
  await expect(chances).toHaveText(["100%", "0%", "0%"]);
  await expect(page.locator(".outlook")).toHaveText("SimulatedOut of reach");
});

test("a test round plays the level as edited, saves nothing, and comes back to it", async ({ page }) => {
  await seedProgress(page, progress([1]));
  await edit(page, "d1/2", pack({ levels: [level({ recipes: [] }), level({ id: 2, name: "Dusk" })] }));
  await press(button(page, "Add Bun"));
  await press(action(page, "try"));
  await untilCooking(page);
  expect(await ticket(page)).toEqual(["bun", "patty", "cheese", "bun"]);
  await serve(page, { orders: 2 });
  await finishWon(page);
  await press(page.locator("[data-back]"));
  await expect(page.locator("h1")).toHaveText("Dusk");
  await press(button(page, "Undo"));
  await expect(button(page, "Remove layer 4: Bun")).toHaveCount(0);
  expect(await stored(page, "progress")).toEqual(progress([1]));
});

test("a draft is added to the packs, duplicated, and deleted after asking", async ({ page }) => {
  await edit(page, "d1", pack());
  await press(button(page, "Add to my packs"));
  await press(button(page, "Add"));
  await expect(page.locator("a.postcard")).toContainText("Lunch");
  await press(page.getByRole("link", { name: "Your drafts" }));
  await press(button(page, "Duplicate Lunch"));
  await press(button(page, "Delete Lunch").last());
  expect(await savedDrafts(page)).toHaveLength(2);
  await press(button(page, "Delete"));
  const library = await stored(page, "packs");
  expect([library.packs.length, library.drafts.map(({ id }) => id === "d1")]).toEqual([1, [false]]);
});

test("two tabs keep each other's drafts, and each other's edits to one draft", async ({ page, context }) => {
  await edit(page, "d1", pack(), pack());
  const other = await context.newPage();
  await other.goto("./#/editor/d2");
  await field(other, "Name in English").fill("Two");
  await expect.poll(async () => (await savedDrafts(page))[1].name).toBe("Two");
  await field(page, "Name in English").fill("One");
  await go(other, "#/editor/d1");
  await expect(other.locator("h1")).toHaveText("One");
  await press(button(other, "Add a level"));
  await expect(levelLinks(page)).toHaveCount(2);
  await field(page, "Name in English").fill("One!");
  expect((await savedDrafts(page)).map(({ name, levels }) => name + levels.length)).toEqual(["One!2", "Two1"]);
});

test("with storage blocked the editor works, and says that nothing is saved", async ({ page }) => {
  await blockStorage(page);
  await open(page, "#/editor");
  await press(button(page, "New pack"));
  await expect(page.getByRole("alert")).toContainText("not being saved");
  await press(levelLinks(page));
  await press(action(page, "try"));
  await untilCooking(page);
});

test("a failed download says so, and can be tried again", async ({ page }) => {
  await page.route("**/split_editor.wasm", (route) => route.abort());
  await open(page, "#/editor");
  await expect(page.getByRole("alert")).toContainText("could not be downloaded");
  await page.unrouteAll();
  await press(button(page, "Try again"));
  await expect(button(page, "New pack")).toBeVisible();
});

test.describe("offline", () => {
  test.use({ serviceWorkers: "allow" });

  test("after one use, the editor makes and tests a level offline", async ({ page, host }) => {
    const { url } = host.put("games/chefdash/");
    await page.goto(`${url}#/editor`);
    const art = DISHES.flatMap((dish) => [`art/${dish}.svg`, `art/scenes/${dish}.svg`]);
    await untilCached(page, ["editor.css", "split_editor.wasm", ...art]);
    host.online = false;
    await stepClock(page, NOON);
    await page.reload();
    await press(button(page, "New pack"));
    await press(levelLinks(page));
    await press(button(page, "Sushi"));
    await press(action(page, "try"));
    await untilCooking(page);
    await expect(page.locator("[data-tile=rice]")).toBeVisible();
  });
});

import { execFileSync } from "node:child_process";
import fs from "node:fs";
import { lookAtPieces, touch } from "../drivers/by-eye.js";
import { paste } from "../drivers/packs.js";
import { action, button, finishEarly, go, open, press, screen, startLevel, stat, untilCooking, untilResults, wait } from "../drivers/player.js";
import { anotherProfile, dialog, offered } from "../drivers/screens.js";
import { binary, expect, test } from "../drivers/test.js";
import { THOUSAND_SUMS, asList, clue, pasteList, piecesOf, places, playList, spell, tapWrong } from "../drivers/words.js";

const FRENCH = { "the school": "école", "the dog": "le chien", "7 × 8": "56" };

test("a missed word shows its answer, returns later, is listed, and is practised alone @smoke", async ({ page }) => {
  await playList(page, asList(FRENCH));
  const missed = await clue(page);
  const pieces = piecesOf(FRENCH[missed]);
  await expect(page.locator("[data-open]")).toHaveCount(pieces.length);
  await expect(page.locator("[data-stat=time]")).toHaveCount(0);
  await tapWrong(page, pieces[0]);
  expect(await places(page, "shown")).toEqual(pieces);
  await wait(page, 832);
  for (let order = 0; order < 3; order += 1) await spell(page, FRENCH);
  expect([await clue(page), await places(page, "shown")]).toEqual([missed, []]);
  await spell(page, FRENCH);
  await untilResults(page);
  expect([await stat(page, "orders"), await places(page, "missed")]).toEqual([2, [FRENCH[missed]]]);

  await press(action(page, "practise"));
  await untilCooking(page);
  expect(await clue(page)).toBe(missed);
  await spell(page, FRENCH);
  await untilResults(page);
  await expect(action(page, "practise")).toHaveCount(0);
});

test("a word level is won by eye, and each piece lays a layer", async ({ page }) => {
  const answers = { sea: "mer", summer: "été", "4 × 9": "36" };
  await playList(page, asList(answers));
  for (let order = 0; order < 3; order += 1) {
    for (const [height, piece] of piecesOf(answers[await clue(page)]).entries()) {
      await expect(page.locator("[data-stack] [data-layer]")).toHaveCount(height);
      await touch(page, await lookAtPieces(page, piece));
      await wait(page, 64);
    }
    await wait(page, 832);
  }
  await untilResults(page);
  expect(await stat(page, "stars")).toBe(3);
});

test("a word with no clue is covered at the first tap, and a screen reader is never told the next piece", async ({ page }) => {
  await playList(page, "fjord");
  const tiles = (await places(page, "tile")).join(", ");
  await expect(page.locator("#announcer")).toHaveText(`fjord. Pieces: 5. Tiles: ${tiles}.`);
  await press(button(page, "f"));
  await wait(page, 64);
  await expect(page.locator("#announcer")).toHaveText("So far: f.");
  await expect(page.locator(".word-ticket")).toHaveText(/^From memoryf(empty){4}$/);
});

test("an Arabic answer is laid out from right to left", async ({ page }) => {
  await playList(page, "book\tكتاب");
  for (const piece of ["ك", "ت"]) await press(button(page, piece));
  const lefts = await page.locator("[data-piece]").evaluateAll((all) => all.map((piece) => piece.getBoundingClientRect().left));
  expect(lefts[0]).toBeGreaterThan(lefts[1]);
});

test("a keyboard types the pieces, an accent counts, and Backspace does not restart @desktop", async ({ page }) => {
  await playList(page, "summer\tÉté");
  expect(await page.evaluate(() => getSelection().type)).toBe("Caret");
  await page.keyboard.insertText("é");
  await page.keyboard.type("t");
  await page.keyboard.press("Backspace");
  expect(await places(page, "piece")).toEqual(["É", "t"]);
  await page.keyboard.type("e");
  await expect(screen(page, "kitchen")).toHaveAttribute("data-phase", "mistake");
  await wait(page, 832);
  await page.keyboard.press("Escape");
  await expect(action(page, "resume")).toBeFocused();
});

test("a clue is spoken only by a voice that is on the device", async ({ page }) => {
  await page.addInitScript(() => {
    window.voices = [{ lang: "en-US", localService: false }];
    window.SpeechSynthesisUtterance = class {
      constructor(text) {
        this.text = text;
      }
    };
    Object.assign(speechSynthesis, { getVoices: () => window.voices, speak: ({ text, voice }) => (window.said = [text, voice.lang]) });
  });
  const answers = { one: "1", two: "2" };
  await playList(page, asList(answers));
  await expect(action(page, "speak")).toHaveCount(0);
  await page.evaluate(() => window.voices.push({ lang: "en-GB", localService: true }));
  await spell(page, answers);
  await press(action(page, "speak"));
  expect(await page.evaluate(() => window.said)).toEqual([await clue(page), "en-GB"]);
});

test("a list's link opens for a friend, its markup stays text, and the command line makes the same pack", async ({ page, browser }) => {
  const list = "Week <i>7</i>\n\n1. <img src=x> - <b>\n2. SUM(A1) - @home";
  const asked = [];
  page.on("request", (request) => asked.push(request.url()));
  await open(page, "#/packs");
  expect(asked.filter((url) => url.includes("lists"))).toEqual([]);
  await pasteList(page, list);
  await dialog(page).getByRole("switch").check();
  await expect(dialog(page).locator("tbody tr").first()).toHaveText("3<b><imgsrc=x>");
  const [file] = await Promise.all([page.waitForEvent("download"), press(action(page, "pack-file"))]);
  const printed = execFileSync(binary, ["pack", "from-list", "-", "--swap"], { input: list, stdio: "pipe" });
  expect(fs.readFileSync(await file.path(), "utf8")).toBe(String(printed));

  const friend = await anotherProfile(browser);
  await open(friend, new URL(await offered(page, action(page, "pack-link"))).hash);
  await expect(friend.getByRole("heading", { name: "Week <i>7</i>" })).toBeVisible();
  await press(button(friend, "Play"));
  await expect(screen(friend, "map")).toBeVisible();
  await startLevel(friend, 1, friend.url().split("/").pop());
  expect(["<b>", "@home"]).toContain(await clue(friend));
});

test("a list of 1,000 items is shared as a file, and its last level plays for a friend", async ({ page, browser }) => {
  await open(page, "#/packs");
  await pasteList(page, asList(THOUSAND_SUMS));
  const [file] = await Promise.all([page.waitForEvent("download"), press(action(page, "pack-file"))]);

  const friend = await anotherProfile(browser);
  await open(friend, "#/packs");
  const buffer = fs.readFileSync(await file.path());
  await friend.locator("input[type=file]").setInputFiles({ name: file.suggestedFilename(), mimeType: "application/json", buffer });
  await press(button(dialog(friend), "Play"));
  await expect(friend.locator("[data-level]")).toHaveCount(50);
  await startLevel(friend, 50, friend.url().split("/").pop());
  expect(Object.keys(THOUSAND_SUMS).slice(980)).toContain(await clue(friend));
});

test("a dropped CSV in an old code page is previewed, and an ambiguous list names its line", async ({ page }) => {
  await open(page, "#/packs");
  const buffer = Buffer.from("Mot;Traduction\r\na pupil;élève\r\n", "latin1");
  await page.locator("input[type=file]").setInputFiles({ name: "Liste.CSV", mimeType: "text/csv", buffer });
  await expect(dialog(page).locator("tbody")).toHaveText("2a pupilélève");
  await page.locator("dialog textarea").fill("sun - sol\nmoon, luna");
  await expect(dialog(page).getByRole("alert")).toContainText("Line 2");
  await expect(action(page, "pack-link")).toHaveCount(0);
});

test("a list that is pasted as a link can be read as a list, and edited into a boss fight in a Line", async ({ page }) => {
  await open(page, "#/packs");
  await paste(page, "one = a\ntwo = b");
  await press(action(page, "as-list"));
  await press(action(page, "pack-edit"));
  await press(page.locator("ol.entries a"));
  await press(button(page, "Add a word"));
  await expect(page.getByRole("alert")).toHaveText("Word 3 needs an answer.");
  await page.getByRole("textbox", { name: "Answer 3" }).fill("c");
  await page.getByRole("combobox", { name: "Picture 3" }).selectOption("egg");
  for (const toggle of await page.getByRole("switch").all()) await toggle.check();
  await press(action(page, "try"));
  await untilCooking(page);
  await expect(page.locator("[data-clue]")).toHaveCount(2);
  for (let order = 0; order < 3; order += 1) {
    const text = await page.locator(".word-ticket:not([data-empty]) [data-clue]").first().textContent();
    await press(button(page, { one: "a", two: "b", "": "c" }[text]));
    await wait(page, 832);
  }
  await expect(page.locator(".knockout")).toBeVisible();
});

test("the foods are spelt from their pictures in another language", async ({ page }) => {
  await open(page, "#/packs");
  await press(action(page, "word-list"));
  await press(button(dialog(page), "Deutsch"));
  await press(action(page, "pack-play"));
  await press(button(dialog(page), "Play"));
  await expect(page.locator("[data-level]")).toHaveCount(7);
  await startLevel(page, 3, page.url().split("/").pop());
  const food = await page.locator("[data-picture]").getAttribute("data-picture");
  await expect(page.locator(`symbol#tile-${food}`)).toBeAttached();
});

test("the next list replaces the last, and a round that ends early counts the words that are left", async ({ page }) => {
  await playList(page, "cat\ndog");
  await finishEarly(page);
  await expect(screen(page, "results")).toContainText("Words that you did not get to: 2");
  await go(page, "#/packs");
  await press(action(page, "word-list"));
  await expect(page.locator("dialog textarea")).toHaveValue("cat\ndog");
  await page.keyboard.insertText("said\nwent");
  await expect(page.locator("dialog textarea")).toHaveValue("said\nwent");
  await press(action(page, "clear-list"));
  await expect(button(dialog(page), "Times tables")).toBeVisible();
});

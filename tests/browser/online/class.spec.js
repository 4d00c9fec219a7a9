import fs from "node:fs";
import { action, go, press, stat } from "../drivers/player.js";
import { cooking, enter, results, untilPodium } from "../drivers/rooms.js";
import { closeDialog, dialog } from "../drivers/screens.js";
import { test } from "../drivers/server.js";
import { expect } from "../drivers/test.js";
import { THOUSAND_SUMS, asList, clue, pasteList, piecesOf, tapPiece, tapWrong } from "../drivers/words.js";

const ANSWERS = { "=1+1": "2", "<b>summer</b>": "été", "the dog": "le chien" };
/** The clues that each pupil misses once. */
const MISTAKES = { Ana: [], Bo: ["<b>summer</b>"], Cy: ["<b>summer</b>", "=1+1"] };

async function cook(page, mistakes) {
  const planted = new Set(mistakes);
  for (let order = 0; order < Object.keys(ANSWERS).length + mistakes.length; order += 1) {
    await cooking(page);
    const text = await clue(page);
    const pieces = piecesOf(ANSWERS[text]);
    if (planted.delete(text)) await tapWrong(page, pieces[0]);
    for (const piece of pieces) await tapPiece(page, piece);
  }
}

const tableOf = (page) =>
  dialog(page).locator("[data-word]").evaluateAll((rows) =>
    rows.map((row) => [row.dataset.word, ...[...row.querySelectorAll("[data-misses]")].map((cell) => cell.dataset.misses)].join(" ")));

test("a pasted list becomes a room, and the report and its CSV have exactly the planted mistakes", async ({ device, server }) => {
  test.slow();
  const teacher = await device({ url: `${server.url}#/packs`, live: true });
  await pasteList(teacher, asList(ANSWERS));
  await press(action(teacher, "host"));
  const code = await teacher.locator("[data-room]").getAttribute("data-room");
  const pupils = [];
  for (const name of Object.keys(MISTAKES)) pupils.push(await enter(device, server, code, name));
  const idle = await enter(device, server, code, "Di");
  await teacher.getByRole("switch", { name: "Show only the top three" }).check();
  await press(action(teacher, "start"));
  await cooking(idle);
  await expect(teacher.locator(".counters [data-seat]")).toHaveCount(3);
  await press(action(idle, "pause"));
  await press(dialog(idle).locator(".danger"));
  await Promise.all(pupils.map((page, index) => cook(page, Object.values(MISTAKES)[index])));
  await untilPodium(teacher);
  expect(await results(teacher)).toEqual(["Ana 3", "Bo 2", "Cy 1"]);
  await expect(pupils[1].locator("[data-missed]")).toHaveText(["<b>summer</b>été"]);
  await expect(pupils[0].locator(".placings [data-seat]")).toHaveCount(4);
  await expect(action(pupils[0], "class-report")).toHaveCount(0);

  const planted = ["été 0 1 1", "2 0 0 1", "le chien 0 0 0"];
  await press(action(teacher, "class-report"));
  await expect.poll(() => tableOf(teacher)).toEqual(planted);
  const [file] = await Promise.all([teacher.waitForEvent("download"), press(action(teacher, "report-csv"))]);
  expect(fs.readFileSync(await file.path(), "utf8").split("\n")).toEqual([
    "\ufeffClue,Answer,Missed by,Ana,Bo,Cy,Di",
    "'<b>summer</b>,été,2,0,1,1,",
    "'=1+1,'2,1,0,0,1,",
    "the dog,le chien,0,0,0,0,",
    "",
  ]);
  await closeDialog(teacher);

  await go(teacher, "#/packs");
  await teacher.reload();
  await press(action(teacher, "class-report"));
  await expect.poll(() => tableOf(teacher)).toEqual(planted);
  await press(action(teacher, "pack-of-misses"));
  await expect(dialog(teacher)).toContainText("2 words, 1 level");
});

test("a list of 1,000 items reaches a pupil through a room", async ({ device, server }) => {
  const teacher = await device({ url: `${server.url}#/packs`, live: true });
  await pasteList(teacher, asList(THOUSAND_SUMS));
  await press(action(teacher, "host"));
  const code = await teacher.locator("[data-room]").getAttribute("data-room");
  const pupil = await enter(device, server, code, "Ana");
  await enter(device, server, code, "Bo");
  await press(action(teacher, "start"));
  await cooking(pupil);
  for (const piece of piecesOf(THOUSAND_SUMS[await clue(pupil)])) await tapPiece(pupil, piece);
  await expect.poll(() => stat(pupil, "orders")).toBe(1);
});

// The screens of word packs: a list's preview, a word's kitchen and results, the editor and a class report.
import { says } from "../../drivers/languages.js";
import { action, finishEarly, open, press, untilCooking, wait } from "../../drivers/player.js";
import { sampleFile } from "../../drivers/samples.js";
import { closeDialog } from "../../drivers/screens.js";
import { tapWrong } from "../../drivers/words.js";
import { at, inTurn, opening, pressAfterWait, shown } from "./steps.js";

const SENTENCE = "Wednesday brought extraordinarily heavy thunderstorms";

const fill = (text) => (page) => page.locator("dialog textarea").fill(text);
const pressing = (name) => (page) => pressAfterWait(action(page, name));

async function withReport(page) {
  const text = sampleFile("save/class-report-1.json");
  const { since, code } = JSON.parse(text);
  await page.addInitScript(([key, report]) => localStorage.setItem(key, report), [`chefdash.report.${since}.${code}`, text]);
  await open(page, "#/packs");
}

export const WORD_WALKS = {
  "the word packs": {
    begin: withReport,
    views: {
      "a class report": opening("[data-action=class-report]"),
      "the ready-made packs": opening("[data-action=word-list]"),
      "a list with faults": fill("Week 7\n\nsun\t\nmoon\tluna\tlune\nstar\testrella\nstar\tastro\nagua"),
      "a list's preview": fill(`Week 7\n\n${"A long clue. ".repeat(7)}\t${SENTENCE}`),
      "a list's link": pressing("pack-link"),
      "a word level in the editor": inTurn(closeDialog, pressing("pack-edit"), (page) => pressAfterWait(page.locator("ol.entries a")), (page) => shown(page, ".word-fields")),
      "a word's kitchen": inTurn((page) => press(action(page, "try")), untilCooking),
      "a missed word": inTurn((page) => tapWrong(page, "Wednesday"), (page) => wait(page, 832)),
      "a word level's results": finishEarly,
      "the question before a report's removal": inTurn(at("packs"), opening(says("class_report.delete"))),
    },
  },
};

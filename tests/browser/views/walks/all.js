// Every screen and dialog of the game, with full and awkward content, in any language.
import { expect } from "@playwright/test";
import { cookUntil } from "../../drivers/keys-and-pad.js";
import { says } from "../../drivers/languages.js";
import { DISHES, chooseFile, drafts, level, pack } from "../../drivers/packs.js";
import {
  action, finishEarly, go, makeMistake, open, press, screen, serve, startLevel, tap, ticket, untilCooking,
  untilResults, wait, waitOutGuard,
} from "../../drivers/player.js";
import { blockStorage, records } from "../../drivers/records.js";
import { sampleFile, sampleRecords } from "../../drivers/samples.js";
import { progress, seedLibrary, seedProgress, seedRecords } from "../../drivers/saves.js";
import { closeDialog, dialog, offered, play, start } from "../../drivers/screens.js";
import { FOODS } from "../../drivers/tile-recognition.js";
import { ONLINE_WALKS } from "./online.js";
import { at, inTurn, named, opening, pressAfterWait, shown } from "./steps.js";
import { TOGETHER_WALKS } from "./together.js";
import { WORD_WALKS } from "./words.js";

export const LONG_NAME = "W".repeat(120);
const LONG_TITLE = "W".repeat(60);

const CROWDED = level({
  name: LONG_TITLE,
  note: "Mind the griddle, and the guests. ".repeat(7).trim(),
  ingredients: [...FOODS.burger, ...FOODS.pizza.slice(0, 3)],
  recipes: [{ name: LONG_TITLE, layers: [...FOODS.burger, ...FOODS.pizza.slice(0, 3), "bun"] }],
  target: 500,
  time_s: 600,
  twists: {
    requests: { percent: 100 },
    spoiled: true,
    vip: { every: 1, ms_per_layer: 10000 },
    timing: { ingredient: "patty", cook_ms: 900, window_ms: 900 },
    memory: { after_layers: 1 },
    boss: { mistake_ms: 5000 },
  },
});
const FULL_PACK = pack({ name: LONG_TITLE, levels: [CROWDED, ...[2, 3, 4, 5, 6, 7, 8].map((id) => level({ id }))] });
const FAULTY_PACK = pack({ levels: [level({ name: "", recipes: [[]], target: 900 })] });

/** A player who has won everything, and has the longest name there can be. */
function veteran() {
  const mark = (kind) => ({ class: kind, orders: 128, last_serve_ms: 59_000, coins: 12_800 });
  const won = (packId, count) =>
    Array.from({ length: count }, (_, index) => (
      { pack: packId, level: index + 1, stars: 3, crown: true, bests: ["plain", "upgraded", "assisted"].map(mark) }
    ));
  return progress([], {
    name: LONG_NAME,
    wallet: 1_234_567,
    stock: [12, 12, 12],
    records: [...won("campaign", 20), ...DISHES.flatMap((dish) => won(`tour-${dish}`, 8))],
    calendar: Array.from({ length: 165 }, (_, index) => [index + 1, 12, 1, 2, 3, 1]),
    rush: ["plain", "assisted"].flatMap((kind) => Array(5).fill({ mark: mark(kind), lasted_ms: 754_000, day: 160 })),
    totals: Object.fromEntries(Object.keys(progress().totals).map((name) => [name, name === "best_combo" ? 8 : 123_456])),
    loyalty: Array(12).fill(25),
    owned: ["outfit-bandana", "plate-basket"],
  });
}

const asNewPlayer = (page) => open(page);

async function asVeteran(page) {
  await seedProgress(page, veteran());
  await seedRecords(page, sampleRecords("history", "pack/"));
  await seedLibrary(page, drafts(FULL_PACK, FAULTY_PACK));
  await open(page);
}

async function withStorageBlocked(page) {
  await blockStorage(page);
  await open(page);
  await expect(page.locator(".notice")).toBeVisible();
}

async function withUnfinishedRound(page) {
  await seedProgress(page, progress([1]));
  await open(page);
  await startLevel(page, 1);
  await serve(page);
  await page.reload();
  await expect(page.locator(".notice [data-action=resume]")).toBeVisible();
}

const map = (rest = "") => at(`map${rest}`, "[data-level]");
const card = (rest) => inTurn(at("home"), at(`map/${rest}`, "dialog [data-action=start]"));
const picking = (content, sign) => inTurn((page) => chooseFile(page, content), (page) => shown(page, sign));
const confirm = (page) => pressAfterWait(dialog(page).locator(".danger"));
const pause = inTurn((page) => press(action(page, "pause")), (page) => shown(page, "[data-action=finish]"));

/**
 * Each walk is a way to `begin`, given a page and a server, and the `views` that follow, in order: a
 * name, and the steps that lead there from the view before. A new screen or dialog needs a line here.
 */
export const WALKS = {
  "a new player's screens": {
    begin: asNewPlayer,
    views: {
      home: at("home"),
      "the map": map(),
      "the first level's card": card(1),
      "a locked Tour": at("tour"),
      "no replays": at("replays"),
      "a broken challenge": at("challenge/broken", "[data-screen=challenge] [role=alert]"),
      "a broken pack link": at("import/broken", "[data-screen=import] [role=alert]"),
      "a pack's link": at(sampleFile("formats/pack-1.link").trim().split("#/")[1], ".front .dish"),
      "the first round": inTurn(at("home"), start),
      "results with no order": finishEarly,
      "a link with no name yet": inTurn(card(1), play, opening("[data-action=challenge]"), (page) => shown(page, "dialog input")),
      "an invitation to a first try": inTurn(closeDialog, at("daily"), play, async (page) => {
        const { hash } = new URL(await offered(page, action(page, "challenge")));
        await records(page, { career: null, history: null, notes: null });
        await go(page, hash);
        await page.reload();
        await shown(page, "[data-screen=challenge] [data-action=start]");
      }),
    },
  },
  "a veteran's screens": {
    begin: asVeteran,
    views: {
      home: at("home"),
      assists: opening(says("assists.assists")),
      "the map": map(),
      "a level's card": card(20),
      "the Tour": at("tour", "[data-restaurant=icecream] .dish"),
      "a restaurant's map": map("/tour-icecream"),
      "a boss's card": card("tour-icecream/8"),
      "the shop": at("shop"),
      "a sound in the shop": opening("[data-ware=sound-chip]"),
      "the profile": at("profile"),
      "who's cooking": opening("[data-action=chefs]"),
      "home with two chefs": async (page) => {
        await dialog(page).locator("input").fill("Ben");
        await Promise.all([page.waitForEvent("load"), action(page, "add-chef").click()]);
        await shown(page, "[data-screen=home] [data-action=chefs]");
      },
      "two chefs": opening("[data-action=chefs]"),
      "a deleted chef": inTurn((page) => pressAfterWait(page.locator("[data-action=delete-chef]").first()), confirm),
      "the replays": async (page) => {
        await pressAfterWait(action(page, "restore-chef"));
        await wait(page, 400);
        await Promise.all([page.waitForEvent("load"), page.locator('[data-cook="0"]').click()]);
        await shown(page, "[data-screen=home]");
        await at("replays", "article")(page);
      },
    },
  },
  "the settings": {
    begin: asVeteran,
    views: {
      "the settings": at("settings"),
      "a key's prompt": opening(says("settings_keys.pause")),
      export: opening(says("transfer.export")),
      import: opening(says("transfer.import")),
      "a refused import": picking("not a save", "dialog [role=alert]"),
      "an import's preview": picking(sampleFile("save/export-1.txt"), "dialog table"),
      "the question before a reset": inTurn(at("home"), at("settings"), opening(says("settings_earlier.reset"))),
      "restoring a save": inTurn(confirm, opening(says("settings_earlier.restore"))),
      "several earlier saves": inTurn(
        closeDialog,
        at("home"),
        play,
        at("settings"),
        opening(says("settings_earlier.reset")),
        confirm,
        opening(says("settings_earlier.restore")),
        (page) => shown(page, "dialog li"),
      ),
    },
  },
  "a round and its challenge": {
    begin: asVeteran,
    views: {
      "the countdown": inTurn(card(20), (page) => press(action(page, "start")), (page) => shown(page, "[data-phase=countdown]")),
      "the kitchen": inTurn(untilCooking, serve, makeMistake),
      "the pause": pause,
      "the results and the ending": inTurn((page) => press(action(page, "resume")), untilCooking, finishEarly),
      "a challenge's link": opening("[data-action=challenge]"),
      "an invitation": async (page) => {
        await closeDialog(page);
        await go(page, new URL(await offered(page, action(page, "challenge"))).hash);
        await expect(screen(page, "challenge")).toContainText(LONG_NAME);
      },
      "a duel": inTurn(start, serve),
      "a duel's results": finishEarly,
      "a returned challenge": async (page) => {
        const { hash } = new URL(await offered(page, action(page, "challenge")));
        // A device that remembers sending this link would not take it for an answer, so its notes are cleared.
        await records(page, { notes: null });
        await go(page, hash);
        await page.reload();
        await shown(page, "[data-screen=challenge] table");
      },
      "a watched replay": inTurn(at("replays"), (page) => press(action(page, "watch")), untilCooking),
    },
  },
  "the Daily and Rush": {
    begin: asVeteran,
    views: {
      "the Daily": at("daily"),
      "a past Daily": opening("[data-day='160']"),
      "the question before a try ends": inTurn(closeDialog, start, pause, (page) => press(action(page, "retry")), (page) => shown(page, "dialog .danger")),
      "the Daily's results": inTurn(closeDialog, (page) => press(action(page, "resume")), untilCooking, serve, finishEarly),
      "the Daily's text to share": opening("[data-action=share]"),
      "the Daily, once played": at("daily"),
      Rush: at("rush"),
      "an offer of perks": inTurn((page) => pressAfterWait(action(page, "start")), untilCooking, (page) => serve(page, { orders: 5 }), (page) => shown(page, "[data-perk]"), waitOutGuard),
      "Rush with a perk": inTurn((page) => press(page.locator("[data-perk]").first()), untilCooking),
      "the question before a paused Rush ends": inTurn(pause, at("rush"), opening("[data-action=start]")),
      "Rush's results": inTurn(closeDialog, (page) => press(action(page, "finish")), untilResults),
      "a watched offer": async (page) => {
        await press(action(page, "watch"));
        while (!(await page.locator(".offer").count())) await wait(page, 300);
      },
    },
  },
  "the Line and a fight": {
    begin: asVeteran,
    views: {
      "a chapter's first card": card(6),
      "a line of three": inTurn(card("tour-noodles/8"), start, serve),
      "a lesson": async (page) => {
        while (!(await page.locator(".lesson").isVisible())) await wait(page, 300);
      },
      "a knockout": inTurn((page) => cookUntil(page, "over"), (page) => wait(page, 900)),
      "a knockout's results": inTurn((page) => wait(page, 2500), untilResults),
    },
  },
  "the coach, the regulars and a guest stop": {
    begin: asVeteran,
    views: {
      "a guest stop's card": card("guest-stops/2"),
      "a regular's round": (page) => pressAfterWait(page.locator("[data-rival]").first()),
      "a line of two": inTurn(closeDialog, start, (page) => serve(page, { orders: 2 })),
      "a hot kitchen": inTurn(finishEarly, card(1), start, (page) => serve(page, { orders: 20 })),
      "a finding": async (page) => {
        await inTurn(finishEarly, (results) => press(action(results, "retry")), untilCooking)(page);
        for (let slip = 0; slip < 8; slip += 1) await makeMistake(page);
        await serve(page, { orders: 7, pace: 20 });
        await finishEarly(page);
        await shown(page, "[data-coach]");
      },
      "a chef's rank": at("profile", "[data-chef-rank]"),
    },
  },
  "the Food Truck": {
    begin: asVeteran,
    views: {
      "a friend's route": at("truck/111/7", "[data-seed='7']"),
      "all the gadgets": (page) => press(page.locator("summary")),
      "a shift": inTurn((page) => press(page.locator("[data-seed='7']")), untilCooking, serve),
      "the truck's shop": inTurn(
        (page) => cookUntil(page, "choosing"),
        waitOutGuard,
        (page) => press(page.locator("[data-deal=buy][aria-disabled=false]").first()),
      ),
      "one of the truck's gadgets": (page) => press(page.locator(".owned .pick").first()),
      "a shift with a line": inTurn(
        (page) => press(page.locator("[data-deal=road]", { has: page.getByText(says("twist.line", true)) })),
        (page) => press(page.locator("[data-deal=drive]")),
        untilCooking,
        serve,
      ),
      "a run's pause": pause,
      "the question before a run ends": inTurn((page) => press(action(page, "finish")), (page) => shown(page, "dialog .danger")),
      "a run's results": inTurn(confirm, untilResults),
      "a challenge that was put aside": async (page) => {
        await go(page, new URL(await offered(page, action(page, "challenge"))).hash);
        await inTurn(start, serve, pause)(page);
        await press(action(page, "put-aside"));
        await shown(page, "[data-screen=challenge] [data-action=continue]");
      },
      "the Food Truck with a challenge waiting": at("truck", "[data-screen=truck] [data-action=continue]"),
    },
  },
  "a Sunday's Daily": {
    begin: (page) => open(page, "", { time: new Date("2027-01-10T12:00:00") }),
    views: { "the Daily": at("daily", ".poster") },
  },
  "the packs": {
    begin: asVeteran,
    views: {
      "the packs, and a file's faults": inTurn(at("packs"), picking(JSON.stringify(FAULTY_PACK), "main [role=alert]")),
      "the question before a removal": opening(says("packs.remove_named")),
      "a pack's preview": inTurn(closeDialog, picking(JSON.stringify(FULL_PACK), "dialog .dish")),
      "a pack's map": inTurn((page) => press(dialog(page).locator(".primary")), (page) => shown(page, "[data-level]")),
      "a card with every twist": opening("[data-level='1']"),
      "a kitchen with every twist": inTurn(start, async (page) => tap(page, (await ticket(page))[0]), (page) => wait(page, 400)),
      "a pack's results": finishEarly,
      "another version of a pack": inTurn(at("packs"), picking(JSON.stringify({ ...FULL_PACK, levels: [level()] }), "dialog .dish")),
    },
  },
  "the editor": {
    begin: asVeteran,
    views: {
      "the drafts": at("editor", ".buffet"),
      "the question before a deletion": opening(says("editor_drafts.delete_named")),
      "a draft": inTurn(closeDialog, at("editor/d1", "ol.entries")),
      "a draft's link": opening(says("editor_pack.link")),
      "a level with faults": inTurn(closeDialog, at("editor/d2/1", ".fault")),
      "a level with every twist": at("editor/d1/1", "[type=range]"),
      "a level and its difficulty": async (page) => {
        await at("editor/d1/2", "h1:has-text('Noon')")(page);
        // The simulation runs on timers.
        while (!(await page.locator("[aria-busy=false] table").isVisible())) await wait(page, 400);
      },
      "a test's results": inTurn((page) => press(action(page, "try")), untilCooking, serve, finishEarly),
    },
  },
  "the screens with storage blocked": {
    begin: withStorageBlocked,
    views: {
      home: at("home"),
      "the map": map(),
      "the settings": at("settings"),
      Rush: at("rush"),
      "the results": play,
      "a level in the editor": inTurn(
        at("editor", ".buffet"),
        (page) => press(named(page, says("editor_drafts.new"))),
        (page) => press(page.locator("ol.entries a")),
        (page) => shown(page, "[data-action=try]"),
      ),
    },
  },
  "the screens with an unfinished round": {
    begin: withUnfinishedRound,
    views: {
      home: at("home"),
      "the map": map(),
      "the Daily": at("daily"),
    },
  },
  ...WORD_WALKS,
  ...ONLINE_WALKS,
  ...TOGETHER_WALKS,
};

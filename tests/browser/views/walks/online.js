// The walks through the online screens.
import { says } from "../../drivers/languages.js";
import { chooseFile, level, pack } from "../../drivers/packs.js";
import { action, go, press, stepClock, wait, waitOutGuard } from "../../drivers/player.js";
import { sampleFile } from "../../drivers/samples.js";
import { progress, seedProgress } from "../../drivers/saves.js";
import { closeDialog, dialog, play } from "../../drivers/screens.js";
import { account, join, pretendLan, submit } from "../../drivers/server.js";
import { at, inTurn, pressAfterWait, shown } from "./steps.js";

export const WIDEST = "W".repeat(40);
export const NAMES = ["Zesty Dumpling 214", WIDEST, "Mika", "Señora Pérez", "Plucky Waffle 307"];

/** Fakes a board of a million players, with the player far down it. Real boards are in `online.spec.js`. */
async function crowdBoards(page) {
  const { id, name } = await account(page);
  const entry = (rank, fields) => {
    const orders = Math.round(24 - Math.log(rank));
    return { rank, score: 1, player: "", name: NAMES[rank % 5], orders, coins: orders * 555, last_serve_ms: 58_250, timed: rank !== 4, ...fields };
  };
  const entries = Array.from({ length: 50 }, (_, index) => entry(index + 1));
  const around = [entry(123_455), entry(123_456, { player: id, name }), entry(123_457)];
  const spread = Array.from({ length: 24 }, (_, index) => [index + 1, Math.round(1e5 * Math.exp(-((index - 8) ** 2) / 30))]);
  await page.route(/boards\/.*\?/, (route) => {
    const isDaily = route.request().url().includes("daily");
    return route.fulfill({ json: { class: "plain", players: 1_000_000, entries, around, spread: isDaily ? spread : [] } });
  });
  await page.route("**/scores/1", (route) => route.fulfill({ json: { name: WIDEST, replay: sampleFile("formats/replay-1.code").trim() } }));
}

/** Fakes a club's week in which some rounds were late. */
function crowdWeek(page) {
  const row = (name, index) => ({
    player: "",
    name,
    dailies: [12, 14, 0, 11, 15, 13, 0],
    orders: 65,
    takings: 123_456,
    late_dailies: [index === 1, false, false, index < 2, false, false, false],
    late_takings: index === 2,
  });
  return page.route(/\/week\?/, (route) => route.fulfill({ json: { week: 1, rows: NAMES.map(row) } }));
}

export async function onServer(page, server) {
  await seedProgress(page, progress([3, 2]));
  await stepClock(page, new Date());
  await pretendLan(page);
  await page.goto(server.url);
  await shown(page, "[data-screen]");
}

const pressing = (name, sign) => (page) => pressAfterWait(action(page, name)).then(() => shown(page, sign));

export const ONLINE_WALKS = {
  "the boards and clubs": {
    begin: onServer,
    views: {
      home: at("home", "[data-go=online]"),
      "the Daily before joining": at("daily", "[data-action=boards]"),
      "an offer to join": pressing("boards", "dialog [data-action=join-online]"),
      "Online before joining": at("online", "[data-action=join-online]"),
      "a pairing link": at("online/pair/ABCD-EFGH", "input[value]"),
      "just joined": inTurn(at("online", "[data-action=join-online]"), pressing("join-online", ".just-joined")),
      "a club": async (page) => {
        await press(action(page, "code-kept"));
        await submit(page, says("common.name", true), WIDEST);
        await shown(page, `.who h2:has-text("${WIDEST}")`);
        await crowdBoards(page);
        await crowdWeek(page);
        await submit(page, says("clubs.new_name"), WIDEST);
        await shown(page, "[data-rank]");
      },
      "a club's invitation": pressing("invite", "dialog .qr"),
      "the account": at("online", ".roster a"),
      "a pairing code": pressing("pair", "dialog .qr"),
      "entering a code": inTurn(closeDialog, pressing("enter-code", "dialog input")),
      "bringing a player along": (page) => submit(page, says("online.code", true), "ABCD-EFGH").then(() => shown(page, "[data-action=bring-along]")),
      "a recovery code": async (page) => {
        await closeDialog(page);
        await closeDialog(page);
        await press(action(page, "recovery"));
        await press(dialog(page).locator(".danger"));
        await shown(page, "dialog textarea[data-code]");
      },
      "a recovery code that is not kept yet": inTurn(closeDialog, (page) => shown(page, "[data-action=show-code]")),
      "the Daily's board": at("daily", ".spread"),
      "Rush's board": at("rush", "[data-rank]"),
      "the truck's board": at("truck", "[data-rank]"),
      "a level's board": at("map/2", "[data-rank]"),
      "a row": (page) => press(page.locator("[data-rank='1']")).then(() => shown(page, "dialog [data-action=race]")),
      "a report": pressing("report", "dialog input"),
      "the results": inTurn(at("home"), at("map/1", "dialog"), (page) => play(page, { pace: 300 }), (page) => shown(page, ".sent p")),
      "the wait for a permit": async (page) => {
        await page.route("**/tickets", () => {});
        await pressing("retry", "[data-phase=countdown]")(page);
        await wait(page, 1600);
        await shown(page, "[data-action=unranked]");
        await waitOutGuard(page);
      },
    },
  },
  "the gallery": {
    begin: onServer,
    views: {
      publishing: async (page) => {
        await join(page, WIDEST);
        await crowdBoards(page);
        await go(page, "#/packs");
        await chooseFile(page, JSON.stringify(pack({ name: WIDEST, levels: [level({ name: WIDEST })] })));
        await press(dialog(page).locator(".primary"));
        await press(page.locator("[data-level='1']"));
        const map = new URL(page.url()).hash.replace(/\/1$/, "");
        await play(page, { orders: 2, pace: 300 });
        await go(page, map);
        await pressing("publish", "dialog [data-action=publish]")(page);
      },
      "a published pack": pressing("publish", "[data-action=like]"),
      "the gallery": at("gallery", ".fetched a.postcard"),
      "a showcase pack": at("gallery/night-shift", "[data-action=remix]"),
    },
  },
};
